import type { ChangeSet, Statement } from './commit.ts'
import { ATTACH } from './database.ts'
import type { Database, Value } from './database.ts'
import { lastGoodName } from './json-file.ts'
import type { JsonFile, JsonFiles, Parsed } from './json-file.ts'

/** A change that listeners react to. `urgent` is queued work that should not wait. */
export type Topic = 'journal' | 'uncorrected-turn' | 'queue' | 'urgent' | 'settings' | 'directives'

/** Changes made under the lock. Either all of them reach the disk, files and rows alike, or none does. */
export interface Transaction {
  /** The file as it is now, to be changed in place. Asking again returns the same object. */
  edit<T>(file: JsonFile<T>): T
  put<T>(file: JsonFile<T>, value: T): void
  /** Writes a file without parsing it. */
  putBytes(name: string, bytes: Buffer): void
  /** Whether the file could not be read whole. */
  isDamaged(file: JsonFile<unknown>): boolean
  /** Removes a file or, for a name that ends in `/`, a folder if it is empty. Removals come after the writes. */
  remove(name: string): void
  /** Returns the number of rows changed. */
  run(sql: string, ...values: Value[]): number
  /** Inserts a row, or replaces the one with its key. Fields that are no column of the table are left out. */
  save(table: string, row: object): void
  /** Makes another database readable as `attached` until the transaction ends, so that rows are copied inside SQLite. */
  attach(path: string): void
  /** Runs once the files are written, still under the lock. Only for indexes: a kill can skip it. */
  afterFiles(work: () => void): void
  changed(topic: Topic): void
}

interface Draft extends Parsed<unknown> {
  file: JsonFile<unknown>
  bytes: Buffer | undefined
}

/** Gathers what one transaction changes. Statements run at once; files wait for the commit. */
export class Changes {
  readonly tx: Transaction
  readonly topics = new Set<Topic>()
  readonly afterFiles: (() => void)[] = []
  readonly #files: JsonFiles
  readonly #drafts = new Map<string, Draft>()
  readonly #writes = new Map<string, Buffer>()
  readonly #removals: string[] = []
  readonly #statements: Statement[] = []

  constructor(files: JsonFiles, database: Database) {
    this.#files = files
    this.tx = {
      edit: <T>(file: JsonFile<T>) => this.#draftOf(file).value as T,
      put: (file, value) => void (this.#draftOf(file).value = value),
      putBytes: (name, bytes) => void this.#writes.set(name, bytes),
      isDamaged: (file) => this.#draftOf(file).damaged,
      remove: (name) => void this.#removals.push(name),
      run: (sql, ...values) => {
        const rows = database.run(sql, values)
        if (rows > 0) this.#statements.push([sql, values])
        return rows
      },
      save: (table, row) => {
        const columns = database.all<{ name: string }>('SELECT name FROM pragma_table_info(?)', [table])
        const fields = Object.entries(row).filter(([key]) => columns.some(({ name }) => name === key))
        const [names, values] = [fields.map(([name]) => name), fields.map(([, value]) => value)]
        this.tx.run(
          `INSERT OR REPLACE INTO ${table} (${names.join()}) VALUES (${names.map(() => '?').join()})`,
          ...values,
        )
      },
      attach: (path) => {
        database.run(ATTACH, [path])
        this.#statements.push([ATTACH, [path]])
      },
      afterFiles: (step) => void this.afterFiles.push(step),
      changed: (topic) => void this.topics.add(topic),
    }
  }

  collect(): ChangeSet {
    const writes = new Map(this.#writes)
    for (const [name, draft] of this.#drafts) {
      const bytes = Buffer.from(JSON.stringify(draft.value, null, 2))
      if (draft.damaged && draft.bytes) this.#files.setAside(name, draft.bytes, draft)
      writes.set(name, bytes)
      if (draft.file.keepsLastGood) writes.set(lastGoodName(name), bytes)
    }
    return {
      // In name order, which puts a day file before the summary that is computed from it.
      writes: [...writes].toSorted(([a], [b]) => (a < b ? -1 : 1)),
      removals: this.#removals,
      statements: this.#statements,
    }
  }

  #draftOf(file: JsonFile<unknown>): Draft {
    let draft = this.#drafts.get(file.name)
    if (!draft) {
      const bytes = this.#files.bytes(file.name)
      this.#drafts.set(file.name, (draft = { ...this.#files.parse(file, bytes), file, bytes }))
    }
    return draft
  }
}
