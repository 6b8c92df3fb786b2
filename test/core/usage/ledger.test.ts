import { readFileSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { keepHouse } from '../../../src/core/upkeep/housekeeping.ts'
import { CALL_USD, USAGE, chores, analysingWorld, createWorld, messy } from '../../support/world.ts'

const DAY = 86_400_000
const spend = (world) => world.try('improve', { draft: 'fix it' })
const inZone = (zone) => vi.stubEnv('TZ', zone)

afterEach(() => vi.unstubAllEnvs())

describe("Tacit 0.x's ledger", () => {
  const fixture = () => createWorld({ fixture: 'tacit-0.x', now: Date.parse('2026-09-03T11:50:00Z') })

  test.each(['UTC', 'Asia/Shanghai', 'America/Los_Angeles'])(
    'totals $0.024867012 in %s, with or without its summary',
    async (zone) => {
      inZone(zone)
      const world = fixture()
      for (let round = 0; round < 2; round++) {
        const usage = await world.ask('usage')
        for (const totals of [usage.lifetime, usage.last30, usage.selected.totals]) {
          expect(totals).toMatchObject({ attempts: 20, usdKnown: expect.closeTo(0.024867012, 12) })
        }
        expect(usage).toMatchObject({ zone, runs: { total: 15 } })
        expect(usage.runs.items.map(({ status }) => status)).not.toContain('running')
        rmSync(join(world.root, 'usage/summary.json'), { force: true })
      }
    },
  )

  test('a filter narrows `selected` and the runs, and nothing else', async () => {
    const usage = await fixture().ask('usage', { type: 'improve', since: '2026-09-02', pageSize: 1 })
    expect(usage.lifetime.attempts).toBe(20)
    expect(Object.keys(usage.selected.by.type)).toEqual(['improve'])
    expect(Object.keys(usage.selected.by.day)).toEqual(['2026-09-02', '2026-09-03'])
    expect(usage.runs.items).toHaveLength(1)
    expect(usage.runs.total).toBeGreaterThan(1)
  })

  test('a day that it cut to 500 runs is never lowered', async () => {
    const world = fixture()
    world.put('usage/2026-09-02.json', { version: 1, day: '2026-09-02', runs: [] })
    await keepHouse(world.tacit)
    expect(world.json('usage/summary.json').lifetime.attempts).toBe(20)
  })
})

test('every kind of run is in the ledger, which holds no text and no path', async () => {
  const world = createWorld({ settings: { directiveEvery: 1 } })
  await world.converse('s').say('Add zebrafish', 'No, wrong zebrafish')
  world.log('past', chores(3))
  await world.ask('analyze-batch', { sessionId: 'past', turns: [1] })
  await world.ask('bootstrap')
  const { rewriteId } = await world.ask('improve', { sessionId: 's', draft: 'more zebrafish' })
  for (const reason of ['a', 'b', 'zebrafish'])
    await world.ask('feedback', { rewriteId, verdict: 'down', reason })
  await world.drain()
  const { lifetime, byType } = await world.ask('usage')
  expect(Object.keys(byType).toSorted()).toEqual([
    'analysis',
    'analysis-batch',
    'bootstrap',
    'directive-distillation',
    'improve',
    'listening',
    'style-distillation',
  ])
  expect(lifetime).toMatchObject({
    attempts: world.calls.length,
    usdKnown: expect.closeTo(world.calls.length * CALL_USD, 12),
    avgAnalysisUsd: CALL_USD,
    cachedInputRate: 1 / 3,
  })
  for (const name of readdirSync(join(world.root, 'usage'))) {
    expect(readFileSync(join(world.root, 'usage', name), 'utf8')).not.toMatch(
      new RegExp(`zebrafish|${world.folder}`),
    )
  }
})

test('failed, repair, unmetered and unpriced calls are kept apart', async () => {
  const world = createWorld()
  const replies = [
    { code: 'SERVER', usage: USAGE },
    { text: 'Hm.' },
    { text: 'Hm.' },
    { args: { improved: 'Fix it.' }, usage: null },
  ]
  world.respond = () => replies.shift()
  for (let n = 0; n < 3; n++) await spend(world)
  world.tacit.model.defaultRoute = () => ({ provider: 'proxy', model: 'any' })
  await world.set({ model: 'session' })
  await spend(world)
  expect((await world.ask('usage')).today).toMatchObject({
    attempts: 5,
    billedCalls: 4,
    failedCalls: 3,
    unmeteredCalls: 1,
    unpricedCalls: 1,
    usdKnown: expect.closeTo(3 * CALL_USD, 12),
    repairUsd: CALL_USD,
    failedOrRepairUsd: expect.closeTo(3 * CALL_USD, 12),
    tokens: { outputTokens: 2000, reasoningTokens: 400 },
  })
})

describe('limits', () => {
  test.each([
    ['priced', 'deepseek-official', USAGE],
    ['unpriced', 'proxy', USAGE, 'session', 0.4],
    ['unmetered', 'deepseek-official', null],
  ])(
    '200 %s calls at once, and more after them, stop within the limit and say why',
    async (_, provider, usage, model = 'deepseek-v4-flash', limit = 0.01) => {
      const world = createWorld({ settings: { costLimitDailyUsd: limit, model } })
      world.tacit.model.defaultRoute = () => ({ provider, model: 'any' })
      world.respond = () => ({ args: { improved: 'Fix it.' }, usage })
      await Promise.all(Array.from({ length: 200 }, () => spend(world)))
      for (let n = 0; n < 20; n++) await spend(world)
      expect(await spend(world)).toMatchObject({
        code: 'budget-exceeded',
        detail: expect.stringContaining('costLimitDailyUsd'),
        run: null,
      })
      expect(world.calls.length).toBeGreaterThan(2)
      expect(world.calls.length * CALL_USD).toBeLessThanOrEqual(limit)
      expect((await world.ask('usage')).limits.daily.spent).toBeLessThanOrEqual(limit)
      world.now += DAY
      expect((await spend(world)).ok).toBe(true)
    },
  )

  test('the monthly limit spans days, and the warnings come at 80% and 100%', async () => {
    const world = createWorld({
      settings: { costLimitMonthlyUsd: 0.0055, costWarnMonthlyUsd: CALL_USD * 2.5 },
    })
    const levels = []
    while ((await spend(world)).ok) {
      levels.push((await world.ask('usage')).warnings.monthly.level)
      world.now += DAY
    }
    expect(levels).toEqual(['none', 'warn', 'exceeded', 'exceeded', 'exceeded'])
    expect(await spend(world)).toMatchObject({ setting: 'costLimitMonthlyUsd' })
  })
})

describe('days', () => {
  test.each([
    ['an ordinary night', '2026-12-22T23:50:00-05:00', '2026-12-22', '2026-12-23'],
    ['the night after a 23-hour day', '2027-03-14T23:50:00-04:00', '2027-03-14', '2027-03-15'],
  ])('a run that begins at 23:50 and is billed again at 00:05, on %s', async (_, start, first, second) => {
    inZone('America/New_York')
    const world = createWorld({ now: Date.parse(start) - 60_000, settings: { costHistoryDays: 7 } })
    world.log('s', chores(2))
    world.respond = () => {
      if (world.calls.length === 1) world.now += 15 * 60_000
    }
    await world.ask('analyze-batch', { sessionId: 's', turns: [1, 2] })
    const usage = await world.ask('usage', { range: 'today' })
    expect(usage).toMatchObject({
      today: { attempts: 1 },
      runs: { total: 1 },
      limits: { daily: { spent: usage.today.usdKnown } },
    })
    expect(usage.series7.slice(-2).map(({ day, billedCalls }) => [day, billedCalls])).toEqual([
      [first, 1],
      [second, 1],
    ])

    for (const [days, files] of [
      [6, [`${first}.json`]],
      [1, []],
    ]) {
      world.now += days * DAY
      await keepHouse(world.tacit)
      expect(readdirSync(join(world.root, 'usage'))).toEqual([...files, 'summary.json'])
      expect((await world.ask('usage')).last30.attempts).toBe(2)
    }
  })

  test('writers in UTC and in Asia/Shanghai add up, and share the cap', async () => {
    const world = analysingWorld({
      now: Date.parse('2026-12-23T20:00:00Z'),
      settings: { autoDailyBudget: 2, learnFromGood: false, directiveEvery: 100 },
    })
    for (const [index, zone] of [
      'UTC',
      'Asia/Shanghai',
      'UTC',
      'Asia/Shanghai',
      'UTC',
      'Asia/Shanghai',
    ].entries()) {
      inZone(zone)
      await world.converse(`s${index}`).say(messy('Add a footer'))
    }
    expect(world.callsOf('analysis')).toHaveLength(3)
    for (const zone of ['UTC', 'Asia/Shanghai']) {
      inZone(zone)
      const { lifetime, selected, series7, runs } = await world.ask('usage', { range: '7d' })
      expect([
        lifetime.attempts,
        selected.totals.attempts,
        runs.total,
        series7.reduce((sum, day) => sum + day.billedCalls, 0),
      ]).toEqual(Array(4).fill(world.calls.length))
    }
  })
})

test('after a crash between the day file and the summary, totals equal the attempts', async () => {
  const world = createWorld()
  await spend(world)
  const behind = world.json('usage/summary.json')
  await spend(world)
  world.put('usage/summary.json', behind)
  expect((await world.ask('usage')).lifetime.attempts).toBe(2)
  await spend(world)
  expect(world.json('usage/summary.json').lifetime).toMatchObject({
    attempts: 3,
    usdKnown: expect.closeTo(3 * CALL_USD, 12),
  })
})

test('a bad field in the summary lowers no total and no limit', async () => {
  const world = createWorld()
  await spend(world)
  const summary = world.json('usage/summary.json')
  summary.lifetime.attempts = 'one'
  Object.values(summary.days)[0].usdKnown = null
  world.put('usage/summary.json', summary)
  await spend(world)
  const totals = { attempts: 2, usdKnown: 2 * CALL_USD }
  expect(await world.ask('usage')).toMatchObject({
    today: totals,
    lifetime: totals,
    limits: { daily: { spent: 2 * CALL_USD } },
  })
})

test('a busy day loses no runs', async () => {
  const world = createWorld()
  await spend(world)
  const [name] = readdirSync(join(world.root, 'usage'))
  const day = world.json(`usage/${name}`)
  world.put(`usage/${name}`, {
    ...day,
    runs: Array.from({ length: 600 }, (_, n) => ({ ...day.runs[0], runId: `u-${n}` })),
  })
  await spend(world)
  expect(await world.ask('usage')).toMatchObject({ runs: { total: 601 }, lifetime: { attempts: 601 } })
})

test("clearing usage removes only Tacit's day files", async () => {
  const world = createWorld({ fixture: 'tacit-0.x' })
  world.put('usage/notes.json', '{}')
  expect(await world.ask('usage-clear')).toMatchObject({ removed: 3, trackingSince: world.now })
  expect(readdirSync(join(world.root, 'usage'))).toEqual(['notes.json', 'summary.json'])
  expect(await world.ask('usage', { range: 'all' })).toMatchObject({
    lifetime: { attempts: 0 },
    runs: { total: 0 },
  })
})
