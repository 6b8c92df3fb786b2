import { chmodSync } from 'node:fs'
import { dirname } from 'node:path'
import type { DatabaseSync, StatementSync } from 'node:sqlite'
import { Failure } from '../base/failure.ts'
import { FILE_MODE, errorCode, makeFolder, statOf } from './files.ts'
import { MIGRATIONS } from './migrations.ts'

export type Value = string | number | null

/** A reader waits only while another process recovers or closes the write-ahead log. */
const READ_WAIT_MS = 2000

const SQLITE = { busy: 5, readOnly: 8, io: 10, corrupt: 11, full: 13, cannotOpen: 14, notADatabase: 26 }
const SQLITE_IOERR_SHMSIZE = 4874

const extendedCode = (error: unknown): number =>
  error instanceof Error && 'errcode' in error ? Number(error.errcode) : 0
const sqliteCode = (error: unknown): number => extendedCode(error) & 0xff

/** Names the cause of a file or database error, where it is one that the user can remove. */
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
  if ([SQLITE.corrupt, SQLITE.notADatabase].includes(sqlite)) return new Failure('damaged-database', root)
  return error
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

/** One connection, opened on first use and again whenever the file has been replaced or has failed. */
export class Database {
  readonly #path: string
  readonly #statements = new Map<string, StatementSync>()
  #connection: DatabaseSync | undefined
  #inode: number | undefined
  #version = 0
  #writing = false

  constructor(path: string) {
    this.#path = path
  }

  /** A reader never creates the database, but migrates one that an earlier release wrote. */
  all<Row>(sql: string, values: Value[]): Row[] {
    return this.#guard(() => {
      if (!this.#writing) {
        if (!statOf(this.#path)) return []
        if (!this.#isCurrent(this.#connect())) {
          // Version 0 is a file whose first transaction has not been committed, so it holds nothing.
          if (this.#version === 0) return []
          if (!this.tryTransaction(() => {}, READ_WAIT_MS))
            throw new Failure('store-busy', dirname(this.#path))
        }
      }
      return this.#prepare(sql).all(...values) as Row[]
    })
  }

  run(sql: string, values: Value[]): number {
    return Number(this.#prepare(sql).run(...values).changes)
  }

  get writing(): boolean {
    return this.#writing
  }

  /** Runs `work` under the write lock, or returns undefined if another process holds that for more than `waitMs`. */
  tryTransaction<T>(work: () => T, waitMs = 0): { result: T } | undefined {
    return this.#guard(() => {
      makeFolder(dirname(this.#path))
      const connection = this.#connect()
      if (!this.#begin(connection, waitMs)) return undefined
      this.#writing = true
      try {
        if (!this.#isCurrent(connection)) {
          for (const step of MIGRATIONS.slice(this.#version)) connection.exec(step)
          connection.exec(`PRAGMA user_version = ${MIGRATIONS.length}`)
        }
        const result = work()
        connection.exec('COMMIT')
        return { result }
      } finally {
        this.#writing = false
        if (connection.isTransaction) connection.exec('ROLLBACK')
      }
    })
  }

  close(): void {
    this.#statements.clear()
    this.#connection?.close()
    this.#connection = undefined
  }

  #begin(connection: DatabaseSync, waitMs: number): boolean {
    // Waiting inside SQLite blocks the event loop, so only a migration does.
    connection.exec(`PRAGMA busy_timeout = ${waitMs}`)
    try {
      if (this.#version === 0) {
        chmodSync(this.#path, FILE_MODE)
        connection.exec('PRAGMA journal_mode = WAL')
      }
      connection.exec('PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; BEGIN IMMEDIATE')
      return true
    } catch (error) {
      if (sqliteCode(error) === SQLITE.busy) return false
      throw error
    } finally {
      connection.exec(`PRAGMA busy_timeout = ${READ_WAIT_MS}`)
    }
  }

  #connect(): DatabaseSync {
    if (this.#connection && statOf(this.#path)?.ino === this.#inode) return this.#connection
    this.close()
    this.#connection = new (loadSqlite().DatabaseSync)(this.#path, { timeout: READ_WAIT_MS })
    this.#inode = statOf(this.#path)?.ino
    this.#version = 0
    this.#isCurrent(this.#connection)
    return this.#connection
  }

  #isCurrent(connection: DatabaseSync): boolean {
    this.#version = Number(this.#prepare('PRAGMA user_version', connection).get()?.['user_version'])
    if (this.#version > MIGRATIONS.length) {
      const detail = `tacit.db has format version ${this.#version}; this Tacit reads ${MIGRATIONS.length}`
      throw new Failure('newer-format', detail)
    }
    return this.#version === MIGRATIONS.length
  }

  #prepare(sql: string, connection = this.#connection ?? this.#connect()): StatementSync {
    const statement = this.#statements.get(sql) ?? connection.prepare(sql)
    this.#statements.set(sql, statement)
    return statement
  }

  #guard<T>(work: () => T): T {
    try {
      return work()
    } catch (error) {
      if (sqliteCode(error) !== 0 && !this.#writing) this.close()
      throw error
    }
  }
}
