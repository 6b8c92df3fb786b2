import { existsSync, readdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { fakeKey } from '../../support/files.ts'
import { chores, createWorld, messy } from '../../support/world.ts'

const sent = (world) => JSON.stringify(world.calls)
const reports = async (world, sessionId) => (await world.ask('reports', { sessionId })).reports

describe('the gate', () => {
  const STOPS = {
    excluded: (world) => world.ask('exclusions', { add: [world.workspace()] }),
    forgotten: (world) => world.ask('forget', { workspace: world.workspace() }),
    'cut settings': async (world) => world.put('config.patch.json', ''),
  }
  const RUNS = { bootstrap: {}, 'analyze-batch': { sessionId: 's', turns: [1, 2, 3, 4, 5, 6] } }
  const cases = Object.keys(STOPS).flatMap((stop) => Object.keys(RUNS).map((run) => [stop, run]))

  test.each(cases)(
    '%s during the first call of a %s: no more is sent, and nothing is stored',
    async (stop, run) => {
      const world = createWorld()
      world.log('s', chores(6))
      world.respond = async () => {
        await STOPS[stop](world)
      }
      await world.try(run, RUNS[run])
      expect(world.calls).toHaveLength(1)
      expect(existsSync(join(world.root, 'reports/s'))).toBe(false)
      expect((await world.ask('usage')).lifetime.billedCalls).toBe(1)
    },
  )

  test.each(Object.keys(STOPS))('%s before a repair: the repair is not sent', async (stop) => {
    const world = createWorld()
    world.log('s', chores(1))
    world.respond = async () => (await STOPS[stop](world), { text: 'No JSON here.' })
    expect((await world.try('analyze', { sessionId: 's', turn: 1 })).ok).toBe(false)
    expect(world.calls).toHaveLength(1)
  })

  test('a pause holds back an automatic answer until the resume, and never a manual one', async () => {
    const world = createWorld()
    world.respond = async () => {
      await world.set({ paused: true })
    }
    await world.converse('s', { queueOnly: true }).say(messy('Add a footer'), messy('Add a header'))
    await world.drain()
    expect(await reports(world, 's')).toEqual({})
    await world.ask('analyze', { sessionId: 's', turn: 2 })

    world.respond = () => undefined
    await world.set({ paused: false })
    await world.drain()
    expect(Object.keys(await reports(world, 's'))).toEqual(['1', '2'])
  })

  test.each(['', '  \n', '\0\0\0\0'])(
    'settings cut to %j: nothing is sent, and doctor names the file',
    async (bytes) => {
      const world = createWorld()
      await world.ask('exclusions', { add: [world.workspace()] })
      world.put('config.patch.json', bytes)
      await world.converse('s').say(messy('Add zebrafish'), 'No, with pnpm')
      expect(await world.try('improve', { draft: 'add zebrafish' })).toMatchObject({
        code: 'damaged-settings',
      })
      expect(await world.try('exclusions', { add: ['/other'] })).toMatchObject({ code: 'damaged-settings' })
      expect(world.calls).toEqual([])
      expect(await world.try('doctor', { version: '1', node: '22', harness: null })).toMatchObject({
        code: 'damaged-settings',
        detail: join(world.root, 'config.patch.json'),
      })
    },
  )

  test('a damaged record of what was forgotten stops every call, and doctor names it', async () => {
    const world = createWorld()
    world.log('s', ['Add zebrafish'])
    await world.ask('forget', { sessionId: 's' })
    const [name] = readdirSync(join(world.root, 'forgotten'))
    world.put(`forgotten/${name}`, '{"conversations": [')
    await world.restart()
    const failure = { code: 'damaged-settings', detail: join(world.root, 'forgotten', name) }
    expect(await world.try('analyze', { sessionId: 's', turn: 1 })).toMatchObject(failure)
    expect(await world.try('doctor', { version: '1', node: '22', harness: null })).toMatchObject(failure)
    expect(world.calls).toEqual([])
  })
})

test('a review sends a rule file only if the user names it, masked and without its path', async () => {
  const world = createWorld()
  const [workspace, key] = [world.workspace(), fakeKey()]
  const file = join(workspace, 'AGENTS.md')
  writeFileSync(file, `- Feed the zebrafish with ${key}`)
  for (const text of ['Be brief.', 'Use pnpm.']) await world.add(text, workspace)
  world.respond = () => ({ args: { findings: [] } })
  await world.ask('directive-review', { workspace, files: [] })
  expect(sent(world)).toContain('Use pnpm.')
  expect(sent(world)).not.toContain('zebrafish')
  await world.ask('directive-review', { workspace, files: [file] })
  expect(sent(world)).toContain('zebrafish')
  for (const text of [key, world.folder]) expect(sent(world)).not.toContain(text)
})

describe('exclusions', () => {
  test('are added and removed one by one, however the folder is spelt', async () => {
    const world = createWorld({ row: { excludedWorkspaces: ['/from/yaml'] } })
    const [a, b] = [world.workspace('a'), world.workspace('b')]
    await Promise.all([a, b, `${a}/`].map((path) => world.ask('exclusions', { add: [path] })))
    expect((await world.ask('exclusions')).excludedWorkspaces).toEqual(['/from/yaml', a, b])
    expect(await world.ask('exclusions', { remove: [`${b}/../a`] })).toMatchObject({
      removed: [a],
      excludedWorkspaces: ['/from/yaml', b],
    })
    expect(await world.try('exclusions', { add: ['relative'] })).toMatchObject({ code: 'bad-request' })
  })

  test('a renamed folder is named, and its entries can be moved; its old conversations stay excluded', async () => {
    const world = createWorld()
    const [old, renamed] = [world.workspace('shop'), join(world.folder, 'store')]
    await world.add('Use pnpm.', world.workspace('shop/web'))
    await world.ask('exclusions', { add: [old] })
    world.log('s', ['Add zebrafish'], { cwd: old })
    renameSync(old, renamed)
    expect((await world.ask('state')).missingFolders).toEqual([
      { path: old, excluded: true, directives: 0 },
      { path: join(old, 'web'), excluded: false, directives: 1 },
    ])

    expect(await world.ask('move-workspace', { from: old, to: renamed })).toMatchObject({
      exclusions: 1,
      directives: 1,
      keptOld: true,
    })
    expect(await world.ask('state')).toMatchObject({
      missingFolders: [],
      config: { excludedWorkspaces: [old, renamed] },
      profile: { directives: [{ workspace: join(renamed, 'web') }] },
    })
    expect((await world.ask('bootstrap-preview')).eligible).toBe(0)
  })

  test('a renamed folder with only conversations can be moved, and is then forgotten by its new path', async () => {
    const world = createWorld()
    const [old, renamed] = [world.workspace('client'), join(world.folder, 'customer')]
    world.log('s1', ['Add zod'], { cwd: old })
    await world.ask('analyze', { sessionId: 's1', turn: 1 })
    renameSync(old, renamed)
    await world.ask('move-workspace', { from: old, to: renamed })
    expect((await world.ask('reports', { sessionId: 's1' })).reports).not.toEqual({})
    await world.ask('forget', { workspace: renamed })
    expect((await world.ask('reports', { sessionId: 's1' })).reports).toEqual({})
  })

  test('a mistyped folder is named at once, and moving it replaces it', async () => {
    const world = createWorld()
    const [typo, shop] = [join(world.folder, 'shpo'), world.workspace('shop')]
    expect((await world.ask('exclusions', { add: [typo] })).missing).toMatchObject([{ path: typo }])
    expect(await world.try('move-workspace', { from: typo, to: `${shop}p` })).toMatchObject({
      reason: 'no-folder',
    })
    await world.ask('move-workspace', { from: typo, to: shop })
    expect(await world.ask('exclusions')).toMatchObject({ excludedWorkspaces: [shop], missing: [] })
    expect(await world.try('move-workspace', { from: typo, to: shop })).toMatchObject({
      reason: 'nothing-to-move',
    })
  })
})
