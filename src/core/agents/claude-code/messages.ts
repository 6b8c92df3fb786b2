import { fields, labelsIn, list, string, textOf } from '../fields.ts'
import type { Fields } from '../fields.ts'
import { dayKey, freeText, keyOf, opensTemplate, withoutInjected } from '../messages.ts'
import type { LogFormat, PastMessage, RowReader } from '../messages.ts'

/** A row with one of these was written by the agent, or is a copy. */
const NOT_A_PERSONS = [
  'isMeta',
  'isSynthetic',
  'isCompactSummary',
  'isSidechain',
  'forkedFrom',
  'planContent',
  'sourceToolUseID',
]
/** How a program starts a conversation, as opposed to the terminal, an editor or the desktop app. */
const SCRIPTED = /^(?:sdk|mcp)|-action$/
const ANSWER = /"="([^]*?)"(?=, "|\.(?: |$))/g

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

/** `asked` has the options of the agent's questions, by the id of the call. */
function typedInResult(row: Fields, result: Fields, asked: Map<unknown, string[]>): string[] {
  const text = textOf(result['content'])
  if (result['is_error']) return [REJECTION.exec(text)?.[1] ?? '']
  const { questions, answers, annotations } = fields(row['toolUseResult'])
  const labels = questions && answers ? labelsIn(questions) : asked.get(result['tool_use_id'])
  if (!labels) return []
  const given = answers ? Object.values(fields(answers)) : [...text.matchAll(ANSWER)].map((match) => match[1])
  const notes = Object.values(fields(annotations)).map((each) => string(fields(each)['notes']))
  return [...given.map((answer) => freeText(string(answer), labels)), ...notes]
}

function typedIn(row: Fields, asked: Map<unknown, string[]>): string {
  if (NOT_A_PERSONS.some((flag) => row[flag]) || !isHuman(row['origin'])) return ''
  // A message typed while the agent works has a row of one of these two kinds, or of both.
  if (row['type'] === 'attachment') {
    const { type, commandMode, origin, prompt } = fields(row['attachment'])
    return type === 'queued_command' && commandMode === 'prompt' && isHuman(origin) ? textOf(prompt) : ''
  }
  if (row['type'] === 'queue-operation') {
    const text = row['reason'] === 'absorbed_mid_turn' ? textOf(row['content']) : ''
    return SLASH_OR_SHELL_COMMAND.test(text) ? '' : text
  }
  if (row['type'] !== 'user') return ''
  const { content } = fields(row['message'])
  const results = list(content).filter(({ type }) => type === 'tool_result')
  if (results.length === 0) return textOf(content)
  return results
    .flatMap((result) => typedInResult(row, result, asked))
    .filter(Boolean)
    .join('\n')
}

const isTranscriptRow = (row: Fields): boolean =>
  typeof row['type'] === 'string' && ['sessionId', 'uuid', 'leafUuid', 'messageId'].some((key) => key in row)

/** Reads one conversation. `name` is the file's name, which is the conversation's id. */
function transcriptReader(name: string): RowReader {
  const messages: PastMessage[] = []
  const folders = new Set<string>()
  let [cwd, isSubagent] = ['', SUBAGENT_FILE.test(name)]
  let [isFirst, scripted, templateIsNext] = [true, false, false]
  let enqueued: unknown
  const asked = new Map<unknown, string[]>()
  /** The texts of this turn's attachments, and its messages that so far have only a queue's row. */
  const [attached, absorbed] = [new Set<string>(), new Map<string, PastMessage>()]

  /** What a person typed in the row, as far as the rows before it show. */
  function read(row: Fields): string {
    const { type, operation, subtype } = row
    if (operation === 'enqueue') enqueued = row['content']
    const raw = typedIn(operation === 'remove' ? { content: enqueued, ...row } : row, asked)
    const isTemplate = templateIsNext && type === 'user' && fields(row['origin'])['kind'] !== 'human'
    if (type === 'user' || type === 'assistant' || subtype === 'local_command')
      templateIsNext = opensTemplate(raw)
    if (type === 'assistant')
      for (const { id, name: tool, input } of list(fields(row['message'])['content']))
        if (tool === 'AskUserQuestion') asked.set(id, labelsIn(fields(input)['questions']))
    if (type === 'attachment') {
      // The attachment tells who sent the message, so it counts in place of the queue's row.
      const text = withoutInjected(textOf(fields(row['attachment'])['prompt']))
      const twin = absorbed.get(text)
      if (twin) messages.splice(messages.lastIndexOf(twin), 1)
      if (!absorbed.delete(text)) attached.add(text)
    }
    const text = isTemplate && !templateIsNext ? '' : withoutInjected(raw)
    if (type === 'user' && text) for (const turns of [attached, absorbed]) turns.clear()
    return type === 'queue-operation' && text && attached.delete(text) ? '' : text
  }

  return {
    messages,
    add(row) {
      if (isFirst && row['isSidechain'] === true) isSubagent = true
      isFirst = false
      cwd = string(row['cwd']) || cwd
      if (cwd) folders.add(cwd)
      if (row['entrypoint']) scripted = SCRIPTED.test(string(row['entrypoint']))
      const text = isSubagent ? '' : read(row)
      if (text === '') return true
      const saidAt = Date.parse(string(row['timestamp']))
      if (Number.isNaN(saidAt)) return false
      const sessionId = string(row['sessionId']) || name
      const message: PastMessage = {
        agent: 'claude-code',
        sessionId,
        turn: (messages.at(-1)?.turn ?? 0) + 1,
        cwd,
        alsoIn: [...folders],
        saidAt,
        text,
        scripted,
        // A fork's copy keeps the time, or the id, or both.
        key: keyOf(saidAt, text),
        sameAs: row['uuid'] === undefined ? [] : [keyOf(string(row['uuid']), text)],
        aliases: aliasesOf(sessionId, saidAt, text),
      }
      messages.push(message)
      if (row['type'] === 'queue-operation') absorbed.set(text, message)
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
      if (!isHistoryRow(row)) return true
      const text = withoutInjected(string(row['display'])).replace(PASTE_PLACEHOLDER, '[pasted]')
      const [cwd, saidAt] = [string(row['project']), Number(row['timestamp'])]
      const sessionId = string(row['sessionId']) || `history-${keyOf(cwd)}`
      if (text === '' || SLASH_OR_SHELL_COMMAND.test(text)) return true
      const turn = (turns.get(sessionId) ?? 0) + 1
      turns.set(sessionId, turn)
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
  workIn: ({ type: row, message, isSidechain }) =>
    list(row === 'assistant' && !isSidechain && fields(message)['content']).map(
      ({ type, name, input, text }) =>
        type === 'tool_use'
          ? { name: string(name), args: JSON.stringify(fields(input)) }
          : { text: string(text) },
    ),
}
