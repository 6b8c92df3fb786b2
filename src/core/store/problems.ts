import { appendFileSync, renameSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import * as z from 'zod'
import { orUndefined } from '../base/failure.ts'
import type { Code } from '../base/failure.ts'
import { oneLine } from '../base/text/plain.ts'
import { redactAndClip } from '../base/text/redact.ts'
import { FILE_MODE, makeFolder, readBytes, statOf } from './files.ts'

export type ProblemCode =
  Code | 'damaged-file' | 'job-dropped' | 'outage' | 'outage-over' | 'hook-failed' | 'older-tacit'

const problemSchema = z
  .object({
    time: z.number(),
    code: z.custom<ProblemCode>((code) => typeof code === 'string'),
    detail: z.string(),
    reason: z.string().optional(),
  })
  .transform((problem) =>
    // Releases 1.0.0 and 1.1.0 log this while they run on a database that a later one has migrated.
    /^tacit\.db .* this Tacit reads [12]$/.test(problem.detail)
      ? { ...problem, code: 'older-tacit' as const }
      : problem,
  )

export type Problem = z.output<typeof problemSchema>

const ROTATE_BYTES = 256 * 1024
const REPEAT_AFTER_MS = 60_000
const KEPT = 50

/**
 * The log of errors that had no caller to report to. It is a plain file of JSON lines, so that it works
 * when the database is damaged. Recent entries are also kept in memory, in case the disk is full.
 */
export class Problems {
  readonly #path: string
  readonly #now: () => number
  readonly #listener: ((problem: Problem) => void) | undefined
  #recent: Problem[] = []
  #unsaved: Problem[] = []

  constructor(path: string, now: () => number, listener?: (problem: Problem) => void) {
    this.#path = path
    this.#now = now
    this.#listener = listener
  }

  /** Never throws. */
  record(code: ProblemCode, detail: string, reason?: string): void {
    const problem = { time: this.#now(), code, detail: oneLine(redactAndClip(detail, 300)), reason }
    const isRepeat = (other: Problem): boolean =>
      other.code === code && other.detail === problem.detail && problem.time - other.time < REPEAT_AFTER_MS
    if (this.#recent.some(isRepeat)) return
    this.#recent = [...this.#recent.slice(1 - KEPT), problem]
    try {
      this.#listener?.(problem)
      makeFolder(dirname(this.#path))
      if ((statOf(this.#path)?.size ?? 0) > ROTATE_BYTES) renameSync(this.#path, `${this.#path}.1`)
      appendFileSync(this.#path, `${JSON.stringify(problem)}\n`, { mode: FILE_MODE })
    } catch {
      this.#unsaved = [...this.#unsaved.slice(1 - KEPT), problem]
    }
  }

  clear(): void {
    for (const path of [this.#path, `${this.#path}.1`]) rmSync(path, { force: true })
    this.#recent = []
    this.#unsaved = []
  }

  /** Newest first. */
  list(): Problem[] {
    const saved = orUndefined(() => readBytes(this.#path)?.toString().split('\n').slice(-KEPT)) ?? []
    const lines = new Set([...saved, ...this.#unsaved.map((problem) => JSON.stringify(problem))])
    const problems = [...lines].flatMap(
      (line) => orUndefined(() => problemSchema.parse(JSON.parse(line))) ?? [],
    )
    return problems.toSorted((a, b) => a.time - b.time).toReversed()
  }
}
