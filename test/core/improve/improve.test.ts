import { describe, expect, test, vi } from 'vitest'
import { preSendNote } from '../../../src/core/improve/pre-send.ts'
import { filesHolding, fakeKey } from '../../support/files.ts'
import { createWorld, messy } from '../../support/world.ts'

const withPattern = (settings?) => {
  const world = createWorld({ settings })
  world.put('profile.json', {
    patterns: [{ kind: 'missing-context', count: 2, lastExample: 'No file named.' }],
  })
  return world
}

describe('a rewrite', () => {
  test('has its secrets masked on the way out and put back', async () => {
    const [world, key] = [createWorld(), fakeKey()]
    const { improved } = await world.ask('improve', { draft: `deploy with ${key} and password=$&x9y8z7` })
    expect(improved).toContain(`deploy with ${key} and password=$&x9y8z7\nRun the tests`)
    expect(JSON.stringify(world.calls)).not.toMatch(new RegExp(`${key}|x9y8z7`))
    expect(filesHolding(world.root, key, 'x9y8z7')).toEqual([])
  })

  test.each([
    ['the command', 'Why does @src/a.ts 报错?'],
    ['the path', '/review why does the file 报错?'],
    ['the question', '/review Fix the 报错 in @src/a.ts.'],
    ['the language', '/review why does @src/a.ts throw?'],
  ])('that loses %s is sent back once, and then refused', async (_, improved) => {
    const world = createWorld()
    const draft = '/review why does @src/a.ts 报错?'
    const faithful = '/review why does @src/a.ts 报错? Name the line.'
    world.respond = () => ({ args: { improved: world.calls.length === 2 ? faithful : improved } })
    expect(await world.ask('improve', { draft })).toMatchObject({ improved: faithful, run: { attempts: 2 } })
    expect(await world.try('improve', { draft })).toMatchObject({ code: 'empty-response', improved: '' })
  })

  test('keeps a Chinese path', async () => {
    const world = createWorld()
    world.respond = () => ({ args: { improved: '请修改 @docs/别的.md' } })
    expect(await world.try('improve', { draft: '改一下@docs/设计.md的标题' })).toMatchObject({
      code: 'empty-response',
      detail: expect.stringContaining('keep @docs/设计.md.'),
    })
  })

  test('that changes nothing is shown as complete', async () => {
    expect(await withPattern().ask('improve', { draft: 'Rename a to b.' })).toMatchObject({
      unchanged: true,
      improved: 'Rename a to b.',
      patternsUsed: [],
    })
  })
})

test('applying, a verdict and the next turn move the trust, and a distrusted pattern is no longer offered', async () => {
  const world = withPattern({ autoAnalyze: false })
  const talk = await world.converse('s').say('Add a footer')
  const round = async (verdict, turn) => {
    const { rewriteId, patternsUsed } = await world.ask('improve', { sessionId: 's', draft: 'fix it' })
    await world.ask('applied', { sessionId: 's', rewriteId })
    await world.ask('feedback', { rewriteId, verdict })
    await talk.say(turn, 'List all open ports')
    return patternsUsed
  }
  expect(await round('up', 'Fix the header')).toEqual(['missing-context'])
  expect(world.json('profile.json').patterns[0]).toMatchObject({
    applied: 1,
    accepted: 1,
    verified: 1,
    unverified: 0,
  })
  for (let n = 0; n < 2; n++) expect(await round('down', messy('Fix the menu'))).toEqual(['missing-context'])
  expect(world.json('profile.json').patterns[0]).toMatchObject({ applied: 3, rejected: 2, unverified: 2 })
  expect(await round('up', 'Fix the title')).toEqual([])
  expect(await world.try('applied', { sessionId: 's', rewriteId: 'rw0-1' })).toMatchObject({
    code: 'unknown-rewrite',
  })
})

test('every three reasons become style rules, of which six are kept, and the next rewrite is given them', async () => {
  const [world, key] = [createWorld(), fakeKey()]
  const { rewriteId } = await world.ask('improve', { draft: 'fix it' })
  world.respond = ({ kind }) =>
    kind === 'record_style_rules'
      ? { args: { rules: ['a', 'b', 'c'].map((name) => `${name}${world.calls.length}`) } }
      : undefined
  for (let n = 0; n < 10; n++) {
    await world.ask('feedback', { rewriteId, verdict: 'down', reason: n === 0 ? '' : `Too long ${key}` })
    await world.drain()
  }
  await world.ask('improve', { draft: 'fix it' })
  expect(world.calls.at(-1).input.styleRules).toEqual(['a3', 'b3', 'c3', 'a4', 'b4', 'c4'])
  expect(world.json('profile.json').pendingDistill).toBe(0)
  expect(JSON.stringify(world.calls)).not.toContain(key)
  expect(filesHolding(world.root, key)).toEqual([])
})

describe('the pre-send note', () => {
  const noteFor = (world, prompt, rest = {}) =>
    preSendNote(
      world.tacit,
      { conversation: { id: 's', cwd: world.workspace(), parentId: '', ...rest }, turn: 1, prompt },
      new AbortController().signal,
    )

  test('sees only the directives that steer its conversation', async () => {
    const world = createWorld({ settings: { enrichPrompts: true } })
    await world.add('Held.')
    await world.add('Elsewhere.', world.workspace('other'))
    world.converse('s').steering()
    await world.add('Added later.')
    expect(await noteFor(world, 'Add a footer')).toMatch(/^\[Tacit\].*\nThis user expects/)
    expect(world.calls[0].input.directives).toEqual(['Added later.', 'Held.'])
    expect((await world.ask('usage')).runs.items).toMatchObject([
      { type: 'prompt-enrichment', trigger: 'send' },
    ])
  })

  test.each([
    [{ enrichPrompts: false }, 'Add a footer', {}],
    [{ paused: true }, 'Add a footer', {}],
    [{}, 'Add it', {}],
    [{}, 'x'.repeat(1501), {}],
    [{}, 'yeah do it', {}],
    [{}, 'Add a footer', { subagent: true }],
  ])('is not asked for, case %#', async (settings, prompt, conversation) => {
    const world = createWorld({ settings: { enrichPrompts: true, ...settings } })
    expect([await noteFor(world, prompt, conversation), world.calls]).toEqual(['', []])
  })

  test('is given up on after 5 s', async () => {
    const world = createWorld({ settings: { enrichPrompts: true } })
    const asked = Promise.withResolvers()
    world.respond = () => new Promise(() => asked.resolve(true))
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    try {
      const note = noteFor(world, 'Add a footer')
      await asked.promise
      await vi.advanceTimersByTimeAsync(5000)
      expect(await note).toBe('')
      // The aborted call gets a moment to report its usage.
      await vi.advanceTimersByTimeAsync(250)
    } finally {
      vi.useRealTimers()
    }
    await expect.poll(async () => (await world.ask('usage')).runs.items[0].status).toBe('failed')
  })
})
