import { execFileSync } from 'node:child_process'
import fs, { existsSync, readFileSync, readdirSync, rmSync } from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { start } from '../../../scripts/lab/processes.ts'
import { readFact, writeFact } from '../../../src/core/records/facts.ts'
import { filesHolding } from '../../support/files.ts'
import { createWorld } from '../../support/world.ts'

const texts = async (world) => (await world.directives()).map(({ text }) => text)
const profileText = (world) => readFileSync(join(world.root, 'profile.json'), 'utf8')
const withComma = (text) => text.replace(/\n}$/, ',\n}')
const leftovers = (world) =>
  readdirSync(world.root, { recursive: true }).filter((name) => /\.tmp-|\.plan$|-wal$|-shm$/.test(name))

describe('a damaged profile', () => {
  test.each([
    ['a trailing comma', withComma],
    ['a cut', (text) => text.slice(0, text.length / 2)],
    ['no bytes', () => ''],
    ['another kind of JSON', () => '[]'],
  ])('with %s gives way to the last good copy, and the user is told', async (_, damage) => {
    const world = createWorld()
    await world.add('Use pnpm.')
    const agentsMd = join(world.workspace('team'), 'AGENTS.md')
    await world.ask('agents-md', { file: agentsMd })
    const block = readFileSync(agentsMd, 'utf8')
    world.put('profile.json', damage(profileText(world)))
    await world.restart()

    expect(world.converse('s').steering()).toContain('Use pnpm.')
    expect(await world.ask('state')).toMatchObject({
      condition: { kind: 'damaged-profile', using: 'last-good' },
      problems: [{ code: 'last-good-used' }],
    })
    const { checks } = await world.try('doctor', { version: '1', node: '24', harness: null })
    expect(checks).toContainEqual(expect.objectContaining({ finding: 'file-last-good' }))
    expect((await world.ask('directive-export')).directives).toMatchObject([{ text: 'Use pnpm.' }])
    expect(await world.try('agents-md', { file: agentsMd })).toMatchObject({ code: 'damaged-profile' })
    expect(readFileSync(agentsMd, 'utf8')).toBe(block)

    await world.add('Be brief.')
    expect(world.json('profile.json').directives).toHaveLength(2)
    expect((await world.ask('state')).condition.kind).toBe('learning')
  })

  test('that an earlier release or an editor wrote has a last good copy once it has been read', async () => {
    const world = createWorld({ fixture: 'tacit-1.0.0' })
    await texts(world)
    world.put('profile.json', profileText(world).replace('Prefer named exports.', 'Prefer default exports.'))
    const edited = await texts(world)
    world.put('profile.json', '{"dire')
    expect(await texts(world)).toEqual(edited)
    expect(edited).toContain('Prefer default exports.')
  })

  test('with no good copy survives a trailing comma, and is never exported as empty', async () => {
    const world = createWorld({ fixture: 'tacit-1.0.0' })
    world.put('profile.json', withComma(profileText(world)))
    expect(await texts(world)).toContain('Prefer named exports.')
    for (const damaged of ['{"dire', '{"directives": 7}']) {
      world.put('profile.json', damaged)
      expect(await world.try('directive-export')).toMatchObject({ ok: false, code: 'damaged-profile' })
    }
  })

  test('is not brought back from the copy when the user deleted it', async () => {
    const world = createWorld()
    await world.add('Use pnpm.')
    rmSync(join(world.root, 'profile.json'))
    expect(await texts(world)).toEqual([])
  })
})

describe('a commit', () => {
  const change = (world, value) =>
    world.tacit.store.write((tx) => {
      for (const name of ['a.json', 'b.json']) tx.putBytes(name, Buffer.from(JSON.stringify(value)))
      writeFact(tx, 'cutShort', value)
    })
  const seen = (world) => [
    world.json('a.json'),
    world.json('b.json'),
    readFact(world.tacit.store, 'cutShort'),
  ]

  /** Renames onto `b.json` fail `times` times. */
  function failRenames(code, times) {
    const rename = fs.renameSync
    const spy = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
      if (to.endsWith('b.json') && times-- > 0) throw Object.assign(new Error(code), { code })
      rename(from, to)
    })
    syncBuiltinESMExports()
    onTestFinished(() => {
      spy.mockRestore()
      syncBuiltinESMExports()
    })
  }

  test.each(['EPERM', 'EBUSY', 'EACCES'])('retries a rename that fails with %s', async (code) => {
    const world = createWorld()
    failRenames(code, 3)
    await change(world, 'new')
    expect(seen(world)).toEqual(['new', 'new', 'new'])
  })

  test('changes nothing if a file stays in use', async () => {
    const world = createWorld()
    await change(world, 'old')
    failRenames('EBUSY', Infinity)
    await expect(change(world, 'new')).rejects.toMatchObject({ code: 'store-busy' })
    await world.restart()
    expect([seen(world), leftovers(world)]).toEqual([['old', 'old', 'old'], []])
  })

  test('changes nothing if the database is overwritten under it', async () => {
    const world = createWorld()
    const [database, copy] = [join(world.root, 'tacit.db'), join(world.folder, 'copy.db')]
    await change(world, 'older')
    execFileSync('cp', ['-a', database, copy])
    await change(world, 'old')
    const write = world.tacit.store.write((tx) => {
      writeFact(tx, 'cutShort', 'new')
      tx.putBytes('a.json', Buffer.from('"new"'))
      execFileSync('cp', [copy, database])
    })
    await expect(write).rejects.toMatchObject({ code: 'store-busy' })
    expect(seen(world)).toEqual(['old', 'old', 'older'])
    await change(world, 'new')
    expect(seen(world)).toEqual(['new', 'new', 'new'])
  })

  test.each(['profile.json', '1.json'])(
    'that is killed right after renaming %s keeps the report and its verdict',
    async (name) => {
      const [world, unharmed] = [createWorld(), createWorld()]
      const kept = async (each) => ({
        reports: (await each.ask('history')).entries.length,
        analysed: each.json('profile.json').analyzedCount,
        verdicts: each.tacit.store.all('SELECT turn, judged FROM turns WHERE judged IS NOT NULL'),
      })
      const analyst = join(import.meta.dirname, '../../support/killed-analyst.ts')
      const endings = []
      for (const [each, killAfter] of [
        [world, name],
        [unharmed, 'nothing'],
      ]) {
        each.log('s', ['Add lodash', 'No, use pnpm'])
        const { child, finished } = start(process.execPath, [analyst, each.home, killAfter])
        await finished
        endings.push(child.signalCode)
      }
      expect(endings).toEqual(['SIGKILL', null])
      expect(await kept(unharmed)).toEqual({ reports: 1, analysed: 1, verdicts: [{ turn: 1, judged: 1 }] })
      expect(await kept(world)).toEqual(await kept(unharmed))
      expect(leftovers(world)).toEqual([])
    },
  )

  test('leaves no trace of a deleted row', async () => {
    const world = createWorld()
    await world.tacit.store.write((tx) => writeFact(tx, 'cutShort', 'zebrafish'))
    expect(filesHolding(world.root, 'zebrafish')).toHaveLength(1)
    await world.tacit.store.write((tx) => writeFact(tx, 'cutShort', ''))
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
  })
})

describe('a database with a write-ahead log, as release 1.0.0 kept', () => {
  /** An open connection whose last write is only in the log. */
  function oldProcess(world) {
    const database = new DatabaseSync(join(world.root, 'tacit.db'))
    database.exec(`INSERT OR REPLACE INTO marks VALUES ('cutShort', 'in the log')`)
    expect(existsSync(join(world.root, 'tacit.db-wal'))).toBe(true)
    return database
  }

  test('opens with what only the log holds, and the log is gone afterwards', async () => {
    const [old, world] = [createWorld({ fixture: 'tacit-1.0.0' }), createWorld()]
    await world.add('Use pnpm.')
    const database = oldProcess(old)
    execFileSync('cp', ['-a', `${old.root}/.`, world.root])
    database.close()
    expect(readFact(world.tacit.store, 'cutShort')).toBe('in the log')
    expect((await world.ask('state')).queued.jobs).toBe(1)
    expect(leftovers(world)).toEqual([])
  })

  test('works while the old process still has it open, and is converted once that ends', async () => {
    const world = createWorld({ fixture: 'tacit-1.0.0' })
    const database = oldProcess(world)
    await world.add('Use pnpm for all.')
    expect(readFact(world.tacit.store, 'cutShort')).toBe('in the log')
    database.close()
    await world.add('Be very brief.')
    expect(world.tacit.store.all('PRAGMA journal_mode')).toEqual([{ journal_mode: 'delete' }])
  })
})

test('a reader does not wait for a writer that is still at work', async () => {
  const world = createWorld()
  await world.tacit.store.write((tx) => writeFact(tx, 'cutShort', 'old'))
  const other = new DatabaseSync(join(world.root, 'tacit.db'))
  onTestFinished(() => other.close())
  await world.tacit.store.write((tx) => {
    // More than SQLite's page cache holds.
    writeFact(tx, 'cutShort', 'x'.repeat(8e6))
    expect(other.prepare(`SELECT value FROM marks WHERE key = 'cutShort'`).get().value).toBe('old')
  })
})
