import { conversationsOnDisk } from '../core/agents/dsh/conversations.ts'
import { readHeader } from '../core/agents/dsh/events.ts'
import { TimelineReader, readFromDisk } from '../core/agents/dsh/read-log.ts'
import { within } from '../core/base/deadline.ts'
import type { Conversation, Limits, Timeline } from '../core/timeline/digest.ts'
import type { ConversationsPort } from '../core/timeline/port.ts'
import type { Context, Services, Session } from './harness.ts'

const FLUSH_WAIT_MS = 2000

export function conversationOf(session: Session): Conversation {
  return readHeader(session.header, session.inheritedEventCount)
}

function foldAll(conversation: Conversation, events: Iterable<unknown>, limits: Limits): Timeline {
  const reader = new TimelineReader(conversation, limits)
  for (const event of events) reader.add(event)
  return reader.timeline
}

async function readFromHarness(
  query: Services['sessionQuery'],
  id: string,
  limits: Limits,
): Promise<Timeline> {
  if (!query.observeSession) {
    const { session, events } = await query.readSession(id)
    return foldAll(readHeader(session), events, limits)
  }
  const observed = await query.observeSession(id, { projectionMode: 'none' })
  try {
    return foldAll(readHeader(observed.header, observed.inheritedEventCount), observed.events, limits)
  } finally {
    observed[Symbol.dispose]?.()
  }
}

/**
 * The log on disk comes first, since it can be read in pieces without stalling the harness. The harness
 * is asked for a conversation that it keeps elsewhere, or has not written yet.
 */
export function sessionsPort(ctx: Context, home: string): ConversationsPort {
  return {
    ...conversationsOnDisk(home),
    async read(id, limits) {
      const sessions = ctx.get('sessions')
      const live = sessions?.get(id)
      if (live && sessions?.flush) await within(FLUSH_WAIT_MS, sessions.flush(live)).catch(() => {})
      const query = ctx.get('sessionQuery')
      return (
        (await readFromDisk(home, id, limits)) ??
        (query ? readFromHarness(query, id, limits).catch(() => null) : null)
      )
    },
  }
}
