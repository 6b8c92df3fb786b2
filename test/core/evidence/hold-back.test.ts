import { describe, expect, test } from 'vitest'
import { judge } from '../../../src/core/evidence/verdict.ts'
import { chores, createWorld } from '../../support/world.ts'

async function underTest() {
  const world = createWorld({ settings: { directiveEvery: 100, autoDailyBudget: 1000 } })
  const { id } = await world.add('Use pnpm')
  await world.add('Be brief.')
  world.now += 1000
  await world.ask('directives', { action: 'start-test', id })
  const receipt = async () => (await world.ask('directive-receipt', { id })).receipt
  /** Alternates the arms until the test ends. */
  async function play(held, withheld) {
    for (let n = 0; n < 60 && (await receipt()).test.endedAt === 0; n++)
      await world.converse(`s${n}`, { draw: () => n % 2 }).say(...(n % 2 ? held : withheld))
    return receipt()
  }
  return { world, id, receipt, play }
}

const WITHHOLD = { draw: () => 0 }
const OTHER = ['Add a footer', "No, that's wrong"]
const MISTAKE = ['Add lodash', 'I said pnpm']

test('the draw is stored, and forks and subagents inherit it', async () => {
  const { world } = await underTest()
  const steering = world.converse('s', WITHHOLD).steering()
  expect([steering.includes('pnpm'), steering.includes('Be brief.')]).toEqual([false, true])
  await world.restart()
  for (const [id, rest] of [
    ['s', {}],
    ['fork', { parent: 's' }],
    ['helper', { parent: 'fork', subagent: true }],
  ]) {
    expect(world.converse(id, { ...rest, draw: () => 1 }).steering()).toBe(steering)
  }
})

test('a directive that prevents its mistake helps, and is then withheld no more', async () => {
  const { world, play, receipt } = await underTest()
  const { status, test: result } = await play(chores(2), MISTAKE)
  expect(status).toBe('active')
  expect(result).toMatchObject({
    verdict: 'helps',
    with: { mistakes: 0 },
    without: { mistakes: result.without.turns },
    interval: { estimate: -1 },
  })
  expect((await world.converse('next', WITHHOLD).say(...MISTAKE)).steering()).toContain('pnpm')
  expect(await receipt()).toMatchObject({ notWorking: false, recurrence: { times: 1 } })
})

test.each([
  ['mistakes', MISTAKE, OTHER],
  ['corrections', OTHER, chores(2)],
])('one that brings more %s harms, and is retired', async (harmIn, held, withheld) => {
  const { play } = await underTest()
  expect(await play(held, withheld)).toMatchObject({
    status: 'retired',
    retiredReason: expect.stringContaining('from 0% to 100%'),
    test: { verdict: 'harms', harmIn },
  })
})

test('switching the directive off stops its test, and one that is off cannot be tested', async () => {
  const { world, id, receipt } = await underTest()
  await world.ask('directives', { action: 'toggle', id, enabled: false })
  expect((await receipt()).test).toMatchObject({ stopped: true, verdict: 'not-enough-evidence' })
  expect(await world.try('directives', { action: 'start-test', id })).toMatchObject({
    code: 'not-testable',
    detail: 'not-active',
  })
})

describe('the verdict', () => {
  const arm = (held, count, mistakesIn) =>
    Array.from({ length: count }, (_, n) => ({
      held,
      turns: 10,
      mistakes: mistakesIn(n),
      corrections: mistakesIn(n),
    }))

  test('tells mistakes spread over conversations from as many in two bad ones', () => {
    const clean = arm(true, 20, () => 0)
    expect(judge([...clean, ...arm(false, 20, () => 1)]).verdict).toBe('helps')
    expect(judge([...clean, ...arm(false, 20, (n) => (n < 2 ? 10 : 0))])).toMatchObject({
      verdict: 'not-enough-evidence',
      finished: false,
    })
  })

  test('waits for eight conversations a side, and gives up after 500 turns', () => {
    expect(judge([...arm(true, 7, () => 0), ...arm(false, 40, () => 10)])).toMatchObject({
      interval: null,
      finished: false,
    })
    expect(judge([...arm(true, 25, () => 1), ...arm(false, 25, () => 1)])).toMatchObject({
      verdict: 'not-enough-evidence',
      finished: true,
    })
  })
})
