import { setImmediate as nextTick } from 'node:timers/promises'
import type { LoggedAction } from '../../timeline/action.ts'
import { movedTo } from '../../timeline/digest.ts'
import type { Conversation, Digest, Limits, Timeline } from '../../timeline/digest.ts'
import { fold, initialState, turnsOf } from '../../timeline/fold.ts'
import type { Event } from '../../timeline/fold.ts'
import type { LogResult } from '../../timeline/port.ts'
import { parseRow } from '../fields.ts'
import { isActingTool, readAction } from './actions.ts'
import { NEWEST_FORMAT, readEvent, readHeader, readToolRow } from './events.ts'
import { LogCursor, readLines } from './log-lines.ts'

/** Folds a conversation's events and keeps every turn, at a cost per event that does not grow with the log. */
export class TimelineReader {
  readonly #limits: Limits
  #conversation: Conversation
  #turns: Digest[] = []
  #state = initialState()

  constructor(conversation: Conversation, limits: Limits) {
    this.#conversation = conversation
    this.#limits = { ...limits, maxKeptTurns: 1 }
  }

  add(event: Event | undefined): void {
    if (event?.kind === 'inherited-end')
      this.#conversation = { ...this.#conversation, inheritedSeq: event.seq }
    if (event?.kind === 'folder') this.#conversation = movedTo(this.#conversation, event.cwd)
    const { closed } = this.#state
    this.#state = fold(this.#state, event, this.#limits)
    if (this.#state.closed === closed) return
    // A clipped string keeps the whole text that it was cut from in memory. A copy does not.
    const keepsText = this.#limits.maxAssistantChars > 0
    this.#turns.push(...(keepsText ? structuredClone(this.#state.closed) : this.#state.closed))
  }

  /** A reader that can be given more events without changing this one. */
  copy(): TimelineReader {
    const copy = new TimelineReader(this.#conversation, this.#limits)
    copy.#turns = [...this.#turns]
    copy.#state = this.#state
    return copy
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
const YIELD_AFTER_MS = 5

const eventOf = (line: string): Event | undefined =>
  STREAMED.test(line) ? undefined : readEvent(parseRow(line))

type UnreadLog = Exclude<LogResult, { outcome: 'read' }>

function readerFor(headerLine: string, limits: Limits): TimelineReader | UnreadLog {
  const header = parseRow(headerLine)
  if (header === undefined) return { outcome: 'unreadable' }
  const conversation = readHeader(header)
  if (!conversation.id || conversation.format > NEWEST_FORMAT) return { outcome: 'unknown-format' }
  return new TimelineReader(conversation, limits)
}

/** The fold of a log from a cursor onward. Reading again continues where the last read ended. */
export class LogFold {
  readonly cursor: LogCursor
  readonly #limits: Limits
  #reader: TimelineReader | UnreadLog | undefined

  /** `headerLine` is the log's first line, for a cursor that starts after it. */
  constructor(cursor: LogCursor, limits: Limits, headerLine?: string) {
    this.cursor = cursor
    this.#limits = limits
    if (headerLine !== undefined) this.#reader = readerFor(headerLine, limits)
  }

  /** Reads up to the last whole row, letting the event loop turn as it goes. Throws if the file cannot be read. */
  async readOn(): Promise<LogResult> {
    let yieldedAt = performance.now()
    for (const lines of this.cursor.lines()) {
      const reader = (this.#reader ??= readerFor(lines.shift() ?? '', this.#limits))
      if ('outcome' in reader) return reader
      for (const line of lines) reader.add(eventOf(line))
      if (performance.now() - yieldedAt > YIELD_AFTER_MS) {
        await nextTick()
        yieldedAt = performance.now()
      }
    }
    // Rows that the harness is still writing will be read again, so they go into a copy.
    const lines = this.cursor.leftOver()
    const reader = this.#reader ?? readerFor(lines.shift() ?? '', this.#limits)
    if ('outcome' in reader) return reader
    const last = lines.length > 0 ? reader.copy() : reader
    for (const line of lines) last.add(eventOf(line))
    return { outcome: 'read', timeline: last.timeline }
  }
}

/** Reads a whole log once. */
export function readLog(path: string, limits: Limits): Promise<LogResult> {
  return new LogFold(new LogCursor(path), limits).readOn().catch(() => ({ outcome: 'unreadable' }))
}

const argumentsOf = (args: unknown): unknown => (typeof args === 'string' ? parseRow(args) : args)

/** A log's tool calls that ran or changed something. A call with no result counts as failed. */
export function readActions(path: string): LoggedAction[] {
  const actions: LoggedAction[] = []
  const open = new Map<string, LoggedAction>()
  for (const line of readLines(path)) {
    if (!line.includes('"tool/')) continue
    const { id = '', call, result } = readToolRow(parseRow(line)) ?? {}
    const action = call && isActingTool(call.name) && readAction(call.name, argumentsOf(call.args))
    if (action) {
      const { seq, time } = call
      const logged: LoggedAction = { action, seq, time, outcome: 'failed', overwrote: false }
      actions.push(logged)
      open.set(id, logged)
    }
    if (!result) continue
    Object.assign(open.get(id) ?? {}, result)
    open.delete(id)
  }
  return actions
}
