import { describe, expect, test } from 'vitest'
import { applyThumbs } from '../../../src/core/learning/marks.ts'
import { runDue } from '../../../src/core/learning/run-due.ts'
import { CONTEXT_LABEL } from '../../../src/core/timeline/labels.ts'
import { chores, analysingWorld, messy } from '../../support/world.ts'

const triggersOf = async (world, sessionId = 's') =>
  Object.fromEntries(
    Object.entries((await world.ask('reports', { sessionId })).reports).map(([turn, { trigger }]) => [
      turn,
      trigger,
    ]),
  )
const journalOf = async (world, sessionId = 's') =>
  (await world.ask('conversation', { sessionId })).journal.map(({ corrected }) => corrected)
const NO_DISTILLATION = { directiveEvery: 100 }

describe('triggers', () => {
  test('a job counts as failing after a failure, and not while its first try runs', async () => {
    const world = analysingWorld()
    let during
    world.respond = async () => {
      during ??= (await world.ask('state')).queued
      return { code: 'SERVER' }
    }
    await world.converse('s').say(messy('Fix the test'))
    expect(during).toEqual({ jobs: 1, failing: 0, messages: 0 })
    expect((await world.ask('state')).queued).toEqual({ jobs: 1, failing: 1, messages: 0 })
  })

  test('auto, good and correction each analyse their own subject', async () => {
    const world = analysingWorld({ settings: { ...NO_DISTILLATION, autoMinSteps: 3 } })
    await world
      .converse('s')
      .say(
        messy('Fix the test'),
        'Fix the date test in packages/api',
        'Add a footer',
        "No, that's wrong",
        { prompt: 'Tidy the docs', tools: [{}, {}] },
        'List all open ports',
      )
    // Turn 5 was long but not messy, so turn 6 is no recovery.
    expect(await triggersOf(world)).toEqual({ 1: 'auto', 2: 'good', 3: 'correction', 5: 'auto' })
    expect(await journalOf(world)).toEqual([0, 0, 1, 0, 0, null])
    expect(world.json('reports/s/2.json')).toMatchObject({
      problems: [],
      improvedPrompt: 'Fix the date test in packages/api',
      explanation: 'Look for the file before reading it.',
    })
    expect(world.json('auto.json').count).toBe(4)
  })

  test.each([
    ['a messy continuation', {}, {}, ['Add a footer', messy('继续。')]],
    ["a subagent's prompts", {}, { subagent: true, parent: 'p' }, [messy('Search'), "No, that's wrong"]],
    ["a plugin's message", {}, {}, ['Add a footer', { prompt: "No, that's wrong", from: 'plugin' }]],
    [
      "Tacit's note quoted back",
      {},
      {},
      ['Add a footer', `${CONTEXT_LABEL}\nThat was wrong, the build is still failing.`],
    ],
    ['autoAnalyze off', { autoAnalyze: false }, {}, [messy('Add a footer'), "No, that's wrong"]],
    ['a cap of 0', { autoDailyBudget: 0 }, {}, [messy('Add a footer'), "No, that's wrong"]],
  ])('no call for %s', async (_, settings, script, turns) => {
    const world = analysingWorld({ settings })
    await world.converse('s', script).say(...turns)
    expect(world.calls).toEqual([])
  })

  test.each(['paused', 'excluded', 'unreadable'])(
    '%s: no call and no journal row, and steering goes on',
    async (how) => {
      const world = analysingWorld()
      await world.add('Use pnpm.')
      world.put(
        'config.patch.json',
        {
          paused: { paused: true },
          excluded: { excludedWorkspaces: [world.folder] },
          unreadable: '{"paused": tr',
        }[how],
      )
      const talk = await world.converse('s').say(messy('Add a footer'), "No, that's wrong")
      expect(world.calls).toEqual([])
      expect(await journalOf(world)).toEqual([])
      expect(talk.steering()).toContain('Use pnpm.')
    },
  )

  test("a correction of an analysed turn reaches its report, and replaces the turn's share of the patterns", async () => {
    const world = analysingWorld({ settings: { ...NO_DISTILLATION, learnFromGood: false } })
    await world.converse('s').say(messy('Add lodash'), 'No, use pnpm')
    expect(world.json('reports/s/1.json')).toMatchObject({ trigger: 'correction', followUp: 'No, use pnpm' })
    const { analyzedCount, patterns } = world.json('profile.json')
    expect(analyzedCount).toBe(1)
    expect(patterns.map(({ kind, count }) => [kind, count])).toEqual([
      ['unstated-preference', 1],
      ['missing-context', 0],
    ])
  })

  test('a correction of "go ahead" goes to the request that it carried on', async () => {
    const world = analysingWorld()
    await world
      .converse('s')
      .say('Plan the migration', { prompt: 'go ahead', answer: 'Migrated.' }, "No, that's wrong")
    expect(await triggersOf(world)).toEqual({ 1: 'correction' })
    expect(world.calls[0].input).toMatchObject({ prompt: 'Plan the migration', answer: 'Migrated.' })
    expect(await journalOf(world)).toEqual([0, 1, null])
  })

  test('a correction sent mid-turn is analysed with that turn', async () => {
    const world = analysingWorld()
    await world.converse('s').say({ prompt: 'Edit the header', tools: [{}], midTurn: '你改错文件了' })
    expect(world.json('reports/s/1.json')).toMatchObject({ trigger: 'correction', followUp: '你改错文件了' })
  })

  test('one correction, forked three times, is one piece of evidence', async () => {
    const world = analysingWorld()
    const { turns } = await world.converse('s').say('Add lodash', 'No, use pnpm')
    for (const id of ['a', 'b', 'c'])
      await world.converse(id, { parent: 's', inherited: 2, turns }).say('Add a licence file')
    for (const id of ['d', 'e'])
      await world.converse(id, { parent: 's', inherited: 1, turns: turns.slice(0, 1) }).say('No, use pnpm')
    expect(world.calls).toHaveLength(1)
    expect((await world.ask('scan')).corrected).toBe(1)
  })

  test.each(['No, wrong. From now on always use pnpm', '不对，以后都用 pnpm'])(
    'a standing rule is distilled at once: %s',
    async (rule) => {
      const world = analysingWorld()
      await world.converse('s').say('Add lodash', rule)
      expect(await world.directives()).toMatchObject([
        { status: 'candidate', text: expect.stringContaining('pnpm') },
      ])
    },
  )
})

describe('the daily cap', () => {
  test('keeps its last third for corrections, which past it still reach a report for free', async () => {
    const world = analysingWorld({
      settings: { ...NO_DISTILLATION, autoDailyBudget: 3, learnFromGood: false },
    })
    const first = await world.converse('first').say(messy('Read the notes'))
    await world.converse('s').say(...chores(3).map(messy), "No, that's wrong")
    expect(await triggersOf(world)).toEqual({ 1: 'auto', 3: 'correction' })
    await first.say('No, use pnpm')
    expect(world.calls).toHaveLength(3)
    expect(world.json('reports/first/1.json').followUp).toBe('No, use pnpm')

    world.now += 86_400_000
    expect((await world.ask('state')).auto).toEqual({ today: 0, budget: 3 })
  })

  test('gives back the place of a call that was never billed, and only of such a one', async () => {
    const world = analysingWorld()
    world.respond = () => ({ code: 'AUTH' })
    await world.converse('s').say(messy('Add a footer'))
    expect(world.json('auto.json').count).toBe(0)
    world.respond = () => ({ text: 'No JSON here.' })
    await world.drain()
    expect(world.json('auto.json').count).toBe(1)
  })
})

describe('the queue', () => {
  test('outlives its process', async () => {
    const world = analysingWorld()
    await world.converse('s', { queueOnly: true }).say(messy('Add a footer'))
    await world.restart()
    expect(await world.ask('learn')).toMatchObject({ analyzed: 1, waiting: 0 })
  })

  test('waits between tries, and drops a job visibly after three', async () => {
    const world = analysingWorld()
    world.respond = () => ({ code: 'SERVER' })
    await world.converse('s').say(messy('Add a footer'))
    for (const wait of [0, 30_000, 0, 300_000, 300_000]) {
      world.now += wait
      await runDue(world.tacit)
    }
    const { queued, problems } = await world.ask('state')
    expect(world.calls).toHaveLength(3)
    expect(queued.jobs).toBe(0)
    expect(problems[0]).toMatchObject({ code: 'job-dropped', detail: 'auto of s, turn 1: call-failed' })
  })

  test('keeps a job that only the spending limit holds up', async () => {
    const world = analysingWorld({ settings: { costLimitDailyUsd: 0.0001 } })
    await world.converse('s').say(messy('Add a footer'))
    for (let round = 0; round < 4; round++)
      expect(await world.try('learn')).toMatchObject({ code: 'budget-exceeded', waiting: 1 })
    await world.set({ costLimitDailyUsd: 1 })
    expect(await world.ask('learn')).toMatchObject({ analyzed: 1 })
  })

  test('goes on after a stream that never ends and ignores the abort', async () => {
    const world = analysingWorld({ settings: { callTimeoutSeconds: 1 } })
    await world.converse('s', { queueOnly: true }).say(...chores(2).map(messy))
    world.respond = () => (world.calls.length === 1 ? new Promise(() => {}) : undefined)
    expect(await world.try('learn')).toMatchObject({ code: 'timeout', failed: 1, analyzed: 1 })
    expect((await world.ask('usage')).runs.items.map(({ status }) => status)).toEqual(['success', 'failed'])
  })
})

describe('who has the last word', () => {
  test('the analysis overrules the detector, and the user overrules both', async () => {
    const world = analysingWorld()
    world.respond = () => ({
      args: { wasCorrection: false, problems: [], improvedPrompt: '', explanation: '' },
    })
    await world.converse('s').say('Add a footer', 'The login page is broken')
    expect(await journalOf(world)).toEqual([0, null])
    expect(world.json('reports/s/1.json')).not.toHaveProperty('followUp')

    await world.ask('mark', { sessionId: 's', turn: 1, corrected: true, note: 'It broke the login' })
    await world.drain()
    await world.ask('scan')
    expect(await journalOf(world)).toEqual([1, null])
    expect(world.callsOf('analysis')[1].input).toMatchObject({
      followUp: 'It broke the login',
      markedWrong: true,
    })
    expect(world.json('reports/s/1.json').followUp).toBe('It broke the login')

    await world.ask('mark', { sessionId: 's', turn: 1, corrected: null })
    expect(await journalOf(world)).toEqual([0, null])
  })

  test('a marked turn is paid for once, and keeps its note', async () => {
    const world = analysingWorld()
    const talk = await world.converse('s').say('Add lodash')
    for (const note of ['We use pnpm', '', '']) {
      await world.ask('mark', { sessionId: 's', corrected: true, note })
      await world.drain()
    }
    await talk.say("No, that's wrong")
    expect(world.callsOf('analysis')).toHaveLength(1)
    expect((await world.ask('analyze', { sessionId: 's', turn: 1, force: true })).report.followUp).toBe(
      'We use pnpm',
    )
  })

  test('a mark that is taken back is not learned from', async () => {
    const world = analysingWorld()
    await world.converse('s').say('Add lodash')
    await world.ask('mark', { sessionId: 's', corrected: true, note: 'Always use pnpm' })
    expect((await world.ask('mark', { sessionId: 's', corrected: null })).queued).toBe(false)
  })

  test.each(['forgotten', 'paused'])('a %s turn is not sent when it is corrected later', async (how) => {
    const world = analysingWorld({ settings: { paused: how === 'paused' } })
    const talk = await world.converse('s').say('Draft the private memo')
    await (how === 'paused' ? world.set({ paused: false }) : world.ask('forget', { sessionId: 's' }))
    await talk.say("No, that's wrong")
    expect(world.calls).toEqual([])
  })

  test('unmarking a turn calls off its analysis', async () => {
    const world = analysingWorld()
    await world.converse('s', { queueOnly: true }).say('Add a footer', "No, that's wrong")
    expect(await world.ask('mark', { sessionId: 's', turn: 1, corrected: false })).toMatchObject({
      row: { detected: 1, corrected: 0 },
      queued: false,
    })
    expect(await world.try('mark', { sessionId: 's', turn: 9, corrected: true })).toMatchObject({
      code: 'not-retained',
    })
  })

  test('a thumbs-down is a correction until it is taken back, and is paid for once', async () => {
    const world = analysingWorld()
    await world.converse('s').say(...chores(2))
    for (let round = 0; round < 2; round++) {
      await applyThumbs(world.tacit, 's', [{ messageId: 'a2', note: 'Wrong licence' }])
      await world.drain()
    }
    expect(world.callsOf('analysis').map(({ input }) => input.followUp)).toEqual(['Wrong licence'])
    expect(await journalOf(world)).toEqual([0, 1])
    await applyThumbs(world.tacit, 's', [])
    expect(await journalOf(world)).toEqual([0, null])
  })
})
