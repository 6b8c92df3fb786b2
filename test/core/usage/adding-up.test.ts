import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { COMMON } from '../../../src/core/base/i18n/common.ts'
import { formatSpend } from '../../../src/core/base/i18n/format.ts'
import { translator } from '../../../src/core/base/i18n/translate.ts'
import { preSendNote } from '../../../src/core/improve/pre-send.ts'
import { explainAssumed, selectionFacts } from '../../../src/core/operations/views/usage.ts'
import { keepHouse } from '../../../src/core/upkeep/housekeeping.ts'
import { CALL_USD, chores, createWorld, messy } from '../../support/world.ts'

const DAY = 86_400_000
const t = translator(COMMON, 'en')
const spend = (world) => world.try('improve', { draft: 'fix it' })
const factsOf = (usage, by?) => Object.fromEntries(selectionFacts(t, usage.selected, by))
const dayFiles = (world) => readdirSync(join(world.root, 'usage')).filter((name) => /^\d/.test(name))

test.each(['AUTH', 'HTTP_402', 'RATE_LIMIT'])('a call refused with %s reads $0.00', async (code) => {
  const world = createWorld()
  world.respond = () => ({ code })
  await spend(world)
  const usage = await world.ask('usage')
  expect([usage.today, usage.lifetime, usage.runs.items[0]].map(formatSpend)).toEqual(Array(3).fill('$0.00'))
  expect(factsOf(usage)).toMatchObject({ Unmetered: '', Refused: expect.stringContaining('1 call') })
  world.respond = () => undefined
  await spend(world)
  expect(formatSpend((await world.ask('usage')).today)).toBe('$0.0006')
})

test('the refused calls in a ledger of release 1.0.0 read $0.00 too', async () => {
  const world = createWorld()
  world.respond = () => ({ code: 'AUTH' })
  await spend(world)
  const added = ['refusedCalls', 'backfilled', 'assumedUsd']
  const old = JSON.stringify(world.json('usage/summary.json'), (key, value) =>
    added.includes(key) ? undefined : value,
  )
  world.put('usage/summary.json', old)
  expect(formatSpend((await world.ask('usage')).lifetime)).toBe('$0.00')
  world.put('usage/summary.json', old)
  await spend(world)
  expect((await world.ask('usage')).lifetime).toMatchObject({ attempts: 2, refusedCalls: 2 })
})

test('the difference between what was billed and what the limit counts is given and explained', async () => {
  const world = createWorld()
  await spend(world)
  world.respond = () => ({ code: 'TIMEOUT' })
  await spend(world)
  const usage = await world.ask('usage')
  const { today, limits } = usage
  expect(today).toMatchObject({ usdKnown: CALL_USD, failedCalls: 1 })
  expect(today.assumedUsd).toBeGreaterThan(CALL_USD)
  expect(limits.daily.spent).toBeCloseTo(today.usdKnown + today.assumedUsd, 12)
  expect(explainAssumed(t, limits.daily, today)).toMatch(/\$0\.0006 billed, and \$0\.00\d+ assumed for calls/)
  expect(factsOf(usage).Assumed).toContain('counts against the limits')
})

test('a filter over runs that have expired is marked incomplete', async () => {
  const world = createWorld()
  await spend(world)
  world.now += 40 * DAY
  await spend(world)
  expect((await world.ask('usage', { range: 'all', type: 'improve' })).selected.incomplete).toBe(false)
  world.now += DAY
  await keepHouse(world.tacit)
  const filtered = await world.ask('usage', { range: 'all', type: 'improve' })
  expect(filtered.selected).toMatchObject({ totals: { attempts: 1 }, incomplete: true, expiredCalls: 1 })
  expect(factsOf(filtered).Expired).toContain('expired')
  const whole = await world.ask('usage', { range: 'all' })
  expect([factsOf(whole, 'type').Expired, factsOf(whole, 'workspace').Expired]).toEqual([
    '',
    expect.stringContaining('expired'),
  ])
})

test('the workspaces add up to the whole, with notes, bootstraps and subfolders', async () => {
  const world = createWorld({ settings: { enrichPrompts: true } })
  const [mono, web, shop] = ['mono', 'mono/packages/web', 'shop'].map((name) => world.workspace(name))
  mkdirSync(join(mono, '.git'))
  await world.converse('live', { cwd: web }).say(messy('Add a footer'))
  const conversation = { id: 'live', cwd: web, parentId: '', subagent: false }
  await preSendNote(world.tacit, { conversation, turn: 2, prompt: 'Add a changelog' }, world.tacit.signal)
  world.log('a', [messy('Add a header')], { cwd: mono })
  world.log('b', chores(2).map(messy), { cwd: shop })
  await world.ask('bootstrap')
  await spend(world)

  const { workspaces, selected } = await world.ask('usage')
  expect(workspaces).toEqual(['(none)', 'mono', 'shop'])
  const parts = await Promise.all(workspaces.map((workspace) => world.ask('usage', { workspace })))
  const calls = parts.map((part) => part.selected.totals.attempts)
  expect(calls).toEqual([world.calls.length - 6, 4, 2])
  expect(workspaces.map((name) => selected.by.workspace[name].attempts)).toEqual(calls)
  expect(parts[2].runs.items).toMatchObject([{ type: 'bootstrap' }])
  expect((await world.ask('usage', { workspace: web })).selected.totals.attempts).toBe(4)
})

describe('during a run', () => {
  const batch = (world) => {
    world.log('s', chores(4))
    return world.ask('analyze-batch', { sessionId: 's', turns: [1, 2, 3, 4] })
  }

  test('calls that are cleared stay cleared', async () => {
    const world = createWorld()
    let clearedAt
    world.respond = async () => {
      world.now += 1000
      if (world.calls.length === 3) clearedAt = (await world.ask('usage-clear')).trackingSince
    }
    await batch(world)
    expect(await world.ask('usage')).toMatchObject({
      trackingSince: clearedAt,
      lifetime: { attempts: 2 },
      runs: { items: [{ attempts: 2, status: 'success' }] },
    })
  })

  test('deleting tacit.db loses no billed call', async () => {
    const world = createWorld()
    world.respond = () => rmSync(join(world.root, 'tacit.db'), { force: true })
    await batch(world)
    expect(await world.ask('usage')).toMatchObject({
      lifetime: { billedCalls: 4 },
      runs: { items: [{ billedCalls: 4, status: 'success' }] },
    })
  })
})

test.each([365, 45])(
  'one run with the clock %i days ahead deletes nothing and blocks nothing',
  async (days) => {
    const world = createWorld({ settings: { costLimitDailyUsd: 0.01, costLimitMonthlyUsd: 0.012 } })
    await spend(world)
    await keepHouse(world.tacit)
    const [before, { now }] = [dayFiles(world), world]
    world.now += days * DAY
    while ((await spend(world)).ok);
    await keepHouse(world.tacit)
    world.now = now
    await keepHouse(world.tacit)
    expect(dayFiles(world)).toEqual(expect.arrayContaining(before))
    expect((await spend(world)).ok).toBe(true)
    const usage = await world.ask('usage')
    expect([usage.today, usage.month, usage.selected.totals].map(({ attempts }) => attempts)).toEqual([
      2, 2, 2,
    ])
    expect(usage.series7.at(-1).billedCalls).toBe(2)
  },
)

test('a summary that was rebuilt is saved with its index, and the next report reads no day file', async () => {
  const world = createWorld({ fixture: 'tacit-0.x', now: Date.parse('2026-09-03T11:50:00Z') })
  const summary = join(world.root, 'usage/summary.json')
  const stored = world.json('usage/summary.json')
  rmSync(summary)
  const first = await world.ask('usage')
  expect(existsSync(summary)).toBe(true)
  expect(world.json('usage/summary.json').lifetime).toMatchObject({
    attempts: stored.lifetime.attempts,
    usdKnown: expect.closeTo(stored.lifetime.usdKnown, 12),
  })
  await world.restart()
  const [load, { mtimeMs }] = [vi.spyOn(world.tacit.store, 'load'), statSync(summary)]
  expect(await world.ask('usage')).toEqual(first)
  // The run that Tacit 0.x left at `running` is looked up in its file.
  const read = new Set(load.mock.calls.map(([file]) => file.name).filter((name) => /^usage\/\d/.test(name)))
  expect(read.size).toBeLessThanOrEqual(1)
  expect(statSync(summary).mtimeMs).toBe(mtimeMs)
})

test('a run is found by the beginning of its id, if only one begins so', async () => {
  const world = createWorld()
  const { runId } = (await spend(world)).run
  world.now += 3_600_000
  await spend(world)
  expect((await world.ask('usage-run', { runId: runId.slice(0, 8) })).run.runId).toBe(runId)
  expect(await world.try('usage-run', { runId: 'u' })).toMatchObject({
    code: 'ambiguous-id',
    detail: expect.stringContaining(runId),
  })
  expect((await world.try('usage-run', { runId: 'x' })).code).toBe('unknown-run')
})
