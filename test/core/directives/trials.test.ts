import { expect, test } from 'vitest'
import { retiredShare } from '../../../bench/trials.ts'
import { chores, createWorld, messy, stored } from '../../support/world.ts'

const WRONG = ["No, that's wrong", '还是不行', "It's still failing", '你改错文件了']

/** A candidate whose trial begins after `history`. */
async function onTrial(history, rest = {}) {
  const world = createWorld({ settings: { autoAnalyze: false } })
  await world.converse('history').say(...history)
  world.put('profile.json', { directives: [stored('a', 'Be brief.', { status: 'queued', ...rest })] })
  await world.ask('directives', { action: 'start-trial', id: 'a' })
  return [world, async () => (await world.directives())[0]]
}

test('one that looks bad is extended, retired once the rise is beyond noise, and taken out of the open conversation', async () => {
  const [world, directive] = await onTrial(chores(21))
  const talk = await world.converse('s').say(...chores(8), ...WRONG.slice(0, 3))
  expect(await directive()).toMatchObject({
    status: 'candidate',
    trial: { turns: 10, corrected: 3, extendedAt: 10 },
  })
  await world.restart()
  await talk.say(...chores(5), ...WRONG, 'Add a footer')
  expect(await directive()).toMatchObject({
    status: 'retired',
    retiredReason: 'correction rate went from 0% to 35%',
    retirement: { by: 'trial', measure: 'corrections', from: 0, to: 0.35 },
  })
  expect((await world.ask('directive-history')).changes[0]).toMatchObject({ by: 'trial', why: 'retired' })
  expect(talk.steering()).toBe('')
  expect(
    (await world.ask('directives', { action: 'toggle', id: 'a', enabled: true })).directive,
  ).toMatchObject({ status: 'active', evaluatedAt: 0 })
})

test('exactly 0.15 over is not more than 0.15 over', async () => {
  const [world, directive] = await onTrial([...chores(20), WRONG[0]])
  await world.converse('s').say(...chores(9), ...WRONG.slice(0, 2))
  expect(await directive()).toMatchObject({
    status: 'active',
    trial: { baselineCorrectionRate: 0.05, turns: 10, corrected: 2 },
  })
})

test('a bad start that does not last passes', async () => {
  const [world, directive] = await onTrial(chores(21))
  await world.converse('s').say(...chores(8), ...WRONG.slice(0, 2), ...chores(11))
  expect(await directive()).toMatchObject({ status: 'active', trial: { turns: 20, corrected: 2 } })
})

test('a messy rate more than 0.30 over retires it', async () => {
  const [world, directive] = await onTrial(chores(21))
  await world.converse('s').say(...chores(8).map(messy), 'Add a footer', ...chores(12))
  expect((await directive()).retiredReason).toBe('messy-turn rate went from 0% to 40%')
})

test('on real histories, few trials fail by noise, and most harmful directives do', () => {
  expect(retiredShare(0)).toBeLessThanOrEqual(0.06)
  expect(retiredShare(0.45)).toBeGreaterThanOrEqual(0.65)
})

test('with fewer than 10 answered turns of history, nothing is retired', async () => {
  const [world, directive] = await onTrial(chores(10))
  await world.converse('s').say(...chores(7), ...WRONG)
  expect(await directive()).toMatchObject({
    status: 'active',
    trial: { baselineCorrectionRate: -1, corrected: 4 },
  })
})

test('100 one-turn conversations, an older conversation and a preset that drops the steering decide nothing', async () => {
  const [world, directive] = await onTrial(chores(11))
  for (let n = 0; n < 100; n++) await world.converse(`headless-${n}`).say('Add a footer')
  await world.converse('history').say(...chores(12))
  await world.converse('minimal', { dropsSteering: true }).say(...chores(12))
  expect(await directive()).toMatchObject({ status: 'candidate', trial: { turns: 0 } })
})

test("the baseline is the workspace's own once it has 20 turns", async () => {
  const world = createWorld({ settings: { autoAnalyze: false } })
  const workspace = world.workspace('calm')
  await world.converse('calm', { cwd: world.workspace('calm/src') }).say(...chores(21))
  await world.converse('rough').say(...chores(21).map(messy))
  world.put('profile.json', {
    directives: [
      stored('own', 'One.', { status: 'queued', workspace }),
      stored('global', 'Two.', { status: 'queued' }),
    ],
  })
  await world.add('Typed.')
  expect((await world.directives()).map(({ trial }) => trial?.baselineMessyRate)).toEqual([undefined, 0, 0.5])
})

test('a trial that Tacit 0.x began goes on from its counts', async () => {
  const world = createWorld({ fixture: 'tacit-0.x' })
  await world.converse('s').say(...chores(7))
  expect((await world.directives()).find(({ id }) => id === 'dmtjw1hpc-1')).toMatchObject({
    status: 'active',
    trial: { turns: 10, messy: 1, baselineCorrectionRate: 0.15 },
  })
})
