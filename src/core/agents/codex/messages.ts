import { fields, string, textOf } from '../fields.ts'
import type { Fields } from '../fields.ts'
import { dayKey, keyOf, withoutInjected } from '../messages.ts'
import type { LogFormat, PastMessage, RowReader } from '../messages.ts'

/** `response_item` rows repeat each prompt among injected context, so they are never read. */
const OTHER_ROWS = [
  'response_item',
  'turn_context',
  'compacted',
  'world_state',
  'inter_agent_communication',
  'inter_agent_communication_metadata',
]

/** The editor extension puts the open files and the selection before this heading. */
const REQUEST_HEADING = /^[^]*?^## My request(?: for Codex)?:/m

function typedIn({ type, message, item }: Fields): string {
  // The legacy format, and then the paginated one.
  if (type === 'user_message') return string(message)
  return type === 'item_completed' && fields(item)['type'] === 'UserMessage'
    ? textOf(fields(item)['content'])
    : ''
}

const isRolloutRow = ({ type, payload }: Fields): boolean =>
  payload !== undefined && ['session_meta', 'event_msg', ...OTHER_ROWS].includes(string(type))

/** Reads one thread. The file's `name` stands in for the thread's id if the first row is torn. */
function rolloutReader(name: string): RowReader {
  const messages: PastMessage[] = []
  let meta: Fields | undefined
  let [cwd, chain, isFork] = ['', '', false]
  return {
    messages,
    add({ type, payload: data, timestamp }) {
      const payload = fields(data)
      if (type === 'session_meta') {
        // A legacy fork replays its parent's rows after its own first one.
        isFork ||= meta !== undefined || Boolean(payload['forked_from_id'] && !payload['history_base'])
        meta ??= payload
      }
      if (type === 'session_meta' || type === 'turn_context') cwd = string(payload['cwd']) || cwd
      if (type !== 'event_msg') return type === 'session_meta' || OTHER_ROWS.includes(string(type))
      const source = meta?.['source']
      const isSubagent =
        source === 'subagent' || 'subagent' in fields(source) || meta?.['thread_source'] === 'subagent'
      const text = isSubagent ? '' : withoutInjected(typedIn(payload).replace(REQUEST_HEADING, ''))
      if (text === '') return true
      const saidAt = Date.parse(string(timestamp))
      if (Number.isNaN(saidAt)) return false
      // Replayed rows get new times, so a copy is recognised by a hash of all the messages up to it.
      chain = keyOf(chain, text)
      const identity = isFork
        ? { key: chain, sameAs: keyOf(saidAt, text), secondHand: 'fork' as const, aliases: [chain] }
        : { key: keyOf(saidAt, text), aliases: [chain, dayKey(saidAt, text)] }
      messages.push({
        agent: 'codex',
        sessionId: string(meta?.['id']) || name,
        turn: messages.length + 1,
        cwd,
        startedIn: string(meta?.['cwd']),
        saidAt,
        text,
        ...identity,
      })
      return true
    },
  }
}

export const format: LogFormat = {
  rowReader: (row, name) => (isRolloutRow(row) ? rolloutReader(name) : undefined),
}
