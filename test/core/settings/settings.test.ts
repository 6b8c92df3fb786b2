import { expect, test } from 'vitest'
import { createWorld } from '../../support/world.ts'

test('the patch wins over the YAML row, which wins over the defaults; bad values are clamped or dropped, and reported', async () => {
  const row = { autoDailyBudget: 5, directiveEvery: 9, model: 'gpt', maxPatterns: 900, colour: 'red' }
  const world = createWorld({ row, settings: { autoDailyBudget: '7', steerAgent: 'maybe' } })
  const { config, sources, issues } = await world.ask('settings')
  expect(config).toMatchObject({
    autoDailyBudget: 7,
    directiveEvery: 9,
    model: 'deepseek-v4-flash',
    maxPatterns: 50,
    steerAgent: true,
  })
  expect(sources).toMatchObject({ autoDailyBudget: 'patch', directiveEvery: 'yaml', model: 'default' })
  expect(issues.map(({ key, problem }) => `${key} ${problem}`)).toEqual([
    'model invalid',
    'maxPatterns clamped',
    'colour unknown',
    'steerAgent invalid',
  ])

  world.put('config.patch.json', '// mine\n{ "autoDailyBudget": 8, }')
  expect((await world.ask('state')).config.autoDailyBudget).toBe(8)
  expect((await world.set({ autoDailyBudget: null })).config.autoDailyBudget).toBe(5)
})

test('the route clamps as Tacit 0.x did; a strict change is refused by name and changes nothing', async () => {
  const world = createWorld()
  expect(
    (await world.ask('config', { patch: { autoMinSteps: 9999, colour: 'red' } })).config.autoMinSteps,
  ).toBe(500)
  expect(await world.try('config', { patch: { model: 'gpt' } })).toMatchObject({
    code: 'bad-request',
    detail: 'model',
    config: { autoMinSteps: 500 },
  })
  expect(await world.try('config', { strict: true, patch: { paused: true, autoMinSteps: 0 } })).toMatchObject(
    { detail: 'autoMinSteps', expected: '1–500' },
  )
  expect(world.json('config.patch.json')).toEqual({ autoMinSteps: 500 })
})

test.each([
  '{"excludedWorkspaces": ["/secret"',
  '{"excludedWorkspaces": ["secret"]}',
  '{"excludedWorkspaces": "/a, /b"}',
  '{"exclude_workspaces": ["/a"]}',
  '{"excludedWorkspaces": ["/*/secret"]}',
])('nothing is sent while the exclusions cannot be read: %s', async (patch) => {
  const world = createWorld({ settings: patch })
  expect(await world.try('improve', { draft: 'fix it' })).toMatchObject({ code: 'damaged-settings' })
  expect((await world.ask('state')).halted).toBe('damaged-settings')
  expect(world.calls).toEqual([])
})

test('changing one setting does not replace a patch that cannot be read, with its exclusions and limits', async () => {
  const torn = '{"excludedWorkspaces": ["/secret"] "costLimitDailyUsd": 0.1}'
  const world = createWorld({ settings: torn })
  expect(await world.try('config', { patch: { paused: false } })).toMatchObject({ code: 'damaged-settings' })
  expect((await world.ask('state')).halted).toBe('damaged-settings')
})

test('a folder given with a trailing * is excluded, and so is a stored example of unknown origin', async () => {
  const world = createWorld({ fixture: 'tacit-0.x' })
  await world.set({ excludedWorkspaces: [`${world.folder}/*`] })
  expect(await world.try('improve', { draft: 'fix it', workspace: world.workspace() })).toMatchObject({
    code: 'excluded-workspace',
  })
  await world.ask('improve', { draft: 'fix it' })
  expect(world.calls[0].input.patterns).toEqual([{ kind: 'wrong-scope', example: '' }])
})

test('no trial starts while the settings, which may ask for approval, cannot be read', async () => {
  const world = createWorld({ settings: '{"reviewCandidates": true "paused": false}' })
  world.put('profile.json', { directives: [{ id: 'a', text: 'One.', status: 'queued' }] })
  await world.add('Two.')
  expect((await world.ask('steering')).steering.text).not.toContain('One.')
})

test('a negative limit does not switch the limit off', async () => {
  expect(
    (await createWorld({ settings: { costLimitDailyUsd: -1 } }).ask('settings')).config.costLimitDailyUsd,
  ).toBe(1)
})

test.each([
  ['0,5', 0.5],
  ['0,005', 0.005],
  ['$2', 2],
  ['０．５', 0.5],
  ['1,500', undefined],
  ['1,5,0', undefined],
  ['', undefined],
])('a limit typed as %j is %s', async (typed, usd) => {
  const answer = await createWorld().try('config', { patch: { costLimitDailyUsd: typed }, strict: true })
  expect(answer).toMatchObject({ ok: usd !== undefined, config: { costLimitDailyUsd: usd ?? 1 } })
})

test.each([
  [{ listen: false }, 'listen'],
  [{ listen: 'none' }, 'listen'],
  [{ pause: true }, 'pause'],
  [{ Paused: true }, 'Paused'],
  [{ listening: 'off' }, 'listening'],
  [{ lisen: 'off' }, 'lisen'],
  [{ auto_analyse: false }, 'auto_analyse'],
  [{ costLimitDaily: 0.1 }, 'costLimitDaily'],
  [{ autoDailyBudget: 'none' }, 'autoDailyBudget'],
  [{ excludeFolders: ['/a'] }, 'excludeFolders'],
  [{ enabled: false }, 'enabled'],
  [{ dailyLimit: 0.1 }, 'dailyLimit'],
  [{ ignoreWorkspaces: ['/a'] }, 'ignoreWorkspaces'],
  [{ config: { listen: 'off' } }, 'config'],
])('%j sends nothing and is named, in the patch or in the YAML row', async (settings, key) => {
  for (const world of [createWorld({ settings }), createWorld({ row: settings })]) {
    await world.converse('s').say('From now on, always use pnpm.')
    expect(await world.try('improve', { draft: 'fix it' })).toMatchObject({
      code: 'damaged-settings',
      detail: key,
    })
    expect(world.calls).toEqual([])
  }
})

test('an unknown key that is near no guard stops nothing, and a bad one can be taken out', async () => {
  const world = createWorld({ settings: { colour: 'red', maxPattern: 3, $schema: 'x', pause: true } })
  await world.set({ pause: null })
  expect((await world.try('improve', { draft: 'fix it' })).ok).toBe(true)
})
