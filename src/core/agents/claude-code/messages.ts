import { fields, string, textOf } from '../fields.ts'
import type { Fields } from '../fields.ts'
import { dayKey, keyOf, withoutInjected } from '../messages.ts'
import type { LogFormat, PastMessage, RowReader } from '../messages.ts'

const OTHER_ROWS = new Set(
  'assistant system summary progress queue-operation permission-mode file-history-snapshot custom-title ai-title last-prompt tag agent-name pr-link'.split(
    ' ',
  ),
)

/** When the user turns a tool call down and says why, their reason is stored inside the tool's result. */
const REJECTION = /^The user doesn't want to proceed[^]*?the user said:\s*([^]*?)(?:\n\nNote: [^]*)?$/

const SUBAGENT_FILE = /^agent-[\da-f]+$/
const SLASH_OR_SHELL_COMMAND = /^(?:\/[\w:-]+(?:\s|$)|!)/
const PASTE_PLACEHOLDER = /\[Pasted text #\d+[^\]]{0,30}\]/g

/** `history.jsonl` has a placeholder where the transcript has pasted text, so the time must match them too. */
const aliasesOf = (sessionId: string, saidAt: number, text: string): string[] => [
  dayKey(saidAt, text),
  keyOf(sessionId, Math.floor(saidAt / 60_000)),
]

const isHuman = (origin: unknown): boolean =>
  origin === undefined || origin === null || fields(origin)['kind'] === 'human'

function typedIn(row: Fields): string {
  if (row['isMeta'] || row['isCompactSummary'] || row['isSidechain'] || row['forkedFrom']) return ''
  if (row['type'] === 'attachment') {
    // A message typed while the agent works.
    const { type, commandMode, origin, prompt } = fields(row['attachment'])
    return type === 'queued_command' && commandMode === 'prompt' && isHuman(origin) ? textOf(prompt) : ''
  }
  if (!isHuman(row['origin'])) return ''
  const { content } = fields(row['message'])
  const results = Array.isArray(content)
    ? content.map(fields).filter(({ type }) => type === 'tool_result')
    : []
  if (results.length === 0) return textOf(content)
  const [reason = ''] = results.flatMap((result) =>
    result['is_error'] ? (REJECTION.exec(textOf(result['content']))?.[1] ?? []) : [],
  )
  return reason
}

const isTranscriptRow = (row: Fields): boolean =>
  typeof row['type'] === 'string' && ['sessionId', 'uuid', 'leafUuid', 'messageId'].some((key) => key in row)

/** Reads one conversation. `name` is the file's name, which is the conversation's id. */
function transcriptReader(name: string): RowReader {
  const messages: PastMessage[] = []
  let [cwd, startedIn, isSubagent] = ['', '', SUBAGENT_FILE.test(name)]
  let isFirst = true
  return {
    messages,
    add(row) {
      if (isFirst && row['isSidechain'] === true) isSubagent = true
      isFirst = false
      cwd = string(row['cwd']) || cwd
      startedIn ||= cwd
      if (row['type'] !== 'user' && row['type'] !== 'attachment') return OTHER_ROWS.has(string(row['type']))
      const text = isSubagent ? '' : withoutInjected(typedIn(row))
      if (text === '') return true
      const saidAt = Date.parse(string(row['timestamp']))
      if (Number.isNaN(saidAt)) return false
      const sessionId = string(row['sessionId']) || name
      messages.push({
        agent: 'claude-code',
        sessionId,
        turn: messages.length + 1,
        cwd,
        startedIn,
        saidAt,
        text,
        // A fork's copy keeps the time, or the id, or both.
        key: keyOf(saidAt, text),
        sameAs: row['uuid'] === undefined ? undefined : keyOf(string(row['uuid']), text),
        aliases: aliasesOf(sessionId, saidAt, text),
      })
      return true
    },
  }
}

const isHistoryRow = ({ display, timestamp }: Fields): boolean =>
  typeof display === 'string' && typeof timestamp === 'number'

/** `history.jsonl`, which has the typed prompts of conversations whose transcripts have expired. */
function historyReader(): RowReader {
  const messages: PastMessage[] = []
  const turns = new Map<string, number>()
  return {
    messages,
    add(row) {
      if (!isHistoryRow(row)) return false
      const text = withoutInjected(string(row['display'])).replace(PASTE_PLACEHOLDER, '[pasted]')
      const [cwd, saidAt] = [string(row['project']), Number(row['timestamp'])]
      const sessionId = string(row['sessionId']) || `history-${keyOf(cwd)}`
      if (text === '' || SLASH_OR_SHELL_COMMAND.test(text)) return true
      turns.set(sessionId, (turns.get(sessionId) ?? 0) + 1)
      const turn = turns.get(sessionId) ?? 1
      messages.push({
        agent: 'claude-code',
        sessionId,
        turn,
        cwd,
        saidAt,
        text,
        key: keyOf(saidAt, text),
        secondHand: 'prompt-list',
        aliases: aliasesOf(sessionId, saidAt, text),
      })
      return true
    },
  }
}

export const format: LogFormat = {
  rowReader(row, name) {
    if (isHistoryRow(row)) return historyReader()
    return isTranscriptRow(row) ? transcriptReader(name) : undefined
  },
}
