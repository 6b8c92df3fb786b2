import { cpSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describe, expect, test } from 'vitest'
import { keepHouse } from '../../../src/core/upkeep/housekeeping.ts'
import { filesHolding } from '../../support/files.ts'
import { chores, analysingWorld, createWorld, messy } from '../../support/world.ts'

const HOUR = 3_600_000
const sent = (world, from = 0) => JSON.stringify(world.calls.slice(from))
const reports = async (world, sessionId) => (await world.ask('reports', { sessionId })).reports
const fork = (world, id, parent, { turns }, rest = {}) =>
  world.converse(id, { parent, turns, inherited: turns.length, ...rest })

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
      expect(directives.deleted).toHaveLength(Number(done))
    },
  )

  test("a parent's turns are not sent from its forks, however deep or late they were made", async () => {
    const world = createWorld()
    const parent = await world.converse('parent').say('Add zebrafish')
    await world.ask('forget', { sessionId: 'parent' })
    world.calls.length = 0
    await fork(world, 'child', 'parent', parent).say()
    await fork(world, 'grandchild', 'child', parent).say(messy('Add a footer'))
    await world.ask('improve', { sessionId: 'grandchild', draft: 'and a header' })
    expect(world.calls).toHaveLength(3)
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
    const world = analysingWorld()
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
      await world.converse('s').say(...chores(1))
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
