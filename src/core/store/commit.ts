// Files are renamed into place before the database commits, and a kill can come between the two. So a
// commit first writes a plan of all its changes, from which the next process finishes it.
import { rmdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'
import { Failure, orUndefined } from '../base/failure.ts'
import { storeFailure } from './database.ts'
import type { Database, Value } from './database.ts'
import {
  FILE_MODE,
  listFolder,
  moveFile,
  readBytes,
  removeFile,
  replaceFiles,
  statOf,
  temporarySuffix,
  writeDurably,
} from './files.ts'

export type Statement = [sql: string, values: Value[]]

export interface ChangeSet {
  writes: [name: string, bytes: Buffer][]
  removals: string[]
  /** These have already run in the open transaction. */
  statements: Statement[]
}

const names = z.array(z.string().refine((name) => !name.split(/[/\\]/).includes('..')))
const planSchema = z.object({
  /** The ending of this commit's temporary files. It also identifies the commit. */
  suffix: z.string().regex(/^\.tmp-\d+-\d+$/),
  /** The commit before it. If the database names another, this one was committed, or the database was replaced. */
  after: z.string(),
  writes: names,
  removals: names,
  statements: z.array(z.tuple([z.string(), z.array(z.union([z.string(), z.number(), z.null()]))])),
})

type Plan = z.output<typeof planSchema>

const PLAN = /^commit-\d+-\d+\.plan$/

function lastCommit(database: Database): string {
  const [row] = database.all<{ value: string }>(`SELECT value FROM marks WHERE key = 'lastCommit'`, [])
  return row?.value ?? ''
}

/** Safe to repeat: a file that was already moved or removed is skipped. */
function carryOut(root: string, database: Database, { suffix, writes, removals }: Plan): void {
  database.run(`INSERT OR REPLACE INTO marks VALUES ('lastCommit', ?)`, [suffix])
  for (const path of writes.map((name) => join(root, name)))
    if (statOf(path + suffix)) moveFile(path + suffix, path)
  for (const name of removals) {
    const path = join(root, name)
    if (!name.endsWith('/')) removeFile(path)
    else if (statOf(path) && listFolder(path).length === 0) rmdirSync(path)
  }
}

/** Undefined for a plan that a kill cut short. No file had been replaced by then. */
function readPlan(path: string): Plan | undefined {
  const bytes = readBytes(path)
  return orUndefined(() => planSchema.parse(JSON.parse(String(bytes))))
}

const plansIn = (root: string): string[] => listFolder(root).filter((name) => PLAN.test(name))

/** Also true while another process is in the middle of a commit. */
export function isInterrupted(root: string): boolean {
  return plansIn(root).length > 0
}

/** Finishes a commit that a kill interrupted, and returns whether there was one. Call it under the lock. */
export function finishInterrupted(root: string, database: Database): boolean {
  for (const path of plansIn(root).map((name) => join(root, name))) {
    const plan = readPlan(path)
    if (plan?.after !== lastCommit(database)) {
      for (const name of plan?.writes ?? []) removeFile(join(root, name + plan?.suffix))
      removeFile(path)
      continue
    }
    try {
      for (const [sql, values] of plan.statements) database.run(sql, values)
      carryOut(root, database, plan)
      return true
    } catch (error) {
      // A full disk may pass. A plan that fails for an unknown reason must not block every later write.
      if (!(storeFailure(error, root) instanceof Failure)) removeFile(path)
      throw error
    }
  }
  return false
}

/** The file half of one transaction's commit. */
export class Commit {
  readonly #root: string
  readonly #database: Database
  readonly #suffix = temporarySuffix()
  /** Each file that is about to change, with its earlier bytes. */
  readonly #before = new Map<string, Buffer | undefined>()
  /** The path of its plan, once it has one. */
  #plan = ''

  constructor(root: string, database: Database) {
    this.#root = root
    this.#database = database
  }

  /** Writes every file in full before it replaces the first, so that a full disk changes none. */
  apply(changes: ChangeSet): void {
    const writes = changes.writes.filter(([name, bytes]) => {
      const path = join(this.#root, name)
      const before = readBytes(path)
      if (before?.equals(bytes)) return false
      this.#before.set(path, before)
      writeDurably(path + this.#suffix, bytes)
      return true
    })

    for (const name of changes.removals.filter((each) => !each.endsWith('/')))
      this.#before.set(join(this.#root, name), readBytes(join(this.#root, name)))
    if (writes.length + changes.removals.length === 0) return
    this.#plan = join(this.#root, `${this.#suffix.replace('.tmp', 'commit')}.plan`)
    const plan: Plan = {
      ...changes,
      suffix: this.#suffix,
      after: lastCommit(this.#database),
      writes: writes.map(([name]) => name),
    }
    writeFileSync(this.#plan, JSON.stringify(plan), { mode: FILE_MODE })
    carryOut(this.#root, this.#database, plan)
  }

  /** After an error: puts the files back as far as the disk allows. Never throws. */
  undo(): void {
    this.finish()
    for (const [path, before] of this.#before) {
      orUndefined(() => {
        removeFile(path + this.#suffix)
        if (!before) removeFile(path)
        else if (!readBytes(path)?.equals(before)) replaceFiles([[path, before]])
      })
    }
  }

  /** Never throws: the next writer removes a plan that is left behind. */
  finish(): void {
    if (this.#plan) orUndefined(() => removeFile(this.#plan))
  }
}
