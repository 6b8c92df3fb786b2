import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { wordDiff } from '../../src/client/improve/preview.tsx'

const changed = (pieces) => pieces.filter(({ change }) => change !== 'kept').map(({ text }) => text)
const whole = (pieces) => pieces.map(({ text }) => text).join('')

test.each([
  ['fix the login bug', 'fix the signup bug', ['login'], ['signup']],
  ['make it go now', 'make the tests now', ['it go'], ['the tests']],
  ['请修改这个问题', '请解决这个问题', ['修改'], ['解决']],
  ['why does @src/a.ts 报错?', 'why does @src/a.ts 报错? Quote it.', [], [' Quote it.']],
])('%s → %s marks whole words', (draft, rewrite, removed, added) => {
  const { before, after } = wordDiff(draft, rewrite)
  expect([changed(before), changed(after)]).toEqual([removed, added])
})

test('each side adds up to its text', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b ', ' ', '\n', '测试', '的', '👩‍💻', '<i>') })
  await fc.assert(
    fc.property(text, text, (draft, rewrite) => {
      const { before, after } = wordDiff(draft, rewrite)
      expect([whole(before), whole(after)]).toEqual([draft, rewrite])
    }),
    { seed: 7 },
  )
})

test('a long text with nothing in common is shown as replaced', () => {
  const words = (stem) => Array.from({ length: 3000 }, (_, index) => stem + index).join(' ')
  expect(wordDiff(words('a'), words('b'))).toEqual({
    before: [{ text: words('a'), change: 'removed' }],
    after: [{ text: words('b'), change: 'added' }],
  })
})
