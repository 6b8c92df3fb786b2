import { join } from 'node:path'
import { expect, test } from 'vitest'
import { start } from '../../../scripts/lab/processes.ts'
import { audit, killWriters, startWriter } from '../../../scripts/lab/writers.ts'
import { zoneAtNoon } from '../../support/noon.ts'
import { analysingWorld, createWorld, messy } from '../../support/world.ts'

const EIGHT = Array.from({ length: 8 }, (_, n) => `w${n}`)

test('eight processes writing at once lose nothing', async () => {
  const world = createWorld()
  const writers = await Promise.all(EIGHT.map((name) => startWriter(world.home, name, 12).finished))
  expect(await audit(world.home, writers)).toEqual({ acknowledged: 8 * 27, interrupted: 0, faults: [] })
  expect(world.json('profile.json')).toMatchObject({ analyzedCount: 96, patterns: [{ count: 96 }] })
})

test('writers killed at random moments leave every acknowledged write, and nothing stuck', async () => {
  const { home } = createWorld({ settings: { costLimitDailyUsd: 0 } })
  const { acknowledged, faults } = await audit(home, await killWriters(home, 15, 'ci'))
  expect(faults).toEqual([])
  expect(acknowledged).toBeGreaterThanOrEqual(30)
})

test('of eight processes that race for the last place under the cap, one gets it', async () => {
  const world = analysingWorld({ now: Date.now() - 60_000, settings: { autoDailyBudget: 1 } })
  for (const id of EIGHT) await world.converse(id, { queueOnly: true }).say(messy('Add a footer'))
  const learner = join(import.meta.dirname, '../../support/learner.ts')
  const env = { ...process.env, TZ: zoneAtNoon() }
  const outputs = await Promise.all(
    EIGHT.map(() => start(process.execPath, [learner, world.home], { env }).finished),
  )
  const total = (key) => outputs.reduce((sum, { stdout }) => sum + JSON.parse(stdout)[key], 0)
  expect([total('analyzed'), total('capped'), world.json('usage/summary.json').lifetime.attempts]).toEqual([
    1, 7, 1,
  ])
})
