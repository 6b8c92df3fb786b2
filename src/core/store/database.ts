import { chmodSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import type { DatabaseSync, StatementSync } from 'node:sqlite'
import { Failure, newerFormat } from '../base/failure.ts'
import { FILE_MODE, errorCode, makeFolder, stampOf, statOf } from './files.ts'
import { MIGRATIONS } from './migrations.ts'

export type Value = string | number | null

export const ATTACH = 'ATTACH ? AS attached'

/** How long a read waits for another process's commit, and a commit for another process's read. */
const WAIT_MS = 5000
const MIGRATION_WAIT_MS = 2000

const SQLITE = { busy: 5, readOnly: 8, corrupt: 11, full: 13, cannotOpen: 14, notADatabase: 26 }
const SQLITE_IOERR_SHMSIZE = 4874

const extendedCode = (error: unknown): number =>
  error instanceof Error && 'errcode' in error ? Number(error.errcode) : 0
const sqliteCode = (error: unknown): number => extendedCode(error) & 0xff

/** Turns a file or database error that the user can fix into a named failure. Returns any other unchanged. */
export function storeFailure(error: unknown, root: string): unknown {
  const [file, sqlite] = [errorCode(error), sqliteCode(error)]
  if (
    ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(file) ||
    sqlite === SQLITE.full ||
    extendedCode(error) === SQLITE_IOERR_SHMSIZE
  ) {
    return new Failure('disk-full', root)
  }
  if (
    ['EACCES', 'EPERM', 'EROFS', 'ENOTDIR', 'EEXIST'].includes(file) ||
    [SQLITE.readOnly, SQLITE.cannotOpen].includes(sqlite)
  ) {
    return new Failure('store-read-only', root)
  }
  if (file === 'EBUSY' || sqlite === SQLITE.busy) return new Failure('store-busy', root)
  if ([SQLITE.corrupt, SQLITE.notADatabase].includes(sqlite)) return new Failure('damaged-database', root)
  return error
}

/** Runs `work`, and throws its error as `storeFailure` names it. */
export function namingFailures<T>(root: string, work: () => T): T {
  try {
    return work()
  } catch (error) {
    throw storeFailure(error, root)
  }
}

/** Node 22 prints an "experimental" warning on loading the module, which would land in the user's harness. */
function loadSqlite(): typeof import('node:sqlite') {
  const emitWarning = Reflect.get(process, 'emitWarning')
  process.emitWarning = () => {}
  try {
    return process.getBuiltinModule('node:sqlite')
  } finally {
    process.emitWarning = emitWarning
  }
}

/**
 * Converts a database that release 1.0.0 left with a write-ahead log. In exclusive locking mode SQLite
 * reads the log without mapping `tacit.db-shm`. Returns false if the file is in use or cannot be written.
 */
function leaveWalMode(connection: DatabaseSync, path: string): boolean {
  try {
    connection.exec('PRAGMA locking_mode = EXCLUSIVE')
    if (connection.prepare('PRAGMA journal_mode').get()?.['journal_mode'] === 'wal') {
      connection.exec('PRAGMA journal_mode = DELETE')
      rmSync(`${path}-shm`, { force: true })
    }
    // The lock is released by the first read after the mode has changed back.
    connection.exec('PRAGMA locking_mode = NORMAL; PRAGMA user_version')
    return true
  } catch {
    return false
  }
}

function open(path: string): DatabaseSync {
  const { DatabaseSync } = loadSqlite()
  const connection = new DatabaseSync(path)
  if (!leaveWalMode(connection, path)) {
    connection.close()
    connection.open()
  }
  connection.exec(`PRAGMA busy_timeout = ${WAIT_MS}`)
  return connection
}

/**
 * One connection, opened on first use, and again after an error or when another process has changed the file.
 *
 * It uses a rollback journal. A write-ahead log needs a memory-mapped file, and truncating that, as
 * `cp` does when it overwrites a file, kills every process that has it mapped, the harness included.
 */
export class Database {
  readonly #path: string
  readonly #beforeMigration: () => unknown
  readonly #statements = new Map<string, StatementSync>()
  #connection: DatabaseSync | undefined
  /** The file as this connection last saw it. */
  #stamp = ''
  #version = 0
  #writing = false

  /** `beforeMigration` runs under the lock, on the tables as the earlier release had them. */
  constructor(path: string, beforeMigration: () => unknown = () => {}) {
    this.#path = path
    this.#beforeMigration = beforeMigration
  }

  /** A reader never creates the database, but migrates one that an earlier release wrote. */
  all<Row>(sql: string, values: Value[]): Row[] {
    const read = (): Row[] => this.#prepare(sql).all(...values) as Row[]
    if (this.#writing) return read()
    const stamp = stampOf(this.#path)
    if (!stamp) return []
    return this.#use(stamp, () => {
      if (this.#version === MIGRATIONS.length || this.#isCurrent()) return read()
      // Version 0 is a file whose first transaction has not been committed, so it holds nothing.
      if (this.#version === 0) return []
      const migrated = this.tryTransaction(read, MIGRATION_WAIT_MS)
      if (!migrated) throw new Failure('store-busy', dirname(this.#path))
      return migrated.result
    })
  }

  run(sql: string, values: Value[]): number {
    return Number(this.#prepare(sql).run(...values).changes)
  }

  get writing(): boolean {
    return this.#writing
  }

  /**
   * Runs `work` under the write lock, or returns undefined if another process holds that for more than `waitMs`.
   * `onFailure` runs before the rollback, if the work or the commit fails.
   */
  tryTransaction<T>(work: () => T, waitMs: number, onFailure?: () => void): { result: T } | undefined {
    makeFolder(dirname(this.#path))
    return this.#use(stampOf(this.#path), (connection) => {
      if (!this.#begin(connection, waitMs)) return undefined
      this.#writing = true
      try {
        const stamp = stampOf(this.#path)
        if (!this.#isCurrent()) this.#migrate(connection)
        const result = work()
        // `cp` and `rm` ignore the lock. Committing into a file that they replaced would corrupt it.
        if (stampOf(this.#path) !== stamp && !this.#hasWal())
          throw new Failure('store-busy', dirname(this.#path))
        connection.exec('COMMIT')
        this.#stamp = stampOf(this.#path)
        return { result }
      } catch (error) {
        onFailure?.()
        throw error
      } finally {
        this.#writing = false
        if (connection.isTransaction) connection.exec('ROLLBACK')
      }
    })
  }

  /** Copies what is committed to a new file. It has a connection of its own, so it works under the lock. */
  copyTo(path: string): void {
    writeFileSync(path, '', { mode: FILE_MODE, flag: 'wx' })
    const connection = open(this.#path)
    try {
      connection.prepare('VACUUM INTO ?').run(path)
    } finally {
      connection.close()
    }
  }

  /** Rewrites the file from its rows, in memory, so that no temporary file holds them. */
  vacuum(): void {
    this.#use(stampOf(this.#path), (connection) => connection.exec('PRAGMA temp_store = MEMORY; VACUUM'))
  }

  close(): void {
    this.#statements.clear()
    this.#connection?.close()
    this.#connection = undefined
  }

  #begin(connection: DatabaseSync, waitMs: number): boolean {
    // Waiting inside SQLite blocks the event loop, so only a migration waits for the lock here.
    connection.exec(`PRAGMA busy_timeout = ${waitMs}`)
    try {
      // Without spilling, nothing reaches the file before the commit, so readers wait only for that.
      connection.exec(
        'PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA cache_spill = OFF; BEGIN IMMEDIATE',
      )
      return true
    } catch (error) {
      if (sqliteCode(error) === SQLITE.busy) return false
      throw error
    } finally {
      connection.exec(`PRAGMA busy_timeout = ${WAIT_MS}`)
    }
  }

  #migrate(connection: DatabaseSync): void {
    if (this.#version === 0) chmodSync(this.#path, FILE_MODE)
    else this.#beforeMigration()
    for (const step of MIGRATIONS.slice(this.#version)) connection.exec(step)
    connection.exec(`PRAGMA user_version = ${MIGRATIONS.length}`)
  }

  #isCurrent(): boolean {
    this.#version = Number(this.#prepare('PRAGMA user_version').get()?.['user_version'])
    if (this.#version > MIGRATIONS.length) throw newerFormat('tacit.db', this.#version, MIGRATIONS.length)
    return this.#version === MIGRATIONS.length
  }

  #hasWal(): boolean {
    return statOf(`${this.#path}-wal`) !== undefined
  }

  #prepare(sql: string): StatementSync {
    if (!this.#connection) throw new Error('The database is not open.')
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql)
    this.#statements.set(sql, statement)
    return statement
  }

  #use<T>(stamp: string, work: (connection: DatabaseSync) => T): T {
    try {
      if (!this.#connection || !stamp || stamp !== this.#stamp) {
        this.close()
        this.#connection = open(this.#path)
        if (!stamp) chmodSync(this.#path, FILE_MODE)
        this.#stamp = stamp
        this.#version = 0
      }
      return work(this.#connection)
    } catch (error) {
      if (sqliteCode(error) !== 0) this.close()
      throw error
    } finally {
      // While a process of release 1.0.0 keeps the log, each use opens it only briefly.
      // Closing is also what detaches a database.
      if (this.#hasWal() || this.#statements.has(ATTACH)) this.close()
    }
  }
}
