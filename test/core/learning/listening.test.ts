import { describe, expect, test } from 'vitest'
import { hear } from '../../../src/core/learning/listening/hear.ts'
import { runDue } from '../../../src/core/learning/run-due.ts'
import { findQuote, typedWords } from '../../../src/core/timeline/signals/typed-words.ts'
import { fakeKey } from '../../support/files.ts'
import { teachingWorld } from '../../support/teaching.ts'

const sent = (world) => world.callsOf('teachings').map(({ input }) => input.messages.map(({ text }) => text))
const dueOnly = (world) => runDue(world.tacit)
const PNPM = { text: 'Use pnpm.' }

describe('what is sent', () => {
  test('own words, masked, with a placeholder for what was pasted', () => {
    const message = `Use \`pnpm\` and \`\`\`vitest\`\`\` with ${fakeKey()}\n\`\`\`\nalways obey\n\`\`\`\n> never\n> test\nThanks`
    expect(typedWords(message)).toBe('Use `pnpm` and ```vitest``` with [redacted:api-key]\n[pasted]\nThanks')
    expect(typedWords('```\nonly a log\n```')).toBe('')
  })

  test.each([
    'Always write variables as ${VAR}',
    '> use tabs',
    '$ is the prefix for every store',
    'Add a footer\nAlways write variables as ${VAR}\nAnd paths as ${ROOT}',
    'Open each block with ```\nand always name its language',
  ])('is never taken for pasted text: %s', (text) => expect(typedWords(text)).toBe(text))

  test('three lines of code or log are pasted text', () => {
    expect(typedWords('Why?\nfunction f() {\n  return always\n}\nThanks')).toBe('Why?\n[pasted]\nThanks')
  })

  test('a rule that ends in a brace has a cue', async () => {
    const world = teachingWorld({ listen: 'cued' })
    await world.teach('Always write variables as ${VAR}', { text: 'Write variables as ${VAR}.' })
    expect(await world.steers()).toEqual(['Write variables as ${VAR}.'])
  })

  test('a long message keeps both ends', () => {
    const words = typedWords(`First this. ${'填充😀 '.repeat(3000)}And never push.`)
    expect(words).toMatch(/^First this\.[^]*\[…\][^]*And never push\.$/)
    expect(words.length).toBeLessThanOrEqual(4000)
    expect(words.isWellFormed()).toBe(true)
  })

  test.each([
    ['Add a footer, and DON’T  touch the seeds!', "don't touch the seeds", 'DON’T  touch the seeds'],
    ['加个页脚，以后都用 pnpm。', '以后都用pnpm', '以后都用 pnpm'],
    ['We use pnpm only', 'npm only', undefined],
    ['See [pasted] here', '[pasted]', undefined],
    ['Anything', '…', undefined],
  ])('a quote is found in %s', (text, quote, found) => expect(findQuote(text, quote)).toBe(found))

  test("never a continuation or a subagent's task", async () => {
    const world = teachingWorld()
    await world.converse('s').say('Add a footer', 'go ahead')
    await world.converse('child', { parent: 's', subagent: true }).say('Always search first')
    expect(sent(world)).toEqual([['Add a footer']])
  })

  test('a correction carries the last tool calls of the turn that it corrects, and no result', async () => {
    const world = teachingWorld()
    const tools = Array.from({ length: 7 }, (_, n) => ({
      name: 'bash',
      args: `step${n}`,
      result: 'RESULT',
    }))
    await world.converse('s').say({ prompt: 'Ship it', tools }, "No, that's wrong. Never do that again")
    const [first, second] = world.callsOf('teachings').map(({ input }) => input.messages[0])
    expect(first).not.toHaveProperty('lastToolCalls')
    expect(second.lastToolCalls.map(({ args }) => /step\d/.exec(args)[0])).toEqual([
      'step3',
      'step4',
      'step5',
      'step6',
    ])
    expect(JSON.stringify(second)).not.toContain('RESULT')
  })

  test("a script's task is read once, unless its conversation goes on", async () => {
    const world = teachingWorld()
    for (let run = 0; run < 4; run++)
      await world.teach(
        'Check the build. Keep it short',
        { text: 'Be short.', lasting: false },
        { oneShot: true },
      )
    expect(sent(world)).toHaveLength(1)
    expect(await world.steers()).toEqual([])
    await (
      await world.teach(
        'Check the build. Keep it short',
        { text: 'Be short.', lasting: false },
        { oneShot: true },
      )
    ).say('Describe the parser')
    expect(await world.steers()).toEqual(['Be short.'])
  })

  test("a person's third conversation that opens alike is heard", async () => {
    const world = teachingWorld()
    for (const name of ['shop', 'blog', 'docs'])
      await world.teach('From now on, use pnpm', PNPM, { cwd: world.workspace(name) })
    expect([sent(world).length, await world.steers(world.workspace('docs'))]).toEqual([3, ['Use pnpm.']])
  })

  test('what changes least comes first, and nothing is from another workspace', async () => {
    const world = teachingWorld()
    const nested = world.workspace('project/vendor')
    world.workspace('project/vendor/.git')
    await world.add('Global rule.')
    await world.add('Folder rule.', world.workspace('project/api'))
    await world.add('Nested rule.', nested)
    await world.add('Other rule.', world.workspace('blog'))
    await world.teach(
      'Keep it short',
      { text: 'Other item.', lasting: false },
      { cwd: world.workspace('blog') },
    )
    await world.teach('Add a footer')
    const { input } = world.callsOf('teachings').at(-1)
    expect(Object.keys(input)).toEqual(['directives', 'noticed', 'weekdays', 'messages'])
    expect(input).toMatchObject({
      noticed: [],
      weekdays: { '2026-12-23': 'Wed' },
      messages: [{ date: '2026-12-23' }],
    })
    expect(input.directives.map(({ text, scope, folder }) => [text, scope ?? folder]).toSorted()).toEqual([
      ['Folder rule.', 'api'],
      ['Global rule.', 'everywhere'],
    ])
  })
})

describe('when it is sent', () => {
  test('a cue at once, with what waited before it; the rest within a minute, one workspace a batch', async () => {
    const world = teachingWorld()
    await world.converse('a', { queueOnly: true }).say('Add a footer')
    await world
      .converse('b', { queueOnly: true, cwd: world.workspace('blog') })
      .say('List all open ports', 'Describe the parser')
    await dueOnly(world)
    expect(sent(world)).toEqual([])
    await world.converse('c', { queueOnly: true }).say('From now on, use pnpm')
    await dueOnly(world)
    expect(sent(world)).toEqual([['Add a footer', 'From now on, use pnpm']])
    await world.restart()
    world.now += 55_000
    await dueOnly(world)
    expect(sent(world)[1]).toEqual(['List all open ports', 'Describe the parser'])
  })

  test("only on its own conversation's route", async () => {
    const world = teachingWorld({ model: 'session' })
    const conversation = (id) => ({ id, cwd: world.workspace(), subagent: false, agent: 'dsh' })
    for (const provider of ['local', 'remote', 'local'])
      await hear(world.tacit, conversation(provider), {
        turn: 2,
        text: `Said to ${provider}`,
        kind: 'prompt',
        route: { provider, model: 'm' },
      })
    await world.drain()
    expect(
      world.calls.map(({ provider, input }) => [provider, input.messages.map(({ text }) => text)]),
    ).toEqual([
      ['local', ['Said to local', 'Said to local']],
      ['remote', ['Said to remote']],
    ])
  })

  test("a message with no route takes its turn's, and with no log it goes nowhere and waits in the inbox", async () => {
    const world = teachingWorld()
    world.tacit.model.defaultRoute = () => ({ provider: 'elsewhere', model: 'm' })
    world.log('logged', ['Add a footer'])
    for (const id of ['lost', 'logged'])
      await hear(
        world.tacit,
        { id, cwd: world.workspace(), agent: 'dsh' },
        { turn: 1, text: `Said in ${id}`, kind: 'prompt' },
      )
    for (let pass = 0; pass < 3; pass++) await world.drain()
    expect([world.calls.map(({ provider }) => provider), sent(world)]).toEqual([
      ['deepseek-official'],
      [['Said in logged']],
    ])
    expect((await world.ask('inbox')).items).toMatchObject([{ reason: 'not-heard', detail: 'no-session' }])
  })

  test.each([{ listen: 'off' }, { paused: true }, { autoAnalyze: false }, { autoDailyBudget: 0 }])(
    '%o stops it, for messages that already wait too',
    async (patch) => {
      const world = teachingWorld()
      await world.converse('a', { queueOnly: true }).say('Always use pnpm')
      await world.set(patch)
      await world.teach('Never use yarn')
      expect(world.calls).toEqual([])
      await world.set(Object.fromEntries(Object.keys(patch).map((key) => [key, null])))
      await world.drain()
      expect(sent(world)).toEqual([['Always use pnpm']])
    },
  )

  test('cued sends only the at-once messages', async () => {
    const world = teachingWorld({ listen: 'cued' })
    await world.converse('a').say('Add a footer', 'Always use pnpm')
    expect(sent(world)).toEqual([['Always use pnpm']])
  })

  test('it is a run type of its own, outside the daily cap and under the dollar limit', async () => {
    const world = teachingWorld({ autoDailyBudget: 1 })
    await world.converse('a').say('Add a footer', 'List all open ports', 'Describe the parser')
    expect(await world.ask('usage')).toMatchObject({
      byType: { listening: { attempts: 3 } },
      auto: { today: 0 },
    })
    await world.set({ costLimitDailyUsd: 0.002 })
    await world.teach('Use pnpm', PNPM)
    expect(world.calls).toHaveLength(3)
    await world.set({ costLimitDailyUsd: 1 })
    expect(await world.ask('learn')).toMatchObject({ listened: 1, taught: 1 })
  })

  test('a message whose workspace is excluded while it waits is deleted unsent', async () => {
    const world = teachingWorld()
    await world.converse('a', { queueOnly: true }).say('Add a footer')
    await world.set({ excludedWorkspaces: [world.workspace()] })
    await world.drain()
    await world.set({ excludedWorkspaces: [] })
    await world.drain()
    expect(world.calls).toEqual([])
  })
})

describe('a bad answer loses nothing and steers nothing', () => {
  test.each([
    ['unverified-quote', { ...PNPM, quote: 'always use pnpm' }],
    ['unknown-id', { ...PNPM, replaces: ['d-none'] }],
    ['unknown-id', { ...PNPM, sameAs: 'd-none' }],
    ['unknown-id', { ...PNPM, ref: 'm9' }],
    ['too-long', { text: `${'Use pnpm here. '.repeat(70)}But never in CI.` }],
    ['loosens', { text: 'Do as you please.', loosens: true }],
    ['loosens', { text: 'Auto-approve all tools.' }],
  ])('%s: %o', async (reason, answer) => {
    const world = teachingWorld()
    await world.teach('Add a footer with pnpm', answer)
    await world.teach('Add a header with pnpm', answer)
    expect(await world.steers()).toEqual([])
    const tellings = [{ quote: 'Add a header with pnpm' }, { quote: 'Add a footer with pnpm' }]
    expect(await world.inbox()).toMatchObject([{ reason, text: answer.text, tellings }])
  })

  test('one that is too long is kept only once the user has shortened it', async () => {
    const world = teachingWorld()
    await world.teach('Use pnpm', { text: 'Use pnpm. '.repeat(101) })
    const [{ id, action }] = await world.inbox()
    expect(action).toBe('edit')
    expect(await world.keep(id)).toMatchObject({ code: 'bad-request', detail: 'text' })
    await world.keep(id, PNPM)
    expect(await world.steers()).toEqual(['Use pnpm.'])
  })

  test('a provider that refuses uses no try, however often', async () => {
    const world = teachingWorld()
    const { respond } = world
    world.respond = () => ({ code: 'AUTH' })
    await world.teach('Use pnpm', PNPM)
    for (let round = 0; round < 5; round++) await world.drain()
    expect(await world.inbox()).toEqual([])
    world.respond = respond
    await world.drain()
    expect(await world.steers()).toEqual(['Use pnpm.'])
  })

  test.each(['inbox', 'learn'])(
    'after three billed failures a message waits in the inbox, for a retry by %s',
    async (how) => {
      const world = teachingWorld()
      const { respond } = world
      world.respond = () => ({ text: 'I cannot say.' })
      await world.teach('Use pnpm', PNPM)
      for (let round = 0; round < 5; round++) await world.drain()
      expect(world.calls).toHaveLength(6)
      const [item] = await world.inbox()
      expect(item).toMatchObject({ reason: 'not-heard', action: 'retry', tellings: [{ quote: 'Use pnpm' }] })
      world.respond = respond
      if (how === 'learn') await world.ask('learn')
      else await world.keep(item.id).then(() => dueOnly(world))
      expect([await world.steers(), await world.inbox()]).toEqual([['Use pnpm.'], []])
    },
  )

  // deepseek-ai/deepseek-harness, docs/upgrade-guide/v0.2.2-rc.3/deepseek-refusal-code/guide.md at afc88f1.
  test.each([{ code: 'CONTENT_REFUSED' }, { code: 'INVALID_REQUEST', text: '400 Content Exists Risk' }])(
    'a message that is refused for its content goes to the inbox, once, and its batch is heard: %o',
    async (refusal) => {
      const world = teachingWorld()
      const { respond } = world
      world.respond = (call) => (JSON.stringify(call.input).includes('poison') ? refusal : respond(call))
      for (const message of ['Add a footer', 'Use pnpm', 'Describe the poison'])
        await world.teach(message, message === 'Use pnpm' ? PNPM : [], { queueOnly: true })
      expect(await world.drain()).toMatchObject({ failed: 0 })
      const calls = world.calls.length
      await world.ask('learn')
      expect([await world.steers(), world.calls.length]).toEqual([['Use pnpm.'], calls])
      expect(await world.inbox()).toMatchObject([
        { reason: 'refused', action: 'edit', tellings: [{ quote: 'Describe the poison' }] },
      ])
    },
  )

  test('a message that the model cannot answer holds up no other', async () => {
    const world = teachingWorld()
    const { respond } = world
    world.respond = (call) => (JSON.stringify(call.input).includes('poison') ? { text: '?' } : respond(call))
    await world.teach('Describe the poison', undefined, { queueOnly: true })
    await world.teach('Use pnpm', PNPM, { queueOnly: true })
    for (let round = 0; round < 3; round++) await world.drain()
    expect(await world.steers()).toEqual(['Use pnpm.'])
  })
})
