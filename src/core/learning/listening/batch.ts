import { turnKey } from '../../agents/messages.ts'
import { HARNESS } from '../../agents/names.ts'
import { clip } from '../../base/text/clip.ts'
import type { Tacit } from '../../context/tacit.ts'
import { withoutForgotten } from '../../records/forgotten.ts'
import type { Message } from '../../records/messages.ts'
import { settingsOf } from '../../records/settings/settings.ts'
import { turnSource } from '../../records/sources.ts'
import type { Digest } from '../../timeline/digest.ts'
import type { Said } from './request.ts'

/** After a failure the batch is smaller, so that a message that the model fails on does not block the others. */
const MESSAGES_BY_TRIES = [20, 5, 1]
export const MAX_BATCH_CHARS = 16_000
const TOOL_CALLS = 4
const TOOL_CALL_CHARS = 200

/** The first of `messages` that fit in one call; at least one. */
export function fitBatch<Each extends { text: string }>(messages: readonly Each[], tries = 0): Each[] {
  let chars = 0
  return messages
    .slice(0, MESSAGES_BY_TRIES[tries] ?? 1)
    .filter(({ text }, index) => (chars += text.length) <= MAX_BATCH_CHARS || index === 0)
}

export interface Ready {
  message: Message
  said: Said
}

/** Reads what a message needs from its conversation: a correction's tool calls, and the route if it came with none. */
export async function prepare(tacit: Tacit, message: Message): Promise<Ready> {
  const { sessionId, turn, cwd, saidAt, text, repliesTo, correction, agent } = message
  const said = { sessionId, turn, cwd, saidAt, text, repliesTo, correction, agent }
  const limits = { ...settingsOf(tacit), maxToolCallsPerTurn: 500 }
  const isEnough = (turns: readonly Digest[]): boolean =>
    turns.some((each) => each.turn <= (correction ? repliesTo : turn))
  const timeline =
    correction || !message.provider ? await tacit.conversations.read(sessionId, limits, isEnough) : null
  if (!timeline) return { message, said }
  const { conversation, turns } = timeline
  const { provider = '', model = '' } = message.provider
    ? message
    : (turns.find((each) => each.turn === turn) ?? {})
  const [before] = correction
    ? withoutForgotten(
        tacit,
        conversation,
        turns.filter((each) => each.turn === repliesTo),
      )
    : []
  const lastToolCalls = before?.toolCalls
    .slice(-TOOL_CALLS)
    .map(({ name, args }) => ({ name, args: clip(args, TOOL_CALL_CHARS) }))
  return {
    message: { ...message, provider, model },
    said: { ...said, lastToolCalls, toolCallsFrom: before && turnSource(conversation, before) },
  }
}

/** The keys of the turns that these messages opened, so that `tacit listen` does not read them again. */
export function promptKeys(messages: readonly Message[]): string[] {
  return messages.flatMap(({ sessionId, turn, repliesTo }) =>
    repliesTo < turn ? [turnKey(HARNESS, sessionId, turn)] : [],
  )
}
