import { setImmediate as nextTick } from 'node:timers/promises'
import { readEvent, readHeader } from '../core/agents/dsh/events.ts'
import { within } from '../core/base/deadline.ts'
import { movedTo } from '../core/timeline/digest.ts'
import type { Conversation } from '../core/timeline/digest.ts'
import type { Event } from '../core/timeline/fold.ts'
import type { Context, Session } from './harness.ts'

const FLUSH_WAIT_MS = 2000
/** Few enough that reading them and copying them to the worker does not stall the harness. */
const ROWS_AT_A_TIME = 200

/** Takes a conversation's events, a batch at a time. */
export type OnBatch = (batch: { conversation: Conversation; events: Event[] }) => void

/** The folders that each conversation has moved to, in order. Its header keeps the first one. */
const moves = new WeakMap<Session, string[]>()

export function conversationOf(session: Session): Conversation {
  return (moves.get(session) ?? []).reduce(movedTo, readHeader(session.header, session.inheritedEventCount))
}

/** Follows changes of folder. A resumed conversation has made some already, which only the harness knows. */
export function watchFolders(ctx: Context, attempt: (work: () => void) => void): void {
  ctx.on('session/event', (session, row) =>
    attempt(() => {
      const known = moves.get(session)
      const event = row.type.endsWith('/change') ? readEvent(row) : undefined
      if (event?.kind === 'folder') moves.set(session, [...(known ?? []), event.cwd])
      else if (!known) moves.set(session, [ctx.get('workingDirectory')?.get(session) ?? []].flat())
    }),
  )
}

/** Has the harness write an open conversation's latest events to its log. It never rejects. */
export async function flushSession(ctx: Context, id: string): Promise<void> {
  const sessions = ctx.get('sessions')
  const live = sessions?.get(id)
  if (live && sessions?.flush) await within(FLUSH_WAIT_MS, sessions.flush(live)).catch(() => {})
}

async function inBatches(
  conversation: Conversation,
  rows: Iterable<unknown>,
  onBatch: OnBatch,
): Promise<void> {
  let [events, count]: [Event[], number] = [[], 0]
  for (const row of rows) {
    const event = readEvent(row)
    if (event) events.push(event)
    if (++count % ROWS_AT_A_TIME > 0) continue
    onBatch({ conversation, events })
    events = []
    await nextTick()
  }
  onBatch({ conversation, events })
}

/** A conversation as the harness has it. Throws, or gives no batch, if the harness does not know it. */
export async function sessionEvents(ctx: Context, id: string, onBatch: OnBatch): Promise<void> {
  const query = ctx.get('sessionQuery')
  if (!query) return
  if (!query.observeSession) {
    const { session, events } = await query.readSession(id)
    return inBatches(readHeader(session), events, onBatch)
  }
  const observed = await query.observeSession(id, { projectionMode: 'none' })
  try {
    await inBatches(readHeader(observed.header, observed.inheritedEventCount), observed.events, onBatch)
  } finally {
    observed[Symbol.dispose]?.()
  }
}
