import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { filesHolding, filesUnder } from '../../support/files.ts'
import { CALL_USD, createWorld, messy } from '../../support/world.ts'

const texts = async (world) => (await world.directives()).map(({ text }) => text)
const backUp = async (world) => (await world.ask('backup')).path
const lifetime = async (world) => (await world.ask('usage')).lifetime
const contents = (folder) => Object.fromEntries(filesUnder(folder).map((path) => [path, readFileSync(path)]))

async function seen(world) {
  const [stats, history] = [await world.ask('stats'), await world.ask('history')]
  return { directives: await world.directives(), stats, history }
}

async function usedWorld(options = {}) {
  const world = createWorld(options)
  await world.add('Use pnpm.')
  await world.converse('first').say(messy('Add a footer'))
  return world
}

test('a restore brings back the backup, and restoring the replaced copy undoes it', async () => {
  const world = await usedWorld()
  const [then, path] = [await seen(world), await backUp(world)]
  await world.add('Be brief.')
  await world.converse('second').say(messy('Add a header'))
  const now = await seen(world)
  expect(now.history.entries).toHaveLength(2)

  const restored = await world.ask('restore', { path })
  expect(restored).toMatchObject({ directives: 1, reports: 1, keptSettings: {} })
  expect(await seen(world)).toEqual(then)
  await world.ask('restore', { path: restored.replaced })
  expect(await seen(world)).toEqual(now)
  expect((await lifetime(world)).attempts).toBe(world.calls.length)

  const modes = [path, world.root].flatMap((folder) =>
    ['', ...readdirSync(folder, { recursive: true })].map(
      (name) => statSync(join(folder, name)).mode & 0o777,
    ),
  )
  expect(new Set(modes)).toEqual(new Set([0o600, 0o700]))
})

describe('a block in a rule file', () => {
  test('follows a restore if it is kept in sync', async () => {
    const world = await usedWorld()
    const file = join(world.workspace('a'), 'CLAUDE.md')
    await world.ask('agents-md', { file, sync: true })
    const [then, path] = [readFileSync(file, 'utf8'), await backUp(world)]
    await world.add('Be brief.')
    expect(readFileSync(file, 'utf8')).not.toBe(then)
    await world.ask('restore', { path })
    expect(readFileSync(file, 'utf8')).toBe(then)
  })

  test.each([true, false])('is never written with the options of the backup (sync: %s)', async (sync) => {
    const world = await usedWorld()
    const file = join(world.workspace('a'), 'CLAUDE.md')
    await world.ask('agents-md', { file, sync: true })
    await world.add('Be brief.')
    const path = await backUp(world)
    await world.ask('agents-md', { file, sync, workspaceOnly: true })
    // The backup is then purged, which changes its directives.
    await world.ask('forget', { directiveId: (await world.directives()).at(-1).id })
    const before = readFileSync(file, 'utf8')
    await world.ask('restore', { path })
    expect(readFileSync(file, 'utf8')).toBe(before)
  })
})

test('on another machine, the two ledgers add up', async () => {
  const [old, world] = [await usedWorld(), createWorld()]
  world.now += 60_000
  await world.ask('improve', { draft: 'fix it' })
  await world.ask('restore', { path: await backUp(old) })
  expect(await seen(world)).toMatchObject({ directives: await old.directives() })
  const calls = old.calls.length + world.calls.length
  expect(await lifetime(world)).toMatchObject({
    attempts: calls,
    usdKnown: expect.closeTo(calls * CALL_USD, 9),
  })
})

test.each(['tacit-1.0.0', 'tacit-0.x'])('a plain copy of a %s store restores whole', async (fixture) => {
  const [original, copy, world] = [createWorld({ fixture }), createWorld({ fixture }), createWorld()]
  const before = contents(copy.root)
  expect(await world.ask('restore', { path: copy.root })).toMatchObject({ createdAt: null })
  expect(await seen(world)).toEqual(await seen(original))
  expect(await lifetime(world)).toEqual(await lifetime(original))
  expect(contents(copy.root)).toEqual(before)
})

test('a store whose files are all damaged can be restored, and is paused until the user has looked', async () => {
  const world = await usedWorld()
  const [then, path] = [await seen(world), await backUp(world)]
  world.put('config.patch.json', '{"excludedWork')
  for (const file of filesUnder(world.root)) writeFileSync(file, 'not what it was '.repeat(99))
  expect(await world.ask('restore', { path })).toMatchObject({ pausedForReview: true })
  expect(await seen(world)).toEqual(then)
  expect((await lifetime(world)).attempts).toBe(world.calls.length)
  expect((await world.ask('state')).halted).toBe('paused')
})

test('a backup with a misspelt setting is restored, and the key is named', async () => {
  const [old, world] = [createWorld({ settings: { pause: true } }), createWorld()]
  await old.add('Be brief.')
  expect(await world.ask('restore', { path: await backUp(old) })).toMatchObject({ directives: 1 })
  expect(await world.try('improve', { draft: 'fix it' })).toMatchObject({ detail: 'pause' })
})

describe('a restore never undoes', () => {
  test('a forget', async () => {
    const world = await usedWorld()
    await world.converse('secret').say(messy('Add a zebrafish'))
    const path = await backUp(world)
    await world.ask('forget', { sessionId: 'secret' })
    expect(filesHolding(path, 'zebrafish')).not.toEqual([])
    await world.ask('restore', { path })
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
    expect((await world.ask('history')).entries).toHaveLength(1)
    expect((await world.try('analyze', { sessionId: 'secret', turn: 1 })).ok).toBe(false)
  })

  test('an exclusion, a pause or a lower limit, and says so', async () => {
    const world = createWorld()
    const [a, b] = [world.workspace('a'), world.workspace('b')]
    await world.set({
      excludedWorkspaces: [a],
      costLimitDailyUsd: 0,
      costLimitMonthlyUsd: 2,
      maxPatterns: 20,
    })
    const path = await backUp(world)
    await world.set({
      excludedWorkspaces: [b],
      paused: true,
      costLimitDailyUsd: 1,
      costLimitMonthlyUsd: 9,
      maxPatterns: 10,
    })
    const kept = { excludedWorkspaces: [a, b], paused: true, costLimitDailyUsd: 1 }
    expect((await world.ask('restore', { path })).keptSettings).toEqual(kept)
    expect((await world.ask('state')).config).toMatchObject({
      ...kept,
      costLimitMonthlyUsd: 2,
      maxPatterns: 20,
    })
  })

  test('a price of your own, which the limits count by', async () => {
    const world = createWorld()
    const rates = (output) => ({ cacheHit: 1, cacheMiss: 3, cacheWrite: 3.75, output })
    await world.set({ prices: { proxy: { a: rates(1), b: rates(2) } } })
    const path = await backUp(world)
    await world.set({ prices: { proxy: { a: rates(15) } } })
    await world.ask('restore', { path })
    expect((await world.ask('settings')).config.prices).toEqual({ proxy: { a: rates(15), b: rates(2) } })
  })

  test.each([
    ['listen', 'all', 'off'],
    ['listen', 'all', 'cued'],
    ['listen', 'cued', 'off'],
    ['model', 'deepseek-v4-pro', 'deepseek-v4-flash'],
    ['enrichPrompts', true, false],
    ['tagCalls', true, null],
    ['learnFromGood', true, false],
    ['steerAgent', true, false],
    ['armChecks', 'always', 'repeat'],
    ['reviewCandidates', false, true],
    ['maxPromptChars', 4000, 200],
    ['costWarnDailyUsd', 0, 3],
  ])('%s: of %s and %s the second stays, whichever the backup has', async (key, loose, strict) => {
    const world = createWorld()
    await world.set({ [key]: loose })
    const path = await backUp(world)
    const value = (await world.set({ [key]: strict })).config[key]
    const strictPath = await backUp(world)
    expect((await world.ask('restore', { path })).keptSettings).toEqual({ [key]: value })
    await world.set({ [key]: loose })
    await world.ask('restore', { path: strictPath })
    expect((await world.ask('state')).config[key]).toBe(value)
  })

  test('spending, under a limit or the daily cap', async () => {
    const world = createWorld({ settings: { costLimitDailyUsd: 0.02, autoDailyBudget: 1 } })
    const path = await backUp(world)
    await world.converse('first').say(messy('Add a footer'))
    while ((await world.try('improve', { draft: 'fix it' })).ok);
    const calls = world.calls.length
    await world.ask('restore', { path })
    expect(await world.try('improve', { draft: 'fix it' })).toMatchObject({ code: 'budget-exceeded' })
    expect((await world.ask('state')).auto).toEqual({ today: 1, budget: 1 })
    expect([world.calls.length, (await lifetime(world)).attempts]).toEqual([calls, calls])
  })

  test('a call in flight, or what a running conversation was told', async () => {
    const world = await usedWorld()
    const path = await backUp(world)
    await world.add('Be brief.')
    const talk = world.converse('running')
    const steering = talk.steering()
    await world.add('Write tests.')
    expect((await talk.step()).note).toContain('Write tests.')
    world.respond = async () => {
      await world.ask('restore', { path })
    }
    await world.ask('improve', { draft: 'fix it' })
    await world.restart()
    expect(await texts(world)).toEqual(['Use pnpm.'])
    expect(await lifetime(world)).toMatchObject({ attempts: world.calls.length, failedCalls: 0 })
    // The two rules that the restore took away leave it as any others would.
    expect(await talk.step()).toMatchObject({
      steering: steering.replace('- Be brief.\n', ''),
      note: expect.stringMatching(/no longer hold:\n- Write tests\.$/),
    })
  })
})

test.each([
  ['backup-changed', (path) => writeFileSync(join(path, 'profile.json'), '{}')],
  ['backup-changed', (path) => rmSync(join(path, 'reports'), { recursive: true })],
  ['backup-damaged', (path) => writeFileSync(join(path, 'backup.json'), '')],
  ['no-backup', (path) => rmSync(path, { recursive: true })],
  ...['tacit.db', 'profile.json', 'config.patch.json'].map((name) => [
    'backup-damaged',
    (path) => {
      rmSync(join(path, 'backup.json'))
      writeFileSync(join(path, name), '{"cut short'.repeat(99))
    },
  ]),
])('an unusable backup changes nothing: %s, case %#', async (reason, spoil) => {
  const world = await usedWorld()
  const path = await backUp(world)
  await world.add('Be brief.')
  spoil(path)
  const before = contents(world.root)
  expect(await world.try('restore', { path })).toMatchObject({ code: 'bad-backup', reason })
  expect(contents(world.root)).toEqual(before)
})

test('nothing is replaced if the replaced state cannot be kept', async () => {
  const world = await usedWorld()
  const { path } = await world.ask('backup', { path: join(world.folder, 'copy') })
  await world.add('Be brief.')
  writeFileSync(join(world.home, 'backups'), '')
  expect((await world.try('restore', { path })).ok).toBe(false)
  expect(await texts(world)).toHaveLength(2)
})

test('a backup overwrites nothing, and stays out of the store', async () => {
  const world = createWorld()
  expect(await world.try('backup')).toMatchObject({ reason: 'no-store' })
  await world.add('Use pnpm.')
  const to = (path) => world.try('backup', { path })
  const empty = join(world.folder, 'empty')
  mkdirSync(empty)
  expect(await to(empty)).toMatchObject({ path: empty })
  expect(await to(empty)).toMatchObject({ reason: 'backup-exists' })
  expect(dirname((await to(world.folder)).path)).toBe(world.folder)
  expect(await to(join(world.root, 'copy'))).toMatchObject({ reason: 'backup-in-store' })
  expect(await world.try('restore', { path: world.root })).toMatchObject({ reason: 'backup-in-store' })

  const other = createWorld()
  cpSync(empty, other.root, { recursive: true })
  expect(await texts(other)).toEqual(['Use pnpm.'])
})
