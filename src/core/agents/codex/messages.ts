import { fields, labelsIn, list, parseRow, string, textOf } from '../fields.ts'
import type { Fields } from '../fields.ts'
import { dayKey, freeText, keyOf, withoutInjected } from '../messages.ts'
import type { LogFormat, PastMessage, RowReader } from '../messages.ts'

const ROWS = ['session_meta', 'event_msg', 'response_item', 'turn_context', 'compacted']
/** The `source` of a thread that a program drives. */
const SCRIPTED = ['exec', 'mcp']

/** The editor extension puts the open files and the selection before this heading. */
const REQUEST_HEADING = /^[^]*?^## My request(?: for Codex)?:/m

function typedIn({ type, message, item }: Fields): string {
  // The legacy format, and then the paginated one.
  if (type === 'user_message') return string(message)
  return type === 'item_completed' && fields(item)['type'] === 'UserMessage'
    ? textOf(fields(item)['content'])
    : ''
}

/**
 * `response_item` rows repeat each prompt among injected context, so only the answers to the agent's questions are
 * read from them. `asked` has the options of those questions, by the id of the call.
 */
function answerIn(item: Fields, asked: Map<unknown, string[]>): string {
  if (item['name'] === 'request_user_input')
    asked.set(item['call_id'], labelsIn(parseRow(string(item['arguments']))?.['questions']))
  const labels = item['type'] === 'function_call_output' && asked.get(item['call_id'])
  if (!labels) return ''
  return Object.values(fields(parseRow(string(item['output']))?.['answers']))
    .flatMap((each) => fields(each)['answers'])
    .map((answer) => freeText(string(answer), [...labels, 'None of the above']).replace(/^user_note: /, ''))
    .filter(Boolean)
    .join('\n')
}

const isRolloutRow = ({ type, payload }: Fields): boolean =>
  payload !== undefined && ROWS.includes(string(type))

/** Reads one thread. The file's `name` stands in for the thread's id if the first row is torn. */
function rolloutReader(name: string): RowReader {
  const messages: PastMessage[] = []
  const asked = new Map<unknown, string[]>()
  const folders = new Set<string>()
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
      if (cwd) folders.add(cwd)
      if (type !== 'event_msg' && type !== 'response_item') return true
      const source = meta?.['source']
      const isSubagent =
        source === 'subagent' || 'subagent' in fields(source) || meta?.['thread_source'] === 'subagent'
      const typed = type === 'event_msg' ? typedIn(payload) : answerIn(payload, asked)
      const text = isSubagent ? '' : withoutInjected(typed.replace(REQUEST_HEADING, ''))
      if (text === '') return true
      const saidAt = Date.parse(string(timestamp))
      if (Number.isNaN(saidAt)) return false
      // Replayed rows get new times, so a copy is recognised by a hash of all the messages up to it.
      chain = keyOf(chain, text)
      const identity = isFork
        ? { key: chain, sameAs: [keyOf(saidAt, text)], secondHand: 'fork' as const, aliases: [chain] }
        : { key: keyOf(saidAt, text), aliases: [chain, dayKey(saidAt, text)] }
      messages.push({
        agent: 'codex',
        sessionId: string(meta?.['id']) || name,
        turn: messages.length + 1,
        cwd,
        alsoIn: [...folders],
        saidAt,
        text,
        scripted: SCRIPTED.includes(string(source)),
        ...identity,
      })
      return true
    },
  }
}

export const format: LogFormat = {
  rowReader: (row, name) => (isRolloutRow(row) ? rolloutReader(name) : undefined),
  workIn({ type: row, payload }) {
    const { type, role, content, name, arguments: args, input } = fields(row === 'response_item' && payload)
    if (type === 'function_call' || type === 'custom_tool_call')
      return [{ name: string(name), args: string(args ?? input) }]
    const parts = list(content).map(({ text }) => string(text))
    return role === 'assistant' ? [{ text: parts.join('\n') }] : []
  },
}
