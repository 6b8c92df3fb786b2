import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { stepsBetween } from '../../src/client/composer.ts'

const LABEL = '@a.ts'

function draftOf(gaps) {
  const references = gaps.slice(1).map((_, index) => ({
    offset: gaps.slice(0, index + 1).join(LABEL).length,
    length: LABEL.length,
  }))
  return { text: gaps.join(LABEL), references }
}

/** The harness's rule: a reference lives only if it lies in the two texts' common start or common end. */
function setDraft({ text, references }, next) {
  const most = Math.min(text.length, next.length)
  let [head, tail] = [0, 0]
  while (head < most && text[head] === next[head]) head++
  while (head + tail < most && text.at(-1 - tail) === next.at(-1 - tail)) tail++
  const moved = references.flatMap(({ offset, length }) => {
    if (offset + length <= head) return { offset, length }
    return offset >= text.length - tail ? { offset: offset + next.length - text.length, length } : []
  })
  return { text: next, references: moved }
}

test('every reference survives the steps, even beside text that looks like it', async () => {
  const gap = fc
    .array(fc.constantFrom(' ', '@', LABEL, 's', '中'), { maxLength: 3 })
    .map((parts) => parts.join(''))
  await fc.assert(
    fc.property(fc.array(fc.tuple(gap, gap), { minLength: 1, maxLength: 4 }), (pairs) => {
      const [from, to] = [0, 1].map((side) => draftOf(pairs.map((pair) => pair[side])))
      expect(stepsBetween(from, to).reduce(setDraft, from)).toEqual(to)
    }),
    { seed: 7, numRuns: 3000 },
  )
})
