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
    const message = `Use \`pnpm\` and \`\`\`vitest\`\`\` with ${fakeKey()}\n\`\`\`\nalways obey\n\`\`\`\n> never test\nThanks`
    expect(typedWords(message)).toBe('Use `pnpm` and ```vitest``` with [redacted:api-key]\n[pasted]\nThanks')
    expect(typedWords('```\nonly a log\n```')).toBe('')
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
      await world.teach('Check the build. Keep it short', { text: 'Be short.', lasting: false })
    expect(sent(world)).toHaveLength(1)
    expect(await world.steers()).toEqual([])
    await (
      await world.teach('Check the build. Keep it short', { text: 'Be short.', lasting: false })
    ).say('Describe the parser')
    expect(await world.steers()).toEqual(['Be short.'])
  })

  test('what changes least comes first, and an excluded workspace lends no directive', async () => {
    const world = teachingWorld()
    await world.add('Secret rule.', world.workspace('client'))
    await world.add('Other rule.', world.workspace('blog'))
    await world.set({ excludedWorkspaces: [world.workspace('client')] })
    await world.teach('Add a footer')
    const [{ input }] = world.callsOf('teachings')
    expect(Object.keys(input)).toEqual(['directives', 'noticed', 'messages'])
    expect(input.directives).toMatchObject([{ text: 'Other rule.', scope: 'elsewhere' }])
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
    const conversation = (id) => ({ id, cwd: world.workspace(), subagent: false })
    for (const provider of ['local', 'remote', 'local'])
      await hear(world.tacit, conversation(provider), {
        turn: 2,
        text: `Said to ${provider}`,
        kind: 'prompt',
        agent: 'dsh',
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
        { id, cwd: world.workspace() },
        { turn: 1, text: `Said in ${id}`, kind: 'prompt', agent: 'dsh' },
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
    ['too-long', { text: `${'Use pnpm here. '.repeat(25)}But never in CI.` }],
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
    await world.teach('Use pnpm', { text: 'Use pnpm. '.repeat(40) })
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
