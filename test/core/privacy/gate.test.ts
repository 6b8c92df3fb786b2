import { cpSync, existsSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describe, expect, test } from 'vitest'
import { keepHouse } from '../../../src/core/review/housekeeping.ts'
import { fakeKey, filesHolding } from '../../support/files.ts'
import { chores, createWorld, messy } from '../../support/world.ts'

const HOUR = 3_600_000
const sent = (world, from = 0) => JSON.stringify(world.calls.slice(from))
const reports = async (world, sessionId) => (await world.ask('reports', { sessionId })).reports
const fork = (world, id, parent, { turns }, rest = {}) =>
  world.converse(id, { parent, turns, inherited: turns.length, ...rest })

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
      world.respond = async () => void (await STOPS[stop](world))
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
    world.respond = async () => void (await world.set({ paused: true }))
    await world.converse('s').say(messy('Add a footer'), messy('Add a header'))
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

describe('forgetting', () => {
  test.each([true, false])(
    "a fork takes its correction out of the parent's report (analysed: %s)",
    async (done) => {
      const world = createWorld({ settings: { directiveEvery: 1 } })
      const parent = await world.converse('parent').say('Add lodash')
      await fork(world, 'fork', 'parent', parent, { queueOnly: !done }).say('No, use pnpm for zebrafish')
      expect(filesHolding(world.root, 'zebrafish')).not.toEqual([])

      const { directives } = await world.ask('forget', { sessionId: 'fork' })
      const before = world.calls.length
      await world.drain()
      await world.ask('analyze', { sessionId: 'parent', turn: 1, force: true })
      await world.converse('other').say(messy('Add a footer'), 'No, run the tests')
      expect(filesHolding(world.root, 'zebrafish')).toEqual([])
      expect(sent(world, before)).not.toContain('zebrafish')
      expect(directives.kept).toHaveLength(Number(done))
      for (const { id } of directives.kept)
        expect((await world.ask('directive-why', { id })).why.quotes).toEqual([])
    },
  )

  test("a parent's turns are not sent from its forks, however deep or late they were made", async () => {
    const world = createWorld()
    const parent = await world.converse('parent').say('Add zebrafish')
    await world.ask('forget', { sessionId: 'parent' })
    await fork(world, 'child', 'parent', parent).say()
    await fork(world, 'grandchild', 'child', parent).say(messy('Add a footer'))
    await world.ask('improve', { sessionId: 'grandchild', draft: 'and a header' })
    expect(world.calls).toHaveLength(2)
    expect(sent(world)).not.toContain('zebrafish')
  })

  test('Improve sends no forgotten turn, the conversation says so, and later turns count again', async () => {
    const world = createWorld()
    const talk = await world.converse('s').say('Add zebrafish', 'No, zebrafish with pnpm')
    await world.ask('forget', { sessionId: 's' })
    const before = world.calls.length
    await world.ask('improve', { sessionId: 's', draft: 'add a footer' })
    expect(await world.ask('conversation', { sessionId: 's' })).toMatchObject({
      forgottenThrough: 2,
      journal: [],
    })
    expect(await world.try('mark', { sessionId: 's', corrected: true })).toMatchObject({ code: 'forgotten' })
    expect(await world.try('analyze', { sessionId: 's', turn: 1 })).toMatchObject({ code: 'forgotten' })

    await talk.say(messy('Add a footer'))
    expect(Object.keys(await reports(world, 's'))).toEqual(['3'])
    expect(sent(world, before)).not.toContain('zebrafish')
  })

  test.each([
    ['sessionId', -HOUR],
    ['workspace', -HOUR],
    ['workspace', 9000 * HOUR],
  ])('by %s holds with the clock off by %d ms, a damaged profile and no database', async (by, skew) => {
    const world = createWorld()
    const talk = await world.converse('s').say('Add zebrafish', 'No, zebrafish with pnpm')
    world.put('profile.json', `${JSON.stringify(world.json('profile.json'))},`)
    world.put('profile.json.tmp-1-1', 'zebrafish')
    world.put('reports/s/1.json.damaged-1', 'zebrafish')
    await world.ask('state')
    expect(filesHolding(world.root, 'zebrafish').join()).toContain('profile.json.damaged-')

    world.now += skew
    await world.ask('forget', { [by]: by === 'sessionId' ? 's' : world.workspace() })
    world.now -= skew
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])

    await world.restart()
    renameSync(join(world.root, 'tacit.db'), join(world.folder, 'tacit.db'))
    expect(await world.ask('scan')).toMatchObject({ turns: 0 })
    expect((await world.ask('bootstrap-preview')).eligible).toBe(0)
    await talk.say(messy('Add a footer'))
    expect(Object.keys(await reports(world, 's'))).toEqual(['3'])
  })

  test('holds when an older copy of the store is put back by hand', async () => {
    const world = createWorld()
    const { turns } = await world.converse('s').say('Add zebrafish', 'No, zebrafish with pnpm')
    await world.converse('s', { turns, queueOnly: true }).say('Add a footer')
    await world.ask('mark', { sessionId: 's', corrected: true, note: 'Bad zebrafish' })
    cpSync(world.root, join(world.folder, 'copy'), { recursive: true })
    await world.ask('forget', { sessionId: 's' })
    await world.restart()
    cpSync(join(world.folder, 'copy'), world.root, { recursive: true })

    const before = world.calls.length
    expect((await world.ask('history')).entries).toEqual([])
    await world.drain()
    await world.ask('improve', { draft: 'add a footer' })
    expect(sent(world, before)).not.toContain('zebrafish')
    await keepHouse(world.tacit)
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
  })

  test("leaves nothing in the unused space of the database's pages", async () => {
    const world = createWorld()
    await world.converse('s').say('Describe the parser')
    // SQLite leaves such a copy when it moves a row, which is hard to bring about on purpose.
    const database = new DatabaseSync(join(world.root, 'tacit.db'))
    database.exec(
      `PRAGMA secure_delete = OFF; INSERT INTO inbox VALUES (1, 1, 'a zebrafish'); DELETE FROM inbox WHERE id = 1`,
    )
    database.close()
    expect(filesHolding(world.root, 'zebrafish')).toHaveLength(1)
    await world.ask('forget', { sessionId: 's' })
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
  })

  test("release 1.0.0's record is kept, and outlives the database", async () => {
    const world = createWorld()
    world.log('s', ['Add zebrafish'])
    await world.tacit.store.write((tx) =>
      tx.run(`INSERT INTO forgotten VALUES ('session', 's', ?)`, world.now),
    )
    await keepHouse(world.tacit)
    await world.restart()
    rmSync(join(world.root, 'tacit.db'))
    expect(await world.try('analyze', { sessionId: 's', turn: 1 })).toMatchObject({ code: 'forgotten' })
  })

  test("a provider's error is stored without what it quotes, and an earlier release's goes", async () => {
    const world = createWorld()
    world.respond = (call) => ({ code: 'INVALID_REQUEST', text: `Refused: ${call.input.prompt}` })
    await world.converse('s').say(messy('Add zebrafish'))
    expect(filesHolding(world.root, 'Refused: Add …').join()).toContain('problems.log')
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
    world.tacit.store.problems.record('call-failed', 'Refused: Add zebrafish')
    await world.ask('forget', { sessionId: 's' })
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
    expect(JSON.stringify(await world.ask('state'))).not.toContain('zebrafish')
  })

  test.each(['forget', 'exclusions'])(
    'after %s, reasons against its rewrites and their style rules are not sent',
    async (how) => {
      const world = createWorld()
      world.log('s', chores(1))
      world.respond = ({ kind, input }) =>
        kind === 'record_style_rules' ? { args: { rules: input.reasons } } : undefined
      for (const n of [1, 2, 3]) {
        const { rewriteId } = await world.ask('improve', { sessionId: 's', draft: 'add a footer' })
        await world.ask('feedback', { rewriteId, verdict: 'down', reason: `Leave out zebrafish ${n}` })
      }
      await world.drain()
      expect(world.json('profile.json').styleRules).toHaveLength(3)

      await world.ask(how, how === 'forget' ? { sessionId: 's' } : { add: [world.workspace()] })
      const before = world.calls.length
      await world.ask('improve', { draft: 'add a header', workspace: world.workspace('other') })
      expect(sent(world, before)).not.toContain('zebrafish')
      expect(filesHolding(world.root, 'zebrafish').length > 0).toBe(how !== 'forget')
    },
  )
})

describe('what forgetting does to directives', () => {
  const RULE = 'From now on, always feed the zebrafish first.'

  test('one that was heard only there goes, with its history and its place in open conversations', async () => {
    const world = createWorld({ listening: true })
    await world.add('Be brief.')
    await world.converse('s').say(RULE)
    const open = await world.converse('open').say('Describe the parser')
    expect(open.steering()).toContain('zebrafish')
    await world.converse('s2', { queueOnly: true }).say('Never wake the zebrafish.')

    const target = { workspace: world.workspace() }
    const { directives } = await world.ask('forget-preview', target)
    expect(directives.deleted).toMatchObject([{ text: expect.stringContaining('zebrafish') }])
    expect((await world.ask('forget', target)).directives).toEqual(directives)
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
    expect(open.steering()).toContain('Be brief.')
    expect(open.steering()).not.toContain('zebrafish')
  })

  test('one that was also said elsewhere stays, in the words that were said there', async () => {
    const world = createWorld({ listening: true })
    await world.converse('s').say(RULE)
    const [{ id }] = await world.directives()
    const text = 'Always feed the fish first.'
    world.respond = ({ kind, input }) =>
      kind === 'record_teachings'
        ? {
            args: {
              teachings: [{ ref: input.messages[0].ref, quote: text, text, lasting: true, sameAs: id }],
            },
          }
        : undefined
    await world.converse('other').say(text)

    await world.ask('forget', { sessionId: 's' })
    expect(await world.directives()).toMatchObject([{ id, text }])
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
  })

  test.each([false, true])(
    'a distilled one is named, and goes only if asked (%s)',
    async (withDirectives) => {
      const world = createWorld({ settings: { directiveEvery: 1 } })
      await world.converse('s').say('Add lodash', 'No, use pnpm')
      const [{ id, text }] = await world.directives()
      const { directives } = await world.ask('forget', { sessionId: 's', withDirectives })
      expect(directives[withDirectives ? 'deleted' : 'kept']).toEqual([{ id, text }])
      expect(filesHolding(world.root, text).length > 0).toBe(!withDirectives)
    },
  )

  test('one that the user has rewritten stays, without its first wording', async () => {
    const world = createWorld({ listening: true })
    await world.converse('s').say(RULE)
    const [{ id }] = await world.directives()
    await world.ask('directives', { action: 'edit', id, text: 'Feed the fish.' })
    await world.ask('forget', { sessionId: 's' })
    expect(await world.directives()).toMatchObject([{ id, text: 'Feed the fish.' }])
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
  })

  test('any one can be deleted for good, even after it was removed', async () => {
    const world = createWorld()
    const { id } = await world.add('Feed the zebrafish.')
    await world.converse('s').say('Describe the parser')
    await world.ask('directives', { action: 'remove', id })
    await world.ask('forget', { directiveId: id })
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
    expect(await world.try('forget', { directiveId: 'typo' })).toMatchObject({ code: 'unknown-directive' })
  })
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
