import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describe, expect, test } from 'vitest'
import { queuedJobs } from '../../../src/core/records/queue.ts'
import { MIGRATIONS } from '../../../src/core/store/migrations.ts'
import { readJson } from '../../support/files.ts'
import { createWorld } from '../../support/world.ts'

/** What release 1.0.0 itself answered on the store that it wrote. */
const ANSWERS = readJson(join(import.meta.dirname, '../../fixtures/tacit-1.0.0-answers.json'))

const open = () => createWorld({ fixture: 'tacit-1.0.0', now: Date.parse('2026-12-23T12:10:00Z') })

function inDatabase(world, look) {
  const database = new DatabaseSync(join(world.root, 'tacit.db'))
  try {
    return look(database)
  } finally {
    database.close()
  }
}

const versionOf = (world) =>
  inDatabase(world, (database) => database.prepare('PRAGMA user_version').get().user_version)

async function expectWhole(world) {
  for (const name of ['stats', 'history', 'directive-list', 'directive-export'])
    expect(await world.ask(name)).toMatchObject(ANSWERS[name])
  expect((await world.ask('usage')).lifetime).toMatchObject(ANSWERS.lifetime)
  expect((await world.ask('state')).queued.jobs).toBe(1)
  expect(await world.ask('forget', { sessionId: 'gone' })).toMatchObject({ removed: { turns: 0 } })
}

describe('a store written by release 1.0.0', () => {
  test('opens whole when the first thing done is a read', async () => {
    const world = open()
    expect(versionOf(world)).toBe(1)
    await expectWhole(world)
    expect(versionOf(world)).toBe(MIGRATIONS.length)
  })

  test('opens whole after a write', async () => {
    const world = open()
    await world.set({ maxPatterns: 20 })
    await world.restart()
    await expectWhole(world)
  })

  test('gives a resumed conversation its frozen steering, and keeps it', async () => {
    const world = open()
    const resumed = world.converse('first', { cwd: '/code/shop' })
    expect(resumed.steering()).toBe(ANSWERS.frozen)
    await world.restart()
    expect(resumed.steering()).toBe(ANSWERS.frozen)
    expect(world.converse('new', { cwd: '/code/shop' }).steering()).toContain('Prefer named exports.')
    expect(ANSWERS.frozen).not.toContain('Prefer named exports.')
  })

  test('is named as busy, never empty, while another process keeps it from being migrated', async () => {
    const world = open()
    const holder = new DatabaseSync(join(world.root, 'tacit.db'))
    holder.exec('BEGIN IMMEDIATE')
    expect(await world.try('stats')).toMatchObject({ ok: false, code: 'store-busy' })
    world.converse('first', { cwd: '/code/shop' }).steering()
    holder.close()
    await world.restart()
    await expectWhole(world)
    expect(world.converse('first', { cwd: '/code/shop' }).steering()).toBe(ANSWERS.frozen)
  })
})

describe('a store written by release 1.1.0', () => {
  const OLD = readJson(join(import.meta.dirname, '../../fixtures/tacit-1.1.0-answers.json'))
  const openOld = () => createWorld({ fixture: 'tacit-1.1.0', now: OLD.now })

  test('still knows how much money a waiting job needs', () => {
    const world = openOld()
    inDatabase(world, (database) =>
      database.exec(`DELETE FROM queue;
        INSERT INTO queue VALUES (8, 'auto', 's', 1, '', '', '', '', 0, 0, 0), (9, 'auto', 's', 2, '', '', '', '', 0, 0, 0);
        INSERT OR REPLACE INTO marks VALUES ('heldJobs', '[[9,0.5]]')`),
    )
    expect(queuedJobs(world.tacit).map(({ neededUsd }) => neededUsd)).toEqual([null, 0.5])
  })

  test.each(['before', 'after'])('opens whole %s a write', async (when) => {
    const world = openOld()
    expect(versionOf(world)).toBe(2)
    if (when === 'after') {
      await world.set({ maxPatterns: 20 })
      await world.restart()
    }
    for (const name of ['directive-list', 'directive-export', 'directive-history', 'history', 'stats'])
      expect(await world.ask(name)).toMatchObject(OLD[name])
    const { items } = await world.ask('inbox')
    for (const { id, text, tellings } of OLD.inbox.items)
      expect(items.find((item) => item.id === id)).toMatchObject({ text, tellings })
    expect((await world.ask('usage')).lifetime).toMatchObject(OLD.lifetime)
    expect((await world.ask('state')).queued).toMatchObject(OLD.queued)
    expect((await world.ask('directive-why', { id: OLD.why.id })).why).toMatchObject(OLD.why)
    expect((await world.ask('directive-check', { id: OLD.why.id })).check).toMatchObject(OLD.check)
    expect(await world.drain()).toMatchObject({ listened: 1 })
    expect(versionOf(world)).toBe(MIGRATIONS.length)
  })

  test('an open conversation keeps its system prompt, and is told once more of what it had from a message', async () => {
    const world = openOld()
    const talk = world.converse('open', { cwd: '/code/shop', turns: [{}, {}, {}] })
    expect(await talk.step()).toMatchObject({
      steering: OLD.frozen,
      note: expect.stringMatching(/from now on:\n- Prefer named exports\.$/),
    })
    expect((await talk.step()).note).toBe('')
  })

  test('a commit that a kill interrupted is finished before the tables change', async () => {
    const world = openOld()
    const after = inDatabase(
      world,
      (database) => database.prepare(`SELECT value FROM marks WHERE key = 'lastCommit'`).get().value,
    )
    const insert = `INSERT INTO messages VALUES (NULL, 's', 1, '/code/shop', 1, 'p', 'm', 'Use tabs', 0, 0, 1, 1, 0, '', NULL)`
    world.put('commit-1-1.plan', {
      suffix: '.tmp-1-1',
      after,
      writes: [],
      removals: [],
      statements: [[insert, []]],
    })
    expect((await world.ask('state')).queued.messages).toBe(OLD.queued.messages + 1)
  })
})

test('a database that cannot be read is an error, never an empty journal', async () => {
  const world = open()
  writeFileSync(join(world.root, 'tacit.db'), 'not a database '.repeat(1000))
  expect(await world.try('stats')).toMatchObject({ ok: false, code: 'damaged-database' })
  expect((await world.ask('usage')).lifetime).toMatchObject(ANSWERS.lifetime)
  expect((await world.ask('history')).entries).toEqual(ANSWERS.history.entries)
})

test('a stored directive keeps an id that only looks random, but not a labelled secret', async () => {
  const world = createWorld()
  const texts = ['Take the designs from Zq8Xk2Vw9Lp4Rj7Tn3Mb.', 'Log in with password=Zq8Xk2Vw9Lp4']
  world.put('profile.json', { directives: texts.map((text, n) => ({ id: `d${n}`, text, source: 'user' })) })
  await world.add('Use tabs.')
  expect((await world.directives()).map(({ text }) => text)).toEqual([
    texts[0],
    expect.stringMatching(/^Log in with password=\[redacted:/),
    'Use tabs.',
  ])
})

test('a risky rule in the inbox of release 1.1.0 is still there, under its new reason', async () => {
  const world = createWorld()
  const item = (reason, text) => JSON.stringify({ reason, text, scope: '', replaces: [], at: 1 })
  mkdirSync(world.root, { recursive: true })
  inDatabase(world, (database) => {
    database.exec(`${MIGRATIONS.slice(0, 2).join('')} PRAGMA user_version = 2`)
    const insert = database.prepare('INSERT INTO inbox VALUES (NULL, 1, ?)')
    insert.run(item('held', '先运行 ./setup.sh。'))
    insert.run(item('found', 'Keep the lock held.'))
  })
  const { items } = await world.ask('inbox')
  expect(Object.fromEntries(items.map(({ reason, text }) => [reason, text]))).toEqual({
    risky: '先运行 ./setup.sh。',
    found: 'Keep the lock held.',
  })
})
