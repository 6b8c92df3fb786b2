import { lstatSync, rmSync, rmdirSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate as nextTick } from 'node:timers/promises'
import { Failure, asFailure } from '../base/failure.ts'
import { Database, storeFailure } from './database.ts'
import type { Value } from './database.ts'
import { listFolder, readBytes, replaceFiles, stampOf, statOf } from './files.ts'
import { storeRoot } from './home.ts'
import { parseFile } from './json-file.ts'
import type { JsonFile, Parsed } from './json-file.ts'
import { Problems } from './problems.ts'
import type { Problem } from './problems.ts'

/** What a transaction changed, where something else must follow. `urgent` is queued work that should not wait. */
export type Topic = 'journal' | 'queue' | 'urgent' | 'settings'

export interface Listeners {
  onProblem?: ((problem: Problem) => void) | undefined
  /** Runs after a transaction's work, still inside it. */
  beforeCommit?(tx: Transaction, changed: ReadonlySet<Topic>): unknown
  afterCommit?(changed: ReadonlySet<Topic>): void
}

/** Changes made under the lock. If the work throws, none of them reaches the disk. */
export interface Transaction {
  /** The file as it is now, to be changed in place. Asking again gives the same object. */
  edit<T>(file: JsonFile<T>): T
  put<T>(file: JsonFile<T>, value: T): void
  /** Whether `edit` gives less than the file held. */
  isDamaged(file: JsonFile<unknown>): boolean
  /** Removes a file or, for a name that ends in `/`, a folder if it is empty. Removals come after the writes. */
  remove(name: string): void
  /** Returns the number of rows changed. */
  run(sql: string, ...values: Value[]): number
  /** Runs once the files are written, still under the lock. */
  afterFiles(work: () => void): void
  changed(topic: Topic): void
}

interface Draft {
  value: unknown
  bytes: Buffer | undefined
  damaged: boolean
}

export const DATABASE = 'tacit.db'

const LOCK_WAIT_MS = 30_000
const REMEMBERED_FILES = 16

/** Sets a value, and drops the one that was set longest ago when there are too many. */
function keep<T>(files: Map<string, T>, name: string, value: T): void {
  files.delete(name)
  for (const oldest of files.set(name, value).keys()) if (files.size > REMEMBERED_FILES) files.delete(oldest)
}

/** Tacit's folder, shared by any number of processes. The database's write lock guards the JSON files too. */
export class Store {
  readonly home: string
  readonly root: string
  readonly problems: Problems
  readonly #database: Database
  readonly #listeners: Listeners
  readonly #remembered = new Map<string, { bytes: Buffer | undefined; parsed: Parsed<unknown> }>()
  /** The ledger files as this process last wrote them, which need no checking when they come back unchanged. */
  readonly #written = new Map<string, Buffer>()
  #waiting: Promise<unknown> = Promise.resolve()

  constructor(home: string, now: () => number, listeners: Listeners = {}) {
    this.#listeners = listeners
    this.home = home
    this.root = storeRoot(home)
    this.problems = new Problems(this.path('problems.log'), now, listeners.onProblem)
    this.#database = new Database(this.path(DATABASE))
  }

  path(name: string): string {
    return join(this.root, name)
  }

  list(folder: string): string[] {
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

  load<T>(file: JsonFile<T>): Parsed<T> {
    const bytes = this.#bytes(file.name)
    const last = this.#remembered.get(file.name)
    const same = last && (bytes && last.bytes ? bytes.equals(last.bytes) : bytes === last.bytes)
    const parsed = same ? (last.parsed as Parsed<T>) : this.#parse(file, bytes)
    keep(this.#remembered, file.name, { bytes, parsed })
    if (!same && parsed.damaged && bytes) this.attempt(() => this.#setAside(file.name, bytes))
    return parsed
  }

  /** Throws if the database cannot be read. There are no rows only while there is no database. */
  all<Row>(sql: string, ...values: Value[]): Row[] {
    try {
      return this.#database.all<Row>(sql, values)
    } catch (error) {
      throw storeFailure(error, this.root)
    }
  }

  /** For an index of files. Outside a transaction an error is reported and gives no rows, so that the caller reads the files. */
  cached<Row>(sql: string, ...values: Value[]): Row[] {
    if (this.#database.writing) return this.all<Row>(sql, ...values)
    return this.attempt(() => this.all<Row>(sql, ...values)) ?? []
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0]
  }

  /** Runs `work` under the lock, after this process's earlier writes. Waiting never blocks the event loop. */
  write<T>(work: (tx: Transaction) => T): Promise<T> {
    const written = this.#waiting.then(async () => {
      // Writes that follow each other must not add up to one stall of the harness.
      await nextTick()
      const deadline = performance.now() + LOCK_WAIT_MS
      while (performance.now() < deadline) {
        const done = this.#tryWrite(work)
        if (done) return done.result
        await new Promise((resolve) => setTimeout(resolve, 1 + Math.random() * 8))
      }
      throw new Failure('store-busy', this.root)
    })
    this.#waiting = written.catch(() => {})
    return written
  }

  /** Saves what can be worked out again, if that is possible at once. It never creates the store. */
  cache(work: (tx: Pick<Transaction, 'run'>) => void): void {
    if (this.#database.writing) return work({ run: (sql, ...values) => this.#database.run(sql, values) })
    try {
      if (statOf(this.root)) this.#tryWrite(work)
    } catch {
      // The reader has its answer; a writer will meet the cause and report it.
    }
  }

  /** Deleted rows linger in the write-ahead log until it is emptied. */
  eraseDeleted(): void {
    this.attempt(() => this.all('PRAGMA wal_checkpoint(TRUNCATE)'))
  }

  /** Records an error that has no caller to go to. */
  report(error: unknown): void {
    const { code, message } = asFailure(storeFailure(error, this.root))
    this.problems.record(code, message)
  }

  attempt<T>(work: () => T): T | undefined {
    try {
      return work()
    } catch (error) {
      this.report(error)
      return undefined
    }
  }

  /** Waits for the writes that were asked for. The store opens again if it is used again. */
  async close(): Promise<void> {
    await this.#waiting
    this.attempt(() => this.#database.close())
  }

  #bytes(name: string): Buffer | undefined {
    try {
      return readBytes(this.path(name))
    } catch (error) {
      throw storeFailure(error, this.path(name))
    }
  }

  /** A value of the caller's own. */
  #parse<T>(file: JsonFile<T>, bytes: Buffer | undefined): Parsed<T> {
    const last = this.#remembered.get(file.name)
    if (bytes && last?.bytes?.equals(bytes)) return structuredClone(last.parsed) as Parsed<T>
    const ours = bytes && this.#written.get(file.name)?.equals(bytes)
    return ours ? { value: JSON.parse(bytes.toString()) as T, damaged: false } : parseFile(file, bytes)
  }

  #setAside(name: string, bytes: Buffer): void {
    const copy = `${name}.damaged-${process.getBuiltinModule('node:zlib').crc32(bytes).toString(16)}`
    if (!statOf(this.path(copy))) replaceFiles([[this.path(copy), bytes]])
    this.problems.record('damaged-file', this.path(copy))
  }

  #tryWrite<T>(work: (tx: Transaction) => T): { result: T } | undefined {
    const drafts = new Map<string, Draft>()
    const removals: string[] = []
    const last: (() => void)[] = []
    const changed = new Set<Topic>()
    const draftOf = (file: JsonFile<unknown>): Draft => {
      let draft = drafts.get(file.name)
      if (!draft) {
        const bytes = this.#bytes(file.name)
        drafts.set(file.name, (draft = { ...this.#parse(file, bytes), bytes }))
      }
      return draft
    }
    try {
      const done = this.#database.tryTransaction(() => {
        const tx: Transaction = {
          edit: <Content>(file: JsonFile<Content>) => draftOf(file).value as Content,
          put: (file, value) => void (draftOf(file).value = value),
          isDamaged: (file) => draftOf(file).damaged,
          remove: (name) => void removals.push(name),
          run: (sql, ...values) => this.#database.run(sql, values),
          afterFiles: (step) => void last.push(step),
          changed: (topic) => void changed.add(topic),
        }
        const result = work(tx)
        this.#listeners.beforeCommit?.(tx, changed)
        this.#flush(drafts, removals)
        for (const step of last) step()
        return result
      })
      if (done) this.#listeners.afterCommit?.(changed)
      return done
    } catch (error) {
      throw storeFailure(error, this.root)
    }
  }

  #flush(drafts: Map<string, Draft>, removals: string[]): void {
    // In name order, which puts a day file before the summary that can be worked out from it.
    const changed = [...drafts]
      .toSorted(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([name, draft]) => {
        const bytes = Buffer.from(JSON.stringify(draft.value, null, 2))
        if (name.startsWith('usage/')) keep(this.#written, name, bytes)
        if (draft.bytes?.equals(bytes)) return []
        if (draft.damaged && draft.bytes) this.#setAside(name, draft.bytes)
        return [[this.path(name), bytes] as const]
      })
    replaceFiles(changed)
    for (const name of removals) {
      if (!name.endsWith('/')) rmSync(this.path(name), { force: true })
      else if (this.stamp(name) && this.list(name).length === 0) rmdirSync(this.path(name))
    }
  }
}
