import { keepLatest } from '../../base/latest.ts'
import { statOf } from '../../store/files.ts'
import type { Limits, Timeline } from '../../timeline/digest.ts'
import type { Enough, LogFile } from '../../timeline/port.ts'
import { MOVES_FROM_FORMAT } from './events.ts'
import { LogCursor, cursorNearEnd, readRange } from './log-lines.ts'
import { LogFold } from './read-log.ts'

/** The first look at a log's end takes this much of it, and each further look four times more. */
const FIRST_TAIL_BYTES = 64 * 1024
const KEPT_FOLDS = 6
const CHECKED_BYTES = 256

/** A fold that has reached the end of a log, and what the log looked like then. */
interface Paused extends LogFile {
  fold: LogFold
  inode: number | undefined
  lastBytes: Buffer
}

function bytesBefore(path: string, offset: number): Buffer {
  return readRange(path, Math.max(0, offset - CHECKED_BYTES), Math.min(offset, CHECKED_BYTES))
}

/** False if the log was replaced, cut or rewritten, as by the harness's repair after a crash. */
function wasOnlyAppendedTo({ path, size, changedAt }: LogFile, paused: Paused): boolean {
  return (
    statOf(path)?.ino === paused.inode &&
    (size > paused.size || changedAt === paused.changedAt) &&
    bytesBefore(path, paused.fold.cursor.offset).equals(paused.lastBytes)
  )
}

/** The latest turns, from ever longer tails of the log. Undefined if the tail would be most of the log. */
async function readTail(
  { path, size }: LogFile,
  limits: Limits,
  enough: Enough,
): Promise<Timeline | undefined> {
  for (let bytes = FIRST_TAIL_BYTES; bytes < size / 2; bytes *= 4) {
    const [header = ''] = new LogCursor(path).lines().next().value ?? []
    const result = await new LogFold(cursorNearEnd(path, size, bytes), limits, header).readOn()
    if (result.outcome !== 'read') return undefined
    if (limits.excludedWorkspaces?.length && result.timeline.conversation.format >= MOVES_FROM_FORMAT)
      return undefined
    // The first turn's signals need the message before it, and a turn has no route until an answer has named one.
    const turns = result.timeline.turns.slice(1)
    if (turns[0]?.provider && enough(turns)) return { ...result.timeline, turns }
  }
  return undefined
}

/**
 * Reads conversations that are asked for again and again, at a cost that follows what is needed. A caller
 * that needs only the latest turns gets them from the log's end. For the others the log is folded once, and
 * from then on only what the harness has appended.
 */
export class OpenLogs {
  readonly #folds = new Map<string, Promise<Paused | undefined>>()

  /** Null for a log that cannot be read. */
  async read(log: LogFile, limits: Limits, enough?: Enough): Promise<Timeline | null> {
    const { maxPromptChars, maxAssistantChars, maxToolCallChars, maxToolCallsPerTurn } = limits
    const key = [log.path, maxPromptChars, maxAssistantChars, maxToolCallChars, maxToolCallsPerTurn].join(' ')
    try {
      const tail = enough && !this.#folds.has(key) ? await readTail(log, limits, enough) : undefined
      return tail ?? (await this.#readAll(key, log, limits))
    } catch {
      return null
    }
  }

  async #readAll(key: string, log: LogFile, limits: Limits): Promise<Timeline | null> {
    const { path } = log
    // Reads of one log take turns, since they share its fold.
    const earlier = this.#folds.get(key)
    const { promise, resolve: pause } = Promise.withResolvers<Paused | undefined>()
    keepLatest(this.#folds, KEPT_FOLDS, key, promise)
    try {
      const paused = await earlier
      const fold =
        paused && wasOnlyAppendedTo(log, paused) ? paused.fold : new LogFold(new LogCursor(path), limits)
      const inode = statOf(path)?.ino
      const result = await fold.readOn()
      if (result.outcome !== 'read') return null
      pause({ ...log, fold, inode, lastBytes: bytesBefore(path, fold.cursor.offset) })
      return result.timeline
    } finally {
      pause(undefined)
    }
  }
}
