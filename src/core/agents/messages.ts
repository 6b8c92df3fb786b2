import { hash } from 'node:crypto'
import { DAY_MS } from '../base/calendar.ts'
import type { Route } from '../base/route.ts'
import type { Fields } from './fields.ts'
import type { AgentName } from './names.ts'

// What each agent's reader makes of a log: the messages that a person typed. No reader ever writes.

/** Records that repeat what other logs hold. */
export const SECOND_HAND = ['prompt-list', 'saved-copy', 'fork'] as const

export interface PastMessage {
  agent: AgentName
  sessionId: string
  turn: number
  cwd: string
  /** The folders that its conversation has been in. An exclusion of any keeps it out. */
  alsoIn?: string[] | undefined
  saidAt: number
  /** The latest that a part of it can have been typed, if it joins several messages. */
  lastAt?: number | undefined
  text: string
  /** The same for every copy of the message. */
  key: string
  /** More keys, for copies that differ in the first. */
  sameAs?: string[]
  /** A program drove its conversation, so no person typed it. */
  scripted?: boolean
  secondHand?: (typeof SECOND_HAND)[number]
  /** Looser keys. They match messages from different kinds of record, never two from the same kind. */
  aliases?: string[]
  /** For the only message of a conversation, a key of its text. */
  task?: string
  /** Set for the harness's messages, which go only to the provider that their conversation used. */
  route?: Route
}

export interface PastLog {
  messages: PastMessage[]
  /** Rows that could not be parsed. */
  skippedRows: number
}

/** Takes a JSON Lines file a row at a time, so that its size does not matter. */
export interface RowReader {
  /** Returns false for a message that it cannot use. A row of an unknown kind is ignored. */
  add(row: Fields): boolean
  messages: PastMessage[]
}

/** A part of the agent's reply, unmasked. */
export type Work = { text: string } | { name: string; args: string }

export type Unread = 'unknown-format' | 'unreadable' | 'too-large' | 'not-utf8'

/** How an agent's logs are recognised and read. */
export interface LogFormat {
  /** For a log that is not read row by row. It is known by its file's name, or by its first row. */
  whole?: { name: RegExp; firstRow?(row: Fields): boolean; read(path: string): Promise<PastLog | Unread> }
  /** A reader for the file named `name`, if this row shows that the file is the agent's. */
  rowReader?(row: Fields, name: string): RowReader | undefined
  /** What the agent said and called in a row. Never a tool's result. */
  workIn?(row: Fields): Work[]
}

export const keyOf = (...parts: (string | number)[]): string =>
  hash('sha256', parts.join('\0'), 'base64url').slice(0, 22)

/** Live listening records it too, so that a turn which was heard then is not paid for again. */
export const turnKey = (agent: string, sessionId: string, turn: number): string =>
  keyOf(agent, sessionId, turn)

/** The same for an agent with hooks, whose log numbers its turns in another way. */
export const wordsKey = (agent: string, sessionId: string, text: string): string =>
  keyOf(agent, sessionId, 'said', text)

/** An alias for the same words on the same day, since two records of one message differ a little in time. */
export const dayKey = (saidAt: number, text: string): string =>
  keyOf('day', Math.floor(saidAt / DAY_MS), text)

// Text that agents and editors put into the user's side of a conversation.

const ELEMENTS =
  'system-reminder|ide_\\w+|local-command-[a-z]+|command-(?:name|message|contents)|bash-(?:input|stdout|stderr)|(?:session-start|user-prompt-submit)-hook|task-notification|teammate-message|environment_context|user_instructions|turn_aborted|attached_files|additional_data|cursor_commands|subagent_notification|user_shell_command'
const CLOSED = new RegExp(`<(${ELEMENTS})(?: [^>]*)?>[^]*?</\\1>`, 'g')
/** An element that was cut off runs to the end. A tag in the middle of a line is only being talked about. */
const CUT_OFF = new RegExp(`^[ \\t]*<(?:${ELEMENTS})[ >][^]*`, 'm')

/** A message that opens with one of these is a program's from start to end. */
const PROGRAM_TAG = /^\s*<(?:local-command-stdout|session-start-hook|task-notification|tick|goal)>/

/** So is a message that is one element with a hyphen in its name, as each new kind of notice is. */
const NOTICE = /^\s*<([a-z]+(?:-[a-z]+)+)[ >][^]*<\/\1>\s*$/

/** How the messages begin that an agent or an editor's button writes in the user's name. */
const NOT_TYPED = new RegExp(
  `^(?:${[
    '\\[Request interrupted by user',
    'This session is being continued from a previous conversation',
    'Caveat: The messages below were generated',
    'Base directory for this skill:',
    'Stop hook feedback:',
    'Continue from where you left off\\.$',
    '# AGENTS\\.md instructions for ',
    'Implement the following plan:\\s+#',
    'PLEASE IMPLEMENT THIS PLAN:',
    '(?:.*\\n+)?Implement the plan as specified, it is attached for your reference',
    '(?:Implement the plan\\.|Start implementation)$',
    'For the code present, we get this error:',
    '(?:@\\w+ )?(?:Continue|Pause|Enable|Accept|Cancel): "',
    'Continue to iterate\\?',
    '@\\w+ Try Again',
  ].join('|')})`,
)

const COMMAND = /^<command-name>\/?([^<]*)<\/command-name>/m
/** The commands that run in the agent itself. Any other stands for a template. */
const BUILT_IN =
  /^(?:clear|compact|model|resume|exit|config|context|cost|status|help|login|mcp|permissions|effort)$/

const commandIn = (message: string): string | undefined =>
  /^\s*<(?:command|local-command|system)-/.test(message)
    ? COMMAND.exec(message.replace(/>\s*</g, '>\n<').trim())?.[1]
    : undefined

/** Returns the part of a message that a person typed, which may be empty. */
export function withoutInjected(message: string): string {
  if (commandIn(message) !== undefined) {
    // A slash command's arguments are typed, but a single word is a name or a switch.
    const args = /<command-args>([^]*?)<\/command-args>/.exec(message)?.[1]?.trim() ?? ''
    return /\s|\p{Script=Han}/u.test(args) ? args : ''
  }
  if (PROGRAM_TAG.test(message)) return ''
  const text = message
    .replace(CLOSED, '')
    .replace(CUT_OFF, '')
    .replace(/^<user_query>|<\/user_query>$/gm, '')
    .trim()
  return NOT_TYPED.test(text) || NOTICE.test(text) ? '' : text
}

/** Whether the user's next block, unless the agent speaks first, is the template that this message's command stands for. */
export function opensTemplate(message: string): boolean {
  const name = commandIn(message)
  return name !== undefined && !BUILT_IN.test(name) && !message.includes('<local-command-stdout>')
}

/** What the user wrote in an answer to the agent's question, beside the `labels` that they only picked. */
export function freeText(answer: string, labels: readonly string[]): string {
  const label = labels.find((each) => each && (answer === each || answer.startsWith(`${each}, `)))
  return label === undefined ? answer.trim() : freeText(answer.slice(label.length + 2), labels)
}
