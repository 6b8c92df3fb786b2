import { existsSync, lstatSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate as nextTick } from 'node:timers/promises'
import { Failure, asFailure, causeOf, orUndefined } from '../base/failure.ts'
import { Commit, finishInterrupted, isInterrupted } from './commit.ts'
import { Database, namingFailures, storeFailure } from './database.ts'
import type { Value } from './database.ts'
import { listFolder, stampOf, statOf } from './files.ts'
import { JsonFiles, lastGoodName } from './json-file.ts'
import type { JsonFile, Parsed } from './json-file.ts'
import { Problems } from './problems.ts'
import type { Problem } from './problems.ts'
import { Changes } from './transaction.ts'
import type { Topic, Transaction } from './transaction.ts'

export type { Topic, Transaction }

/** What follows every `write`. The writes that a reader makes in passing have none. */
export interface Hooks {
  /** Runs after a transaction's work, still inside it. */
  beforeCommit(tx: Transaction, changed: ReadonlySet<Topic>): unknown
  afterCommit(changed: ReadonlySet<Topic>): void
}

export interface Listeners {
  onProblem?: ((problem: Problem) => void) | undefined
  loadHooks?: () => Promise<Hooks>
}

export const DATABASE = 'tacit.db'

const LOCK_WAIT_MS = 30_000

/** Tacit's folder, shared by any number of processes. The database's write lock guards the JSON files too. */
export class Store {
  readonly home: string
  readonly root: string
  readonly problems: Problems
  /** Whether this process found the database in an earlier release's format. */
  migrated = false
  readonly #database: Database
  readonly #listeners: Listeners
  readonly #files: JsonFiles
  /** The parse results whose last good copy has been checked. */
  readonly #copied = new WeakSet<object>()
  #hooks: Promise<Hooks> | undefined
  #recovered = false
  #waiting: Promise<unknown> = Promise.resolve()

  constructor(home: string, now: () => number, listeners: Listeners = {}) {
    this.#listeners = listeners
    this.home = home
    this.root = storeRoot(home)
    this.problems = new Problems(this.path('problems.log'), now, listeners.onProblem)
    this.#database = new Database(this.path(DATABASE), () => {
      // The statements of a commit that an earlier release left unfinished fit only its own tables.
      finishInterrupted(this.root, this.#database)
      this.migrated = true
    })
    this.#files = new JsonFiles(this.root, this.problems)
  }

  path(name: string): string {
    return join(this.root, name)
  }

  list(folder: string): string[] {
    this.#recoverOnce()
    return listFolder(this.path(folder))
  }

  isLink(name: string): boolean {
    return lstatSync(this.path(name), { throwIfNoEntry: false })?.isSymbolicLink() ?? false
  }

  stamp(name: string): string {
    return stampOf(this.path(name))
  }

  /** The value is shared between callers while the file's bytes stay the same: never change it. */
  read<T>(file: JsonFile<T>): T {
    return this.load(file).value
  }

  /** For a file that says what must not be sent, so that a part of it will not do. */
  readWhole<T>(file: JsonFile<T>): T {
    const { value, damaged } = this.load(file)
    if (damaged) throw new Failure('damaged-settings', this.path(file.name))
    return value
  }

  load<T>(file: JsonFile<T>): Parsed<T> {
    this.#recoverOnce()
    const { parsed, bytes, isNew } = this.#files.load(file)
    if (!bytes) return parsed
    if (!parsed.damaged && file.keepsLastGood) this.#refreshLastGood(file.name, bytes, parsed)
    if (parsed.damaged && isNew) this.attempt(() => this.#files.setAside(file.name, bytes, parsed))
    return parsed
  }

  /** Undefined if there is no such file. Never use it on the database: see `copyDatabase`. */
  bytes(name: string): Buffer | undefined {
    return this.#files.bytes(name)
  }

  /** Closing a file that was opened through `fs` drops the process's locks on it, so SQLite makes the copy. */
  copyDatabase(path: string): void {
    this.#database.copyTo(path)
  }

  /** Throws if the database cannot be read. There are no rows only while there is no database. */
  all<Row>(sql: string, ...values: Value[]): Row[] {
    this.#recoverOnce()
    return namingFailures(this.root, () => this.#database.all<Row>(sql, values))
  }

  /** Reads an index of files. Outside a transaction an error is logged and gives no rows, so that the caller reads the files. */
  cached<Row>(sql: string, ...values: Value[]): Row[] {
    if (this.#database.writing) return this.all<Row>(sql, ...values)
    return this.attempt(() => this.all<Row>(sql, ...values)) ?? []
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0]
  }

  /** The rows of a query that selects one column. */
  column<T = string>(sql: string, ...values: Value[]): T[] {
    return this.all<Record<string, T>>(sql, ...values).flatMap(Object.values<T>)
  }

  /** The same for a column that holds JSON. */
  json<T>(sql: string, ...values: Value[]): T[] {
    return this.column(sql, ...values).map((text) => JSON.parse(text) as T)
  }

  /** Runs `work` under the lock, after this process's earlier writes. Waiting never blocks the event loop. */
  write<T>(work: (tx: Transaction) => T): Promise<T> {
    const written = this.#waiting.then(async () => {
      // Yield first, so that a series of writes does not block the event loop for its whole length.
      await nextTick()
      const hooks = await (this.#hooks ??= this.#listeners.loadHooks?.())
      const deadline = performance.now() + LOCK_WAIT_MS
      while (performance.now() < deadline) {
        const done = this.#tryWrite(work, hooks)
        if (done) return done.result
        await new Promise((resolve) => setTimeout(resolve, 1 + Math.random() * 8))
      }
      throw new Failure('store-busy', this.root)
    })
    this.#waiting = written.catch(() => {})
    return written
  }

  /** Saves index rows if the lock is free, and otherwise does nothing. It never creates the store. */
  cache(work: (tx: Pick<Transaction, 'run'>) => void): void {
    if (this.#database.writing) return work({ run: (sql, ...values) => this.#database.run(sql, values) })
    this.writeIfFree(work)
  }

  /** `secure_delete` overwrites a deleted row, but not the copies left behind when SQLite moved it between pages. */
  eraseDeleted(): void {
    namingFailures(this.root, () => this.#database.vacuum())
  }

  /** Logs an error that no caller is waiting for. */
  report(error: unknown): void {
    const { code, detail, reason } = causeOf(asFailure(storeFailure(error, this.root)))
    this.problems.record(code, detail, reason)
  }

  attempt<T>(work: () => T): T | undefined {
    return orUndefined(work, (error) => this.report(error))
  }

  /** Resolves when the writes that this process has begun so far have ended. */
  written(): Promise<unknown> {
    return this.#waiting
  }

  /** Waits for pending writes. The store reopens if it is used again. */
  async close(): Promise<void> {
    await this.#waiting
    this.attempt(() => this.#database.close())
  }

  /** For writes that a reader makes in passing. A failure is ignored: a real writer will meet it and report it. */
  writeIfFree(work: (tx: Transaction) => void): void {
    orUndefined(() => statOf(this.root) && this.#tryWrite(work))
  }

  /** Catches up with a file that something else wrote, such as an editor or an earlier release. */
  #refreshLastGood(name: string, bytes: Buffer, parsed: object): void {
    if (this.#database.writing || this.#copied.has(parsed)) return
    this.#copied.add(parsed)
    const isSame = (file: string): boolean => this.attempt(() => this.bytes(file)?.equals(bytes)) ?? false
    if (isSame(lastGoodName(name))) return
    this.writeIfFree((tx) => {
      if (isSame(name)) tx.putBytes(lastGoodName(name), bytes)
    })
  }

  /** Every write first finishes a commit that a kill interrupted. So does a process's first read. */
  #recoverOnce(): void {
    if (this.#recovered || this.#database.writing) return
    this.#recovered = true
    if (this.attempt(() => isInterrupted(this.root))) this.writeIfFree(() => {})
  }

  #tryWrite<T>(work: (tx: Transaction) => T, hooks?: Hooks): { result: T } | undefined {
    const database = this.#database
    const changes = new Changes(this.#files, database)
    const commit = new Commit(this.root, database)
    const transact = (): { result: T } | 'recovered' => {
      // An interrupted commit gets a transaction of its own, so that a failure of `work` cannot undo it.
      if (finishInterrupted(this.root, database)) return 'recovered'
      const result = work(changes.tx)
      hooks?.beforeCommit(changes.tx, changes.topics)
      commit.apply(changes.collect())
      for (const step of changes.afterFiles) step()
      return { result }
    }
    return namingFailures(this.root, () => {
      const done = database.tryTransaction(transact, 0, () => commit.undo())?.result
      if (done === 'recovered') return this.#tryWrite(work, hooks)
      if (!done) return undefined
      commit.finish()
      hooks?.afterCommit(changes.topics)
      return done
    })
  }
}

/** The store's folder. The earliest releases named it `prompt-coach`: that one is renamed, or used in place if renaming fails. */
function storeRoot(home: string): string {
  const root = join(home, 'storages', 'tacit')
  const legacy = join(home, 'storages', 'prompt-coach')
  if (existsSync(root) || !existsSync(legacy)) return root
  orUndefined(() => renameSync(legacy, root))
  return existsSync(root) ? root : legacy
}
