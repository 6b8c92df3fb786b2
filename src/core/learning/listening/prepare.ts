// Reads what a message needs from its conversation's log: a correction's tool calls, the answer that it points at,
// and the route if it came with none.
import { hookAgentOf } from '../../agents/names.ts'
import { workSince } from '../../agents/read-logs.ts'
import { clip } from '../../base/text/clip.ts'
import { redactAndClip } from '../../base/text/redact.ts'
import type { Tacit } from '../../context/tacit.ts'
import { isForgotten } from '../../records/forgotten.ts'
import type { WaitingMessage } from '../../records/messages.ts'
import { settingsOf } from '../../records/settings/settings.ts'
import { turnSource } from '../../records/sources.ts'
import type { Source } from '../../records/sources.ts'
import type { Digest, Limits } from '../../timeline/digest.ts'
import type { Said } from './request.ts'

export type Ready = WaitingMessage & Said

const TOOL_CALLS = 4
const TOOL_CALL_CHARS = 200
const ANSWER_CHARS = 600
/** Enough of an answer to hold its end. */
const WHOLE_ANSWER_CHARS = 200_000

/** The turn that a message answers, masked. */
type Answered = Pick<Digest, 'finalText' | 'toolCalls'> & { source: Source }

const endOfAnswer = (masked: string): string =>
  masked.slice(clip(masked, Math.max(0, masked.length - ANSWER_CHARS)).length)

/** Undefined if the agent's log is gone or lacks the turn. The message is then listened to alone. */
async function answeredInLog(message: WaitingMessage, limits: Limits): Promise<Answered | undefined> {
  const { sessionId, cwd, repliesTo: turn, saidAt: until, logPath: path, logTurn: turnId } = message
  const agent = hookAgentOf(message.agent)
  const found = agent && turnId && (await workSince(agent, { path, turnId, until }).catch(() => undefined))
  if (!found || !found.at) return undefined
  const { at, work, alsoIn } = found
  const answer = work.flatMap((part) => ('text' in part && part.text.trim()) || []).at(-1) ?? ''
  return {
    source: { sessionId, cwd, turn, at, lastAt: until, alsoIn },
    finalText: redactAndClip(answer, limits.maxAssistantChars),
    toolCalls: work
      .filter((part) => 'name' in part)
      .slice(-TOOL_CALLS)
      .map(({ name, args }) => ({ name, args: redactAndClip(args, limits.maxToolCallChars) })),
  }
}

export async function prepare(tacit: Tacit, message: WaitingMessage): Promise<Ready> {
  const { sessionId, turn, repliesTo, correction } = message
  const wantsAnswer = message.lastAnswer === ''
  const looksBack = Boolean(correction) || wantsAnswer
  const limits = { ...settingsOf(tacit), maxToolCallsPerTurn: 500 }
  if (wantsAnswer) limits.maxAssistantChars &&= WHOLE_ANSWER_CHARS
  const isEnough = (turns: readonly Digest[]): boolean =>
    turns.some((each) => each.turn <= (looksBack ? repliesTo : turn))
  const readsTimeline = !hookAgentOf(message.agent) && (looksBack || !message.provider)
  const timeline = readsTimeline ? await tacit.conversations.read(sessionId, limits, isEnough) : null
  const { provider = '', model = '' } = message.provider
    ? message
    : (timeline?.turns.find((each) => each.turn === turn) ?? {})
  const said: Ready = { ...message, provider, model, lastAnswer: null }
  if (!looksBack) return said

  const digest = timeline?.turns.find((each) => each.turn === repliesTo)
  const before =
    timeline && digest
      ? { ...digest, source: turnSource(timeline.conversation, digest) }
      : await answeredInLog(message, limits)
  if (!before || isForgotten(tacit, before.source)) return said
  said.contextFrom = before.source
  if (wantsAnswer) said.lastAnswer = endOfAnswer(before.finalText)
  if (correction)
    said.lastToolCalls = before.toolCalls
      .slice(-TOOL_CALLS)
      .map(({ name, args }) => ({ name, args: clip(args, TOOL_CALL_CHARS) }))
  return said
}
