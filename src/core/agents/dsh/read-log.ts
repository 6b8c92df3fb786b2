import { setImmediate as nextTick } from 'node:timers/promises'
import type { Conversation, Digest, Limits, Timeline } from '../../timeline/digest.ts'
import type { Event } from '../../timeline/events.ts'
import { fold, initialState, turnsOf } from '../../timeline/fold.ts'
import type { LogResult } from '../../timeline/port.ts'
import { NEWEST_FORMAT, readEvent, readHeader } from './events.ts'
import { findLog, readLines } from './logs.ts'

/** Folds a whole log and keeps every turn, at a cost per event that does not grow with the log. */
export class TimelineReader {
  readonly #conversation: Conversation
  readonly #limits: Limits
  readonly #turns: Digest[] = []
  #state = initialState()

  constructor(conversation: Conversation, limits: Limits) {
    this.#conversation = { ...conversation }
    this.#limits = { ...limits, maxKeptTurns: 1 }
  }

  add(event: Event | undefined): void {
    if (event?.kind === 'inherited-end') this.#conversation.inheritedSeq = event.seq
    const { closed } = this.#state
    this.#state = fold(this.#state, event, this.#limits)
    if (this.#state.closed !== closed) this.#turns.push(...this.#state.closed)
  }

  get timeline(): Timeline {
    return {
      conversation: this.#conversation,
      turns: [...this.#turns, ...turnsOf({ ...this.#state, closed: [] })],
    }
  }
}

/** Streamed text repeats what the whole message says, and is most of a log. */
const STREAMED = /^\{"type":"(?:assistant\/chunk|[a-z-]+-chunks)"/
const PAUSE_AFTER_MS = 5

function parseRow(line: string): unknown {
  try {
    return JSON.parse(line.trim())
  } catch {
    return undefined
  }
}

/** Reads a log up to its last whole row, letting the event loop turn as it goes. */
export async function readLog(path: string, limits: Limits): Promise<LogResult> {
  let reader: TimelineReader | undefined
  let pausedAt = performance.now()
  try {
    for (const lines of readLines(path)) {
      for (const line of lines) {
        if (reader) {
          if (!STREAMED.test(line)) reader.add(readEvent(parseRow(line)))
          continue
        }
        const header = parseRow(line)
        const conversation = readHeader(header)
        if (header === undefined) return { outcome: 'unreadable' }
        if (!conversation.id || conversation.format > NEWEST_FORMAT) return { outcome: 'unknown-format' }
        reader = new TimelineReader(conversation, limits)
      }
      if (performance.now() - pausedAt > PAUSE_AFTER_MS) {
        await nextTick()
        pausedAt = performance.now()
      }
    }
  } catch {
    return { outcome: 'unreadable' }
  }
  return reader ? { outcome: 'read', timeline: reader.timeline } : { outcome: 'unreadable' }
}

export async function readFromDisk(
  home: string,
  sessionId: string,
  limits: Limits,
): Promise<Timeline | null> {
  const log = findLog(home, sessionId)
  const result = log && (await readLog(log.path, limits))
  return result?.outcome === 'read' ? result.timeline : null
}
