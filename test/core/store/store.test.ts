import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { filesHolding, fakeKey, filesUnder } from '../../support/files.ts'
import { createWorld, stored } from '../../support/world.ts'
import { NO_FILE_MODES } from '../../support/platform.ts'

const copiesOf = (world, name) =>
  readdirSync(world.root)
    .filter((entry) => entry.startsWith(`${name}.damaged-`))
    .map((entry) => readFileSync(join(world.root, entry), 'utf8'))

describe('what Tacit 0.x wrote', () => {
  test('the newest format opens whole, and a change leaves the rest as it was', async () => {
    const world = createWorld({ fixture: 'tacit-0.x' })
    const before = world.json('profile.json')
    // The one addition: the reason for a retirement, read into fields.
    const retired = before.directives.find(({ status }) => status === 'retired')
    retired.retirement = { by: 'trial', measure: 'corrections', from: 0.1, to: 0.4 }
    const state = await world.ask('state')
    expect(state.profile).toEqual(before)
    expect(state.config).toMatchObject({
      autoDailyBudget: 20,
      model: 'deepseek-v4-pro',
      costHistoryDays: 365,
    })
    const { id } = await world.add('Be brief.')
    const after = world.json('profile.json')
    const apartFromOrder = ({ directives, ...rest }) => ({
      ...rest,
      updatedAt: 0,
      directives: new Set(directives.filter((directive) => directive.id !== id)),
    })
    expect(apartFromOrder(after)).toEqual(apartFromOrder(before))
    expect(readFileSync(join(world.root, 'profile.json'), 'utf8')).toBe(JSON.stringify(after, null, 2))
  })

  test('the earliest opens from the legacy folder, repaired', async () => {
    const world = createWorld({ fixture: 'tacit-0.x-early' })
    renameSync(world.root, join(world.home, 'storages/prompt-coach'))
    await world.restart()
    const { profile, problems } = await world.ask('state')
    expect(readdirSync(join(world.home, 'storages'))).toEqual(['tacit'])
    expect(problems).toEqual([])
    expect(profile.patterns[0]).toMatchObject({
      kind: 'missing-context',
      count: 4,
      applied: 0,
      lastExample: 'The failing endpoint is not named.',
    })
    expect(profile.directives[0]).toMatchObject({
      status: 'active',
      version: 1,
      updatedAt: profile.directives[0].createdAt,
      evidence: [],
    })
    expect(profile.directives[1].trial).toMatchObject({
      baselineMessyRate: 0.25,
      baselineCorrectionRate: -1,
      corrected: 0,
    })
    expect(profile.directives.filter(({ status }) => status === 'candidate')).toHaveLength(1)
    expect((await world.ask('history')).entries).toMatchObject([
      { trigger: 'manual', promptExcerpt: '', cwd: '' },
    ])
    await world.add('Be brief.')
    expect(world.json('profile.json').goodExamples).toHaveLength(1)
  })

  test('a secret that an early release stored is not sent', async () => {
    const [world, key] = [createWorld({ settings: { directiveEvery: 1 } }), fakeKey()]
    world.put('profile.json', {
      patterns: [{ kind: 'x', count: 2, lastExample: key }],
      directives: [stored('a', `Use ${key}`)],
    })
    world.put('reports/old/1.json', { turn: 1, time: 1, promptExcerpt: key, followUp: key })
    const talk = await world.converse('s').say('Add lodash', 'No, use pnpm')
    expect(world.callsOf('directives')).toHaveLength(1)
    expect(JSON.stringify(world.calls) + talk.steering()).not.toContain(key)
  })
})

describe('a file that is not as it should be', () => {
  test('one bad field costs only that field, the bytes are set aside, and the user is told', async () => {
    const world = createWorld()
    const bytes = JSON.stringify({
      analyzedCount: 'many',
      directives: [stored('a', 'One.', { enabled: 'yes' }), { id: 'no text' }, stored('b', 'Two.')],
    })
    world.put('profile.json', bytes)
    await world.add('Three.')
    expect((await world.directives()).map(({ text }) => text)).toEqual(['Three.', 'One.', 'Two.'])
    expect((await world.ask('steering')).steering.text).not.toContain('One.')
    expect(copiesOf(world, 'profile.json')).toEqual([bytes])
    expect((await world.ask('state')).problems).toMatchObject([{ code: 'damaged-file' }])
  })

  test('a torn file is set aside each time, and the others still open', async () => {
    const world = createWorld({ fixture: 'tacit-0.x' })
    for (const torn of ['{"directives": [{"id', '{"patterns": [']) {
      world.put('profile.json', torn)
      await world.add('Be brief.')
    }
    expect(copiesOf(world, 'profile.json').toSorted()).toEqual(['{"directives": [{"id', '{"patterns": ['])
    expect((await world.ask('history')).entries).toHaveLength(5)
  })

  test.each([
    ['Notepad', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['PowerShell', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('one saved by %s reads like a clean one', async (_, save) => {
    const [clean, world] = [createWorld({ fixture: 'tacit-0.x' }), createWorld({ fixture: 'tacit-0.x' })]
    for (const path of filesUnder(world.root))
      world.put(path.slice(world.root.length), save(readFileSync(path, 'utf8')))
    for (const name of ['state', 'history', 'usage'])
      expect(await world.ask(name)).toEqual(await clean.ask(name))
  })

  test("a newer Tacit's fields survive, and its newer format is refused by name", async () => {
    const world = createWorld({ settings: { laterSetting: 1 } })
    world.put('profile.json', { later: [1], directives: [stored('a', 'One.', { mood: 'calm' })] })
    await world.add('Two.')
    await world.set({ paused: false })
    expect(world.json('profile.json')).toMatchObject({ later: [1], directives: [{}, { mood: 'calm' }] })
    expect(world.json('config.patch.json').laterSetting).toBe(1)

    world.put('usage/summary.json', { version: 2 })
    for (const name of ['usage', 'improve']) {
      expect(await world.try(name, { draft: 'fix it' })).toMatchObject({
        code: 'newer-format',
        detail: expect.stringContaining('summary.json has format version 2'),
      })
    }
    expect([world.calls, world.json('usage/summary.json')]).toEqual([[], { version: 2 }])

    await world.restart()
    const database = new DatabaseSync(join(world.root, 'tacit.db'))
    database.exec('PRAGMA user_version = 99')
    database.close()
    expect(await world.try('directives', { action: 'add', text: 'Three.' })).toMatchObject({
      code: 'newer-format',
    })
  })
})

test.skipIf(NO_FILE_MODES)("files are the user's alone, and reading creates none", async () => {
  const world = createWorld()
  for (const name of ['state', 'usage', 'history', 'stats', 'weekly', 'bootstrap-preview', 'scan'])
    await world.ask(name)
  expect(existsSync(world.root)).toBe(false)
  await world.converse('s').say('Add lodash', 'No, use pnpm')
  const modes = readdirSync(world.root, { recursive: true }).map((name) => statSync(join(world.root, name)))
  expect(
    new Set(
      [statSync(world.root), ...modes].map((stat) => `${stat.isFile()} ${(stat.mode & 0o777).toString(8)}`),
    ),
  ).toEqual(new Set(['true 600', 'false 700']))
})

test('an edit in place that keeps the size is seen, in a new file and in an old one', async () => {
  const world = createWorld({ settings: { autoDailyBudget: 1 } })
  const budget = async () => (await world.ask('state')).config.autoDailyBudget
  expect(await budget()).toBe(1)
  world.put('config.patch.json', { autoDailyBudget: 2 })
  expect(await budget()).toBe(2)

  vi.setSystemTime(Date.now() + 60_000)
  onTestFinished(() => void vi.useRealTimers())
  expect(await budget()).toBe(2)
  const path = join(world.root, 'config.patch.json')
  const { ctimeMs } = statSync(path)
  // The real clock has not moved on, so the file's time may need more than one write to change.
  while (statSync(path).ctimeMs === ctimeMs) world.put('config.patch.json', { autoDailyBudget: 3 })
  expect(await budget()).toBe(3)
})

test('the journal holds no text', async () => {
  const world = createWorld()
  await world
    .converse('s')
    .say({ prompt: 'Add zebrafish', answer: 'Added zebrafish.' }, 'No, wrong zebrafish')
  await world.ask('scan')
  expect(filesHolding(join(world.root, 'reports'), 'zebrafish')).toHaveLength(1)
  await world.restart()
  expect(readFileSync(join(world.root, 'tacit.db'), 'utf8')).not.toContain('zebrafish')
})

test('a store deleted while it is open starts afresh', async () => {
  const world = createWorld()
  await world.add('One.')
  rmSync(world.root, { recursive: true })
  await world.converse('s').say('Add lodash', 'No, use pnpm')
  await world.restart()
  expect((await world.ask('conversation', { sessionId: 's' })).journal).toHaveLength(2)
  expect(await world.directives()).toEqual([])
})

test('a file that cannot be read is an error, never an empty one to be overwritten', async () => {
  const world = createWorld()
  mkdirSync(join(world.root, 'profile.json'), { recursive: true })
  expect((await world.try('directives', { action: 'add', text: 'One.' })).ok).toBe(false)
  expect(world.converse('s').steering()).toBe('')
})
