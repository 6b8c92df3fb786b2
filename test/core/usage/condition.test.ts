import { rmSync, writeFileSync, mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, test } from 'vitest'
import { COMMON } from '../../../src/core/base/i18n/common.ts'
import { translator } from '../../../src/core/base/i18n/translate.ts'
import { describeCondition } from '../../../src/core/operations/views/condition.ts'
import { installPlugin } from '../../cli/support.ts'
import { USAGE, createWorld, messy } from '../../support/world.ts'

async function conditionIn(world) {
  const { condition } = await world.ask('state')
  const [en, zh] = (['en', 'zh'] as const).map((language) =>
    describeCondition(translator(COMMON, language), condition),
  )
  expect(`${en.text} ${zh.text}`).not.toMatch(/[{}]|condition\./)
  return { ...condition, ...en }
}

test('an empty home is learning', async () => {
  expect(await conditionIn(createWorld())).toMatchObject({ kind: 'learning', tone: 'good' })
})

test.each([
  [{ paused: true }, 'paused', 'Paused'],
  [{ autoAnalyze: false }, 'auto-off', 'autoAnalyze'],
  [{ autoDailyBudget: 0 }, 'auto-off', 'autoDailyBudget'],
  ['{"paused": tru', 'damaged-settings', 'config.patch.json'],
  [{ pause: true }, 'damaged-settings', 'cannot be read (pause)'],
])('the settings %j give %s, in halted too', async (settings, kind, words) => {
  const world = createWorld({ settings })
  expect(await conditionIn(world)).toMatchObject({ kind, text: expect.stringContaining(words) })
  expect((await world.ask('state')).halted).toBe(kind)
})

test.each(['pauses.json', 'forgotten/a.json'])(
  'a damaged %s, which stops all calls, is named',
  async (name) => {
    const world = createWorld()
    world.put(name, '[{"fro')
    expect(await conditionIn(world)).toMatchObject({
      tone: 'bad',
      text: expect.stringContaining(name.slice(-6)),
    })
  },
)

test.each(['costLimitDailyUsd', 'costLimitMonthlyUsd'])(
  'with $0.009 of $0.01 spent, %s is named until it is raised',
  async (setting) => {
    const world = createWorld()
    world.respond = () => ({
      args: { improved: 'Fix it.' },
      usage: { ...USAGE, inputTokens: 0, cacheReadTokens: 0, outputTokens: 15_000 },
    })
    await world.ask('improve', { draft: 'fix it' })
    await world.set({ [setting]: 0.01 })
    const condition = await conditionIn(world)
    expect(condition).toMatchObject({ kind: 'at-limit', setting, tone: 'warn' })
    expect(condition.text).toMatch(new RegExp(`\\$0\\.009 of .* \\$0\\.01 .*Raise ${setting}`))
    await world.set({ [setting]: 1 })
    expect((await conditionIn(world)).kind).toBe('learning')
  },
)

test('a cap that is used up names autoDailyBudget, until the next day', async () => {
  const world = createWorld({ settings: { autoDailyBudget: 1 } })
  await world.converse('a').say(messy('Describe the parser'))
  expect(await conditionIn(world)).toMatchObject({
    kind: 'capped',
    text: expect.stringMatching(/Raise autoDailyBudget.* still listens/),
  })
  world.now += 86_400_000
  expect((await conditionIn(world)).kind).toBe('learning')
})

test('the profile in use must have the plugin, whatever the others have', async () => {
  const profile = { name: 'headless', disabled: false }
  const world = createWorld({ profile })
  installPlugin(world.home, 'web')
  expect(await conditionIn(world)).toMatchObject({
    kind: 'absent',
    text: expect.stringContaining('headless'),
  })
  const { own } = installPlugin(world.home, 'headless')
  expect((await conditionIn(world)).kind).toBe('learning')
  profile.disabled = true
  expect((await conditionIn(world)).kind).toBe('disabled')
  rmSync(`${own}/dist/plugin.js`)
  expect((await conditionIn(world)).kind).toBe('broken')
})

test('a store that cannot be written or read shows before any write has failed', async () => {
  const blocked = createWorld()
  mkdirSync(dirname(blocked.root), { recursive: true })
  writeFileSync(blocked.root, '')
  expect(await conditionIn(blocked)).toMatchObject({
    kind: 'bad-store',
    code: 'store-read-only',
    tone: 'bad',
  })
  const damaged = createWorld()
  damaged.put('tacit.db', 'not a database '.repeat(100))
  expect(await conditionIn(damaged)).toMatchObject({ kind: 'bad-store', code: 'damaged-database' })
})

test.each([
  ['AUTH', 'API key'],
  ['HTTP_402', 'out of credit'],
  ['RATE_LIMIT', 'limiting requests'],
])('a call refused with %s shows, across a restart, until one is answered', async (code, words) => {
  const world = createWorld()
  world.respond = () => ({ code })
  await world.converse('a').say(messy('Describe the parser'))
  await world.restart()
  expect(await conditionIn(world)).toMatchObject({
    kind: 'refused',
    tone: 'bad',
    text: expect.stringContaining(words),
  })
  world.respond = () => undefined
  await world.drain()
  expect((await conditionIn(world)).kind).toBe('learning')
})

test('one timeout is no condition, and three in a row are', async () => {
  const world = createWorld()
  world.respond = () => ({ code: 'TIMEOUT' })
  const kinds = []
  for (let call = 0; call < 3; call++) {
    await world.try('improve', { draft: 'fix it' })
    kinds.push((await conditionIn(world)).kind)
  }
  expect(kinds).toEqual(['learning', 'learning', 'failing'])
})

test('the room that the condition asks for is what the analysis of a short turn reserves', async () => {
  const world = createWorld({ settings: { costLimitDailyUsd: 0.0001, listen: 'off' } })
  const { needed } = await conditionIn(world)
  world.log('s', [messy('Describe the parser')])
  const refused = await world.try('analyze', { sessionId: 's', turn: 1 })
  expect(refused.needed / needed).toBeGreaterThan(0.9)
  expect(refused.needed / needed).toBeLessThan(1.1)
})

test('/tacit says why Tacit is not learning, and nothing while it is', async () => {
  const world = createWorld()
  const conversation = { id: 's', cwd: world.workspace(), parentId: '', subagent: false }
  const reply = async () => (await world.ask('slash-command', { conversation, line: '' })).reply.text
  expect(await reply()).not.toMatch(/learning/i)
  await world.set({ costLimitMonthlyUsd: 0.0001 })
  expect(await reply()).toContain('Raise costLimitMonthlyUsd')
})
