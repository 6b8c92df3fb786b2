import { expect, test } from 'vitest'
import { COMMON } from '../../../src/core/base/i18n/common.ts'
import { translator } from '../../../src/core/base/i18n/translate.ts'
import { zeroTotals } from '../../../src/core/base/totals.ts'
import { describeFindings } from '../../../src/core/operations/views/log-listening.ts'
import { chores, createWorld, stored } from '../../support/world.ts'

test('after a first bootstrap of 20 turns, the week still has all 45', async () => {
  const world = createWorld({ now: Date.now() - 600_000 })
  for (let n = 0; n < 9; n++) world.log(`s${n}`, chores(5))
  expect((await world.ask('bootstrap', { limit: 20 })).analyzed).toBe(20)
  world.now = Date.now() + 60_000
  expect((await world.ask('weekly')).thisWeek.turns).toBe(45)
})

test('a directive that has no room is not in use', async () => {
  const world = createWorld()
  const rule = (n) => stored(`d${n}`, `Rule ${n}: ${'be careful '.repeat(25)}`, { source: 'user' })
  world.put('profile.json', { directives: Array.from({ length: 60 }, (_, n) => rule(n)) })
  const { inUse, steering } = await world.ask('state')
  expect(steering.leftOut).not.toEqual([])
  expect(inUse).toBe(steering.included.length)
})

test('a finding that was said once is not counted as repeated', () => {
  const findings = [2, 3, 1, 1, 1, 1, 1].map((length) => ({ tellings: Array.from({ length }) }))
  expect(
    describeFindings(translator(COMMON, 'en'), { analyzed: 9, totals: zeroTotals() }, findings),
  ).toContain('7 things that you taught, 2 of them more than once')
})
