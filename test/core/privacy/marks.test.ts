import { describe, expect, test } from 'vitest'
import { applyThumbs } from '../../../src/core/learning/marks.ts'
import { chores, analysingWorld, createWorld, messy } from '../../support/world.ts'

const mark = (world, rest = {}) => world.ask('mark', { sessionId: 's', turn: 1, corrected: true, ...rest })
const conversation = (world) => world.ask('conversation', { sessionId: 's' })
const report = async (world) => (await world.ask('report', { sessionId: 's', turn: 1 })).report

describe('the journal', () => {
  const TURNS = [
    ...chores(3),
    'No, that is wrong',
    ...chores(3),
    'It is still failing',
    ...chores(3),
    'No, I said pnpm',
    ...chores(3),
  ]

  test.each([
    ['bootstrap', {}],
    ['bootstrap', { limit: 2 }],
    ['analyze', { sessionId: 's', turn: 3 }],
    ['mark', { sessionId: 's', turn: 3, corrected: true }],
  ])('after %s %j on an empty one, 3 of 14 answered turns are corrected', async (name, input) => {
    const world = createWorld()
    world.log('s', TURNS)
    await world.ask(name, input)
    const { thisWeek } = await world.ask('weekly')
    expect(thisWeek).toMatchObject({ turns: 15, answered: 14, corrected: 3 })
  })

  test("a bootstrap's first trial has the real baseline", async () => {
    const world = createWorld()
    world.log('s', TURNS)
    await world.ask('bootstrap')
    expect((await world.directives())[0].trial.baselineCorrectionRate).toBeCloseTo(3 / 14)
  })

  test('clearing reports keeps the pattern counts, and analysing again counts once', async () => {
    const world = createWorld()
    await world.converse('s').say(messy('Add a footer'))
    const counts = () => {
      const { analyzedCount, patterns } = world.json('profile.json')
      return [analyzedCount, ...patterns.map(({ count }) => count)]
    }
    for (const _round of [1, 2]) {
      await world.ask('clear')
      expect(counts()).toEqual([1, 1])
      await world.ask('analyze', { sessionId: 's', turn: 1 })
      expect(counts()).toEqual([1, 1])
    }
  })

  test('a hold-back test is refused while paused, and a running one withholds nothing', async () => {
    const world = createWorld()
    const { id } = await world.add('Be brief.')
    await world.set({ paused: true })
    expect(await world.try('directives', { action: 'start-test', id })).toMatchObject({ code: 'paused' })
    await world.set({ paused: false })
    await world.ask('directives', { action: 'start-test', id })
    expect(world.converse('before', { draw: () => 0 }).steering()).toBe('')
    await world.set({ paused: true })
    expect(world.converse('during', { draw: () => 0 }).steering()).toContain('Be brief.')
  })
})

describe('a mark', () => {
  test('with no reason attributes no words to the user', async () => {
    const world = analysingWorld({ settings: { directiveEvery: 1 } })
    await world.converse('s').say('Add lodash', 'Describe the pnpm lockfile')
    await mark(world)
    await world.drain()
    expect(await report(world)).toMatchObject({ markedWrong: true })
    expect(await report(world)).not.toHaveProperty('followUp')
    expect(JSON.stringify(world.calls.map(({ input }) => input))).not.toContain('lockfile')
  })

  test.each([
    ['off', { autoAnalyze: false }, undefined],
    ['capped', { autoDailyBudget: 0 }, undefined],
    ['empty-response', {}, { text: 'No JSON here.' }],
  ])('keeps its reason when the analysis is %s, and the turn says why', async (reason, settings, reply) => {
    const world = createWorld({ settings })
    world.respond = () => reply
    await world.converse('s').say('Add lodash')
    await mark(world, { note: 'It used npm' })
    for (const _try of [1, 2, 3]) await world.drain()
    await world.restart()
    expect(await conversation(world)).toMatchObject({
      notes: [{ turn: 1, text: 'It used npm' }],
      noReport: [{ turn: 1, reason }],
    })

    world.respond = () => undefined
    await world.ask('analyze', { sessionId: 's', turn: 1 })
    expect(await report(world)).toMatchObject({ followUp: 'It used npm' })
    expect((await conversation(world)).noReport).toEqual([])
  })

  test.each([
    ['reset', (world) => mark(world, { corrected: null })],
    ['denied', (world) => mark(world, { corrected: false })],
  ])('that is %s leaves no correction in the report or in why', async (_how, takeBack) => {
    const world = createWorld({ settings: { directiveEvery: 1 } })
    await world.converse('s').say('Add lodash')
    await mark(world, { note: 'We use pnpm' })
    await world.drain()
    const [{ id }] = await world.directives()
    const quotes = async () => (await world.ask('directive-why', { id })).why.quotes
    expect(await quotes()).toMatchObject([{ correction: 'We use pnpm', trigger: 'correction' }])

    await takeBack(world)
    const { followUp, markedWrong, trigger } = await report(world)
    expect([followUp, markedWrong, trigger]).toEqual([undefined, undefined, 'manual'])
    expect(await quotes()).toMatchObject([{ correction: '', trigger: 'manual' }])
    expect((await conversation(world)).notes).toEqual([])
  })

  test('that is taken back during its analysis is not in the report', async () => {
    const world = createWorld()
    await world.converse('s').say('Add lodash')
    await mark(world, { note: 'We use pnpm' })
    world.respond = async ({ kind }) => {
      if (kind === 'record_analysis') await mark(world, { corrected: null })
    }
    await world.drain()
    expect(await report(world)).not.toHaveProperty('followUp')
  })

  test('that is taken back leaves the correction that the next message made', async () => {
    const world = createWorld()
    await world.converse('s').say('Add lodash', 'No, use pnpm')
    await mark(world, { note: 'Wrong tool' })
    await world.drain()
    await mark(world, { corrected: null })
    expect(await report(world)).toMatchObject({ followUp: 'No, use pnpm', trigger: 'correction' })
  })

  test('during a running turn is for that turn, and is analysed when it ends', async () => {
    const world = createWorld()
    const talk = await world.converse('s').say('Add a footer')
    world.log('s', [...talk.turns, { prompt: 'Add lodash', end: '' }])
    const marked = await mark(world, { turn: undefined, note: 'Not with npm' })
    expect(marked).toMatchObject({ turn: 2, running: true, queued: false })

    await talk.say('Add lodash')
    expect((await conversation(world)).journal).toMatchObject([{ marked: null }, { marked: 1 }])
    expect((await world.ask('reports', { sessionId: 's' })).reports).toMatchObject({
      2: { followUp: 'Not with npm' },
    })
  })
})

test('a thumbs-down keeps its note like a mark, and takes it back like one', async () => {
  const world = createWorld({ settings: { autoAnalyze: false } })
  await world.converse('s').say('Add lodash')
  await applyThumbs(world.tacit, 's', [{ messageId: 'a1', note: 'It used npm' }])
  await world.ask('analyze', { sessionId: 's', turn: 1 })
  expect(await report(world)).toMatchObject({ followUp: 'It used npm' })
  await applyThumbs(world.tacit, 's', [])
  expect(await report(world)).not.toHaveProperty('followUp')
})
