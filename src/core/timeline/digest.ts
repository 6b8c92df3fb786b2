import { clip } from '../base/text/clip.ts'
import { zeroTokens } from '../base/totals.ts'
import type { Cue } from './signals/vocabulary.ts'

export const PROJECTION_KEY = 'tacitTimeline'
export const EXCERPT_CHARS = 200

/** How much text a fold keeps. */
export interface Limits {
  maxKeptTurns: number
  maxPromptChars: number
  maxAssistantChars: number
  maxToolCallChars: number
  maxToolCallsPerTurn: number
  /** While there are any, a log is read from its start, where it may have moved into one. */
  excludedWorkspaces?: readonly string[]
}

/** Counters, signals and an excerpt: what the projection and the journal need. */
export function excerptLimits(maxKeptTurns: number): Limits {
  return {
    maxKeptTurns,
    maxPromptChars: EXCERPT_CHARS,
    maxAssistantChars: 0,
    maxToolCallChars: 0,
    maxToolCallsPerTurn: 0,
  }
}

/** For a reader that only counts. */
export const NO_TEXT: Limits = { ...excerptLimits(1), maxPromptChars: 0 }

/** A turn before its first event. */
export const BLANK_TURN = {
  turn: 0,
  /** The position of the turn's first event, which distinguishes a fork's own turns from the ones it copied. */
  seq: 0,
  startedAt: 0,
  /** 0 while the turn is open. */
  endedAt: 0,
  /** False for an open turn, and for one cut off by the start of the next. */
  finished: false,
  endReason: '',
  prompt: '',
  /** How many messages the user sent in this turn. */
  messages: 0,
  steps: 0,
  toolCallCount: 0,
  toolErrors: 0,
  retries: 0,
  compactions: 0,
  usage: zeroTokens(),
  model: '',
  provider: '',
  answered: false,
  /** The log shows that the system prompt contained Tacit's steering. */
  steered: false,
  continuation: false,
  /** Why the prompt reads as a correction of the turn before; empty if it does not. */
  corrects: [] as Cue[],
  /** Why a message sent mid-turn reads as a correction of this turn; empty if none does. */
  interrupted: [] as Cue[],
  /** The pre-send note. */
  enrichment: '',
}

/** One turn as the projection shows it. All text is masked. */
export type TurnSummary = typeof BLANK_TURN

/** One turn with the text that a model call may need. */
export interface Digest extends TurnSummary {
  toolCalls: { name: string; args: string }[]
  finalText: string
  /** The latest correction sent mid-turn. */
  interruption: string
  /** The ids of the agent's messages, which the harness's thumbs refer to. */
  answerIds: string[]
}

export interface Conversation {
  /** Its name in the registry of agents. */
  agent: string
  /** A headless or one-shot run, whose answer a script reads. False where that is not known. */
  oneShot: boolean
  id: string
  /** Where it is now. Empty when the harness gave none. */
  cwd: string
  /** The folders that it has moved out of. */
  alsoIn?: string[]
  /** The conversation that this one was forked from, or the one that started this subagent. */
  parentId: string
  subagent: boolean
  /** Events before this position are copies from the parent. */
  inheritedSeq: number
  format: number
}

export function movedTo(conversation: Conversation, cwd: string): Conversation {
  const { cwd: left, alsoIn = [] } = conversation
  return cwd === left ? conversation : { ...conversation, cwd, alsoIn: [...new Set([...alsoIn, left])] }
}

export interface Timeline {
  conversation: Conversation
  /** Oldest first, a fork's copies included. */
  turns: Digest[]
}

export type MessyReason = 'retry' | 'tool-error' | 'compaction' | 'cancelled' | 'rejected'

export function messyReasons(turn: TurnSummary): MessyReason[] {
  const reasons: MessyReason[] = []
  if (turn.retries > 0) reasons.push('retry')
  if (turn.toolErrors > 0) reasons.push('tool-error')
  if (turn.compactions > 0) reasons.push('compaction')
  if (turn.endReason === 'aborted') reasons.push('cancelled')
  if (turn.endReason === 'blocked') reasons.push('rejected')
  return reasons
}

export function isMessy(turn: TurnSummary): boolean {
  return messyReasons(turn).length > 0
}

/** Sent by a person in this conversation: neither a fork's copy nor a subagent's task. */
export function isOwn(
  conversation: Pick<Conversation, 'subagent' | 'inheritedSeq'>,
  turn: TurnSummary,
): boolean {
  return !conversation.subagent && turn.seq >= conversation.inheritedSeq && turn.messages > 0
}

/** Whether the user corrected `turn`, or null until they send another message. */
export function detectedCorrection(turn: TurnSummary, next: TurnSummary | undefined): boolean | null {
  if (turn.interrupted.length > 0) return true
  return next && next.messages > 0 ? next.corrects.length > 0 : null
}

/** A turn's prompt and answer, shortened for use as context in a model call. */
export function briefly({ prompt, finalText }: Digest): { prompt: string; answer: string } {
  return { prompt: clip(prompt, 600), answer: clip(finalText, 600) }
}

/** A turn that has just been prompted, or has just ended, with the one before it. */
export interface TurnEvent {
  conversation: Conversation
  turn: TurnSummary
  previous?: TurnSummary | undefined
}
