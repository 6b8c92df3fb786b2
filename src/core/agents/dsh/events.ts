import { byKey, TOKEN_KEYS } from '../../base/totals.ts'
import type { Tokens } from '../../base/totals.ts'
import type { LoggedAction, Outcome } from '../../timeline/action.ts'
import type { Conversation } from '../../timeline/digest.ts'
import type { Event } from '../../timeline/fold.ts'
import { REMINDER_LABEL } from '../../timeline/labels.ts'
import { fields, list, string, textOf } from '../fields.ts'
import type { Fields } from '../fields.ts'
import { HARNESS } from '../names.ts'

// The one module that knows the harness's events, in log formats 0 to 4.

export const NEWEST_FORMAT = 4
/** From this format on, a conversation can change folder. */
export const MOVES_FROM_FORMAT = 4
const PLUGIN_NAME = 'dsh-tacit'
export const STEERING_SECTION = 'tacit:steering'

const count = (value: unknown): number =>
  typeof value === 'number' && value > 0 && value < Infinity ? value : 0
/** The only `source` with which a log of this format stays readable. */
export function noteSource(format: number): Record<string, string> {
  return format >= 4 ? { kind: `plugin:${PLUGIN_NAME}` } : { kind: 'plugin', plugin: PLUGIN_NAME }
}

export const readUsage = (usage: unknown): Tokens => byKey(TOKEN_KEYS, (key) => count(fields(usage)[key]))

/** A user-role message, if the owner or Tacit wrote it. Only a guest's has a `principal`. */
function readMessage(value: unknown): { kind: 'prompt' | 'note'; text: string } | undefined {
  const message = fields(value)
  const { kind, plugin, principal } = fields(message['source'])
  if (kind === 'user' && !principal) return { kind: 'prompt', text: textOf(message['content']) }
  const ours = kind === `plugin:${PLUGIN_NAME}` || (kind === 'plugin' && plugin === PLUGIN_NAME)
  return ours ? { kind: 'note', text: textOf(message['content']) } : undefined
}

/** The texts of those of `messages` that the owner typed. */
export const promptsIn = (messages: readonly unknown[]): string[] =>
  messages.map(readMessage).flatMap((message) => (message?.kind === 'prompt' ? [message.text] : []))

/** Through format 3 a result's text is inside a block of the message. */
const resultText = ({ content }: Fields): string => textOf(content) || textOf(list(content)[0]?.['content'])

/** How far into an error a reminder may start. `run_code` puts its own words first. */
const REMINDER_WITHIN = 1000

/** The harness logs a call that a check turned back as an error, so only its text distinguishes it from a real one. */
function outcomeOf(message: Fields, error: unknown): Outcome {
  const failed =
    message['isError'] === true ||
    Boolean(error) ||
    list(message['content']).some((block) => block['isError'] === true)
  if (!failed) return 'ran'
  return resultText(message).slice(0, REMINDER_WITHIN).includes(REMINDER_LABEL) ? 'turned-back' : 'failed'
}

export interface ToolRow {
  id: string
  call?: { name: string; args: unknown; seq: number; time: number }
  result?: Pick<LoggedAction, 'outcome' | 'overwrote'>
}

/** A tool's call or result. A call made inside `run_code` has both in one row. */
export function readToolRow(value: unknown): ToolRow | undefined {
  const { type, seq, time, data: body } = fields(value)
  const data = fields(body)
  const call = { name: string(data['name']), args: data['arguments'], seq: count(seq), time: count(time) }
  const resultOf = (message: Fields): NonNullable<ToolRow['result']> => ({
    outcome: outcomeOf(message, data['error']),
    overwrote: resultText(message).includes('Updated file'),
  })
  if (type === 'tool/call') return { id: string(data['callId']), call }
  if (type === 'tool/code-dispatch' || type === 'tool/ptc-dispatch')
    return { id: string(data['subCallId']), call, result: resultOf(data) }
  if (type !== 'tool/result') return undefined
  const message = fields(data['message'])
  const id =
    fields(message['source'])['callId'] ??
    message['toolCallId'] ??
    list(message['content'])[0]?.['toolCallId']
  return { id: string(id), result: resultOf(message) }
}

function endReason(value: unknown): string {
  const { kind, reason } = fields(value)
  // A harness that shuts down aborts its turns too, which is no fault of the turn.
  if (kind === 'aborted' && fields(reason)['kind'] === 'disposed') return 'interrupted'
  return string(kind ?? value).slice(0, 40)
}

/** The text in which to look for the steering. Undefined if this message leaves the steering as it was. */
function systemText(message: Fields, replaces: boolean): string | undefined {
  const { sections, reset } = fields(message['source'])
  if (!Array.isArray(sections)) {
    // When the harness rewrites the first system message, it replaces the later ones with empty messages.
    const text = textOf(message['content'])
    return replaces && text === '' ? undefined : text
  }
  // Late 0.2 logs only the sections that changed, unless `reset` says that these replace them all.
  const own = list(sections).find((section) => section['name'] === STEERING_SECTION)
  if (!own) return reset === true ? '' : undefined
  return own['state'] === 'active'
    ? string(list(message['content'])[count(own['contentIndex'])]?.['text'])
    : ''
}

/** Undefined for an event that Tacit has no use for, whatever its shape. */
export function readEvent(value: unknown): Event | undefined {
  const event = fields(value)
  // Compaction repeats earlier messages, with a range in place of 'append'.
  const replaces = typeof event['surfaceOp'] === 'object' && event['surfaceOp'] !== null
  if (replaces && event['type'] !== 'system/message') return undefined
  const data = fields(event['data'])
  switch (event['type']) {
    case 'turn/start':
      return {
        kind: 'turn-start',
        turn: Math.floor(count(data['turn'])),
        seq: count(event['seq']),
        time: count(event['time']),
      }
    case 'turn/end':
      return { kind: 'turn-end', reason: endReason(data['reason']), time: count(event['time']) }
    case 'user/message':
      return readMessage(data)
    case 'system/message': {
      const text = systemText(fields(data['message']), replaces)
      return text === undefined ? undefined : { kind: 'system', text }
    }
    case 'request/header': {
      const { config, system } = fields(data['header'])
      const { provider, model } = fields(config)
      return {
        kind: 'route',
        provider: string(provider),
        model: string(model),
        system: typeof system === 'string' ? system : undefined,
      }
    }
    case 'assistant/message': {
      const { id, content, source } = fields(data['message'])
      const { provider, model } = fields(source)
      return {
        kind: 'answer',
        id: string(id),
        text: textOf(content),
        usage: readUsage(data['usage']),
        provider: string(provider),
        model: string(model),
      }
    }
    case 'tool/call':
      return { kind: 'tool-call', name: string(data['name']), args: string(data['arguments']) }
    case 'tool/result':
      return outcomeOf(fields(data['message']), data['error']) === 'failed'
        ? { kind: 'count', counter: 'toolErrors' }
        : undefined
    case 'step/start':
      return { kind: 'count', counter: 'steps' }
    case 'llm/retry':
      return { kind: 'count', counter: 'retries' }
    case 'compaction/start':
      return { kind: 'count', counter: 'compactions' }
    case 'workspace-root/change':
    case 'working-directory/change':
      return string(data['cwd']) ? { kind: 'folder', cwd: string(data['cwd']) } : undefined
    case 'session/end-seed':
      return data['inherited'] === true ? { kind: 'inherited-end', seq: count(event['seq']) } : undefined
    default:
      return undefined
  }
}

/** A session header, from a live session or the first row of a log. */
export function readHeader(value: unknown, inheritedEventCount?: unknown): Conversation {
  const header = fields(value)
  return {
    agent: HARNESS,
    oneShot: false,
    id: string(header['id']),
    cwd: string(header['cwd']),
    parentId: string(header['parentSession']),
    subagent: header['origin'] === 'subagent',
    inheritedSeq: count(inheritedEventCount ?? header['seedLength']),
    format: count(header['version']),
  }
}
