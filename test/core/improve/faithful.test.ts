import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { hideSpans, restoreSpans } from '../../../src/core/improve/spans.ts'
import { createWorld } from '../../support/world.ts'

const CODE = '```ts\nconst retries = 3 // see ``` and https://a.example/x\n```'
const URL = 'https://example.com/a_b?page=2#top'

/** What Improve returns when the model always gives this answer. */
function improveWith(draft, answer, references = []) {
  const world = createWorld()
  world.respond = ({ input }) => ({ args: typeof answer === 'function' ? answer(input.draft) : answer })
  return world.try('improve', { draft, references })
}

describe('a question', () => {
  test.each([
    ['can we drop the legacy table', 'Drop the legacy table.', undefined],
    ['can we drop the legacy table', 'Drop the legacy table.', false],
    ['the legacy table, still needed or not', 'Drop the legacy table.', true],
    ['Is it safe? I want it gone', 'Remove it.', false],
    ['旧表可以删掉吗', '删除旧表。', false],
    ['这段代码是干什么的', '删除这段代码。', false],
    ['这个文件谁在用', '删除这个文件。', undefined],
    ['缓存怎么清', '清空缓存。', false],
    ['any idea why this flag exists', 'Remove this flag.', false],
    ['whats this table for', 'Drop this table.', false],
    ['wondering about `a?.b ? c : d`', 'Rewrite `a?.b ? c : d`.', true],
  ])('%s never becomes %s (the model says: %s)', async (draft, improved, asksQuestion) => {
    expect(await improveWith(draft, { improved, asksQuestion })).toMatchObject({
      ok: false,
      detail: expect.stringContaining('question'),
    })
  })

  test.each([
    ['can we drop the legacy table', 'Can we drop the legacy table? Do not change it yet.', true],
    ['do the migration when the build is green', 'Once the build is green, run the migration.', false],
    ['看看哪里错了', '请检查代码，指出哪里错了。', false],
    ['什么都别改，只跑测试', '只运行测试，不要改动文件。', false],
    ['can you fix the header', 'Fix the header.', false],
    ['检查是否有遗漏', '请检查有无遗漏，并列出来。', false],
    [`open ${URL}`, 'Open [kept:url#1] and summarise it.', false],
  ])('%s may become %s', async (draft, improved, asksQuestion) => {
    expect(await improveWith(draft, { improved, asksQuestion })).toMatchObject({ ok: true })
  })
})

describe('what has one right spelling', () => {
  test.each([
    ['set the timeout to 30 s', 'Set the timeout to 300 s.', '30'],
    ['pin it to 1.2.3', 'Pin it to 1.2.', '1.2.3'],
    ['move it by -4', 'Move it by 4.', '-4'],
    ['call `a.b()` first', 'Call a.b first.', '`a.b()`'],
    ['fix src/date.test.ts now', 'Fix the date test.', 'src/date.test.ts'],
    ['run it with --dry-run', 'Run it.', '--dry-run'],
    ['label it "Sign in"', 'Label it "Log in".', 'Sign in'],
    [`read ${URL}.`, 'Read the page.', '[kept:url#1]'],
    [`fix\n${CODE}`, 'Fix the code.', '[kept:code#1]'],
    [`fix\n${CODE}`, 'Fix [kept:code#1] like [kept:code#1]', '[kept:code#1]'],
    ['fix it', 'Fix [kept:code#1]', '[kept:code#1]'],
  ])('%j is not rewritten as %j', async (draft, improved, lost) => {
    expect(await improveWith(draft, { improved })).toMatchObject({
      code: 'empty-response',
      detail: expect.stringContaining(lost),
    })
  })

  test('a numbered list may become prose', async () => {
    expect(await improveWith('1. build\n2. ship', { improved: 'Build it, then ship it.' })).toMatchObject({
      ok: true,
    })
  })

  test('code and URLs never reach the model, and a block comes back on lines of its own', async () => {
    let seen
    const answer = (draft) => {
      seen = draft
      return { improved: '请看[kept:url#2]然后修复 [kept:code#1] 谢谢' }
    }
    const { improved } = await improveWith(`修一下\n${CODE}\n见 ${URL}再说`, answer)
    expect(seen).toBe('修一下\n[kept:code#1]\n见 [kept:url#2]再说')
    expect(improved).toBe(`请看 ${URL}然后修复 \n${CODE}\n 谢谢`)
  })

  test('any draft comes back whole from its marks', async () => {
    const piece = fc.constantFrom(
      '```',
      '~~~',
      '\n',
      ' ',
      'a',
      '中',
      URL,
      '[kept:url#1]',
      '[kept:code#2]',
      '$&',
    )
    await fc.assert(
      fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
        const { text, spans } = hideSpans(pieces.join(''), [])
        expect(restoreSpans(text, spans).text).toBe(pieces.join(''))
      }),
      { seed: 7, numRuns: 2000 },
    )
  })
})

describe('references', () => {
  const draft = 'compare @index.ts and @index.ts'
  const references = [8, 22].map((offset) => ({ offset, length: 9 }))

  test('are found again in the rewrite', async () => {
    const improved = 'Please compare[kept:reference#1] with [kept:reference#2], briefly.'
    expect(await improveWith(draft, { improved }, references)).toMatchObject({
      improved: 'Please compare @index.ts with @index.ts, briefly.',
      references: [15, 30].map((offset) => ({ offset, length: 9 })),
    })
  })

  test.each([
    'Compare [kept:reference#2] with [kept:reference#1].',
    'Compare @index.ts with [kept:reference#2].',
  ])('may not be swapped or turned into text: %s', async (improved) => {
    expect(await improveWith(draft, { improved }, references)).toMatchObject({ code: 'empty-response' })
  })
})

describe('a long draft', () => {
  const prose = (chars) => 'please fix the form '.repeat(chars / 20)

  test('is given room to come back whole, and may not be summarised', async () => {
    const world = createWorld()
    // Like a provider, at 3.3 characters a token.
    world.respond = ({ maxTokens }) => (maxTokens < 8500 / 3.3 + 1000 ? { text: '{"improved":"' } : undefined)
    expect((await world.ask('improve', { draft: prose(8500) })).improved).toContain(prose(8500).trim())
    expect(await improveWith(prose(8500), { improved: 'Fix the form.' })).toMatchObject({ ok: false })
  })

  test('past the limit is refused before any call, but its code does not count', async () => {
    const world = createWorld()
    expect(await world.try('improve', { draft: prose(10_020) })).toMatchObject({ reason: 'long-draft' })
    expect(world.calls).toEqual([])
    const draft = `why\n\`\`\`\n${prose(90_000)}\n\`\`\``
    expect((await world.ask('improve', { draft })).improved).toContain(draft)
  })
})

test('Undo takes `applied` back, once, and the next turn then verifies nothing', async () => {
  const world = createWorld({ settings: { autoAnalyze: false } })
  world.put('profile.json', { patterns: [{ kind: 'missing-context', count: 2, lastExample: 'No file.' }] })
  const talk = await world.converse('s').say('Add a footer')
  const { rewriteId } = await world.ask('improve', { sessionId: 's', draft: 'fix it' })
  const counts = []
  for (const undone of [false, true, true, false, true]) {
    await world.ask('applied', { sessionId: 's', rewriteId, undone })
    counts.push(world.json('profile.json').patterns[0].applied)
  }
  await talk.say('fix it')
  expect(counts).toEqual([1, 0, 0, 1, 0])
  expect(world.json('profile.json').patterns[0]).toMatchObject({ verified: 0, unverified: 0 })
})
