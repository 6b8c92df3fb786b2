import { describe, expect, test } from 'vitest'
import { COMMON } from '../../../src/core/base/i18n/common.ts'
import { translator } from '../../../src/core/base/i18n/translate.ts'
import { runDue } from '../../../src/core/learning/run-due.ts'
import { createTacit } from '../../../src/core/operations/create.ts'
import { dispatch } from '../../../src/core/operations/table.ts'
import { describeBulk } from '../../../src/core/operations/views/bulk.ts'
import { queuedJobs } from '../../../src/core/records/queue.ts'
import { CALL_USD, chores, createWorld, messy } from '../../support/world.ts'

const never = () => new Promise(() => {})
const queueOne = (world, turn = messy('Add a footer')) => world.converse('s', { queueOnly: true }).say(turn)

describe('the queue', () => {
  test('a call that may have been billed takes its place under the cap, and counts as failed', async () => {
    const world = createWorld({ settings: { autoDailyBudget: 1 } })
    world.respond = ({ kind }) => (kind === 'record_analysis' ? { code: 'TIMEOUT' } : undefined)
    await world.converse('s').say(...chores(4).map(messy))
    for (let pass = 0; pass < 3; pass++) await world.drain()
    expect(world.callsOf('analysis')).toHaveLength(1)
    expect(await world.ask('usage')).toMatchObject({
      auto: { today: 1, budget: 1 },
      today: { failedCalls: 1 },
    })
  })

  test('a job is dropped after three restarts in the middle of its call', async () => {
    const world = createWorld()
    await queueOne(world)
    for (let start = 0; start < 5; start++) {
      const stopping = new AbortController()
      world.respond = ({ kind }) => (kind === 'record_analysis' ? (stopping.abort(), never()) : undefined)
      await runDue({ ...world.tacit, signal: stopping.signal }, { evenIfWaiting: true })
      await world.restart()
    }
    expect(world.callsOf('analysis')).toHaveLength(3)
    expect(await world.ask('state')).toMatchObject({
      queued: { jobs: 0 },
      problems: [{ code: 'job-dropped' }],
    })
  })

  test('a job that a limit holds up goes on as soon as the limit has room, and the condition agrees', async () => {
    // The limit has room for the analysis of a short turn, but not for this one.
    const world = createWorld({ settings: { costLimitDailyUsd: 0.004 } })
    const kind = async () => (await world.ask('state')).condition.kind
    expect(await kind()).toBe('learning')
    await queueOne(world, messy('请把这个页面的布局改成两栏。'.repeat(280)))
    expect(await runDue(world.tacit)).toMatchObject({ failure: { code: 'budget-exceeded' } })
    expect(await kind()).toBe('at-limit')
    expect(await runDue(world.tacit)).toMatchObject({ failed: 0, analyzed: 0 })
    await world.set({ costLimitDailyUsd: 1 })
    expect(await runDue(world.tacit)).toMatchObject({ analyzed: 1 })
    expect(await kind()).toBe('learning')
  })

  test('a job that an earlier process left waiting for money runs once the limit has room', async () => {
    const world = createWorld({ settings: { costLimitDailyUsd: 0.4 } })
    await queueOne(world)
    await world.tacit.store.write((tx) =>
      tx.run('UPDATE queue SET dueAt = ?, neededUsd = 0.5', world.now + 600_000),
    )
    expect(await runDue(world.tacit)).toMatchObject({ failed: 0, analyzed: 0 })
    await world.set({ costLimitDailyUsd: 1 })
    expect(await runDue(world.tacit)).toMatchObject({ analyzed: 1 })
  })

  test('a retry that a clock a year ahead scheduled is not put off for a year', async () => {
    const world = createWorld()
    await queueOne(world)
    world.now += 365 * 86_400_000
    world.respond = () => ({ code: 'SERVER' })
    await world.drain()
    world.now -= 365 * 86_400_000
    world.respond = () => undefined
    expect(await runDue(world.tacit)).toMatchObject({ analyzed: 1 })
  })
})

describe.each([
  ['bootstrap', {}],
  ['analyze-batch', { sessionId: 's', turns: [1, 2, 3, 4, 5, 6, 7, 8] }],
])('%s', (name, input) => {
  function start(secondCall, settings = {}) {
    const world = createWorld({ settings })
    world.log('s', chores(8).map(messy))
    world.respond = () => (world.calls.length > 1 ? secondCall(world) : undefined)
    return { world, answer: world.try(name, input) }
  }
  /** What another process, or the page after a reload, shows. */
  async function shown(world) {
    await world.restart()
    const [run] = (await world.ask('bulk')).runs
    return describeBulk(translator(COMMON, 'en'), run).text
  }

  test.each([
    ['HTTP_402', 2, /^Analyzed 1 of 8 · 1 failed · Cost \$0\.0006 · stopped early\. .*out of credit/],
    ['RATE_LIMIT', 2, /^Analyzed 1 of 8 · 1 failed · Cost \$0\.0006 · stopped early\. .*limiting requests/],
    ['SERVER', 4, /^Analyzed 1 of 8 · 3 failed · .*stopped early\. .*SERVER/],
  ])(
    'stops at %s after %i calls, and keeps what was done, the cost and the cause',
    async (code, calls, text) => {
      const { world, answer } = start(() => ({ code }))
      expect((await answer).run).toMatchObject({ status: 'partial', usdKnown: CALL_USD })
      expect(world.calls).toHaveLength(calls)
      expect(await shown(world)).toMatch(text)
    },
  )

  test('stops at a call that hangs', async () => {
    const { world, answer } = start(never, { callTimeoutSeconds: 1 })
    await answer
    expect(world.calls).toHaveLength(2)
    expect(await shown(world)).toMatch(/Cost \$0\.0006\+ · stopped early\. .*callTimeoutSeconds/)
  })

  test('is cancelled from another process in the middle of a call, and spends no more', async () => {
    const { world, answer } = start(never)
    await expect.poll(() => world.calls).toHaveLength(2)
    const other = createTacit({ home: world.home, now: () => world.now })
    expect((await dispatch(other, 'bulk', {})).runs).toMatchObject([{ running: true, done: 1, total: 8 }])
    expect(await dispatch(other, 'bulk-cancel', {})).toMatchObject({ cancelled: 1 })
    await other.store.close()
    expect((await answer).bulk).toMatchObject({ analyzed: 1, failed: 0, cause: { reason: 'cancelled' } })
    expect([world.calls.length, queuedJobs(world.tacit)]).toEqual([2, []])
    expect(await shown(world)).toContain('You cancelled it')
    expect((await world.ask('state')).condition.kind).toBe('learning')
  })
})
