import { clip } from '../base/text/clip.ts'
import { redactAndClip } from '../base/text/redact.ts'
import { sumTokens } from '../base/totals.ts'
import type { Tokens } from '../base/totals.ts'
import { BLANK_TURN } from './digest.ts'
import type { Digest, Limits, TurnSummary } from './digest.ts'
import { CONTEXT_LABEL, STEERING_HEADING } from './labels.ts'
import { classify } from './signals/classify.ts'
import type { Reading } from './signals/classify.ts'

/** The costly part of folding a prompt. It can be done beforehand, and holds only after the same `previous` message. */
export interface PromptReading extends Reading {
  previous: string | null
  masked: string
  /** The length that `masked` was clipped to. */
  limit: number
}

/** What the fold understands. Each agent's reader turns its own log rows into these. */
export type Event =
  | { kind: 'turn-start'; turn: number; seq: number; time: number }
  | { kind: 'turn-end'; reason: string; time: number }
  | { kind: 'prompt'; text: string; reading?: PromptReading | undefined }
  | { kind: 'note' | 'system'; text: string }
  | { kind: 'route'; provider: string; model: string; system: string | undefined }
  | { kind: 'answer'; id: string; text: string; usage: Tokens; provider?: string; model?: string }
  | { kind: 'tool-call'; name: string; args: string }
  | { kind: 'count'; counter: 'steps' | 'toolErrors' | 'retries' | 'compactions' }
  | { kind: 'folder'; cwd: string }
  | { kind: 'inherited-end'; seq: number }

/** Plain JSON, never changed in place: the harness caches it and compares it by reference. */
export interface FoldState {
  closed: Digest[]
  open: Digest | null
  /** The harness logs these only when they change, so they are carried from turn to turn. */
  request: Pick<Digest, 'provider' | 'model' | 'steered'>
  /** The start of the user's latest message, used to detect a repeated request. Null before the first. */
  previous: string | null
}

const PREVIOUS_CHARS = 600
const NAME_CHARS = 100
const KEPT_ANSWER_IDS = 50

export function initialState(): FoldState {
  return { closed: [], open: null, request: { provider: '', model: '', steered: false }, previous: null }
}

function openTurn({ request }: FoldState, turn: number, seq: number, startedAt: number): Digest {
  const noText = { toolCalls: [], finalText: '', interruption: '', answerIds: [] }
  return { ...structuredClone(BLANK_TURN), turn, seq, startedAt, ...request, ...noText }
}

/** A turn that no person started, such as one woken by a job notice, is left out. */
function close(state: FoldState, turn: Digest, limits: Limits): FoldState {
  const { closed } = state
  if (turn.messages === 0) return { ...state, open: null }
  return {
    ...state,
    open: null,
    closed: [...closed.slice(Math.max(0, closed.length + 1 - limits.maxKeptTurns)), turn],
  }
}

function readPrompt(text: string, previous: string | null, limit: number): PromptReading {
  return { ...classify(text, previous ?? undefined), previous, masked: redactAndClip(text, limit), limit }
}

/** Readings of prompts that follow each other, for a fold that keeps only excerpts. */
export function readPrompts(texts: readonly string[], previous: string | null): PromptReading[] {
  const readings: PromptReading[] = []
  for (const text of texts)
    readings.push(readPrompt(text, readings.at(-1)?.masked ?? previous, PREVIOUS_CHARS))
  return readings
}

function addPrompt(
  state: FoldState,
  open: Digest,
  { text, reading }: Event & { kind: 'prompt' },
  limits: Limits,
): FoldState {
  const limit = Math.max(limits.maxPromptChars, PREVIOUS_CHARS)
  const fits = reading?.previous === state.previous && reading.limit === limit
  const { masked, correction, continuation, cues } = fits ? reading : readPrompt(text, state.previous, limit)
  const turn = {
    ...open,
    messages: open.messages + 1,
    continuation: continuation && (open.messages === 0 || open.continuation),
  }
  // Once the agent has begun, a correction is about this turn; until then, about the one before.
  if (correction && open.messages > 0 && open.steps > 1) {
    turn.interrupted = cues
    if (limits.maxAssistantChars > 0) turn.interruption = clip(masked, limits.maxPromptChars)
  } else {
    turn.prompt = clip(open.prompt ? `${open.prompt}\n${masked}` : masked, limits.maxPromptChars)
    if (correction && state.previous !== null) turn.corrects = cues
  }
  return { ...state, open: turn, previous: clip(masked, PREVIOUS_CHARS) }
}

function addWork(open: Digest, event: Event, limits: Limits): Digest {
  switch (event.kind) {
    case 'count':
      return { ...open, [event.counter]: open[event.counter] + 1 }
    case 'tool-call': {
      const turn = { ...open, toolCallCount: open.toolCallCount + 1 }
      if (open.toolCalls.length < limits.maxToolCallsPerTurn) {
        const call = {
          name: redactAndClip(event.name, NAME_CHARS),
          args: redactAndClip(event.args, limits.maxToolCallChars),
        }
        turn.toolCalls = [...open.toolCalls, call]
      }
      return turn
    }
    case 'answer': {
      const spoke = event.text.trim() !== ''
      const turn = { ...open, usage: sumTokens(open.usage, event.usage), answered: open.answered || spoke }
      if (limits.maxAssistantChars > 0) {
        if (spoke) turn.finalText = redactAndClip(event.text, limits.maxAssistantChars)
        turn.answerIds = [...open.answerIds.slice(1 - KEPT_ANSWER_IDS), event.id]
      }
      return turn
    }
    case 'note':
      if (!event.text.startsWith(CONTEXT_LABEL)) return open
      return {
        ...open,
        enrichment: redactAndClip(event.text.slice(CONTEXT_LABEL.length).trim(), limits.maxPromptChars),
      }
    default:
      return open
  }
}

function setRequest(state: FoldState, change: Partial<FoldState['request']>): FoldState {
  const request = { ...state.request, ...change }
  return { ...state, request, open: state.open && { ...state.open, ...request } }
}

/** One step of the fold. An event that changes nothing returns the same state. */
export function fold(state: FoldState, event: Event | undefined, limits: Limits): FoldState {
  if (!event) return state
  const { open } = state
  if (event.kind === 'turn-start') {
    const before = open ? close(state, { ...open, endedAt: event.time }, limits) : state
    return { ...before, open: openTurn(state, event.turn, event.seq, event.time) }
  }
  if (event.kind === 'system') return setRequest(state, { steered: event.text.includes(STEERING_HEADING) })
  if (event.kind === 'route') {
    const steered = event.system?.includes(STEERING_HEADING) ?? state.request.steered
    return setRequest(state, {
      provider: clip(event.provider, NAME_CHARS),
      model: clip(event.model, NAME_CHARS),
      steered,
    })
  }
  if (event.kind === 'answer' && event.provider && !state.request.provider) {
    // A fold that starts in the middle of a log has missed the route, so it takes the answer's.
    const route = { provider: clip(event.provider, NAME_CHARS), model: clip(event.model ?? '', NAME_CHARS) }
    return fold(setRequest(state, route), event, limits)
  }
  if (!open) return state
  if (event.kind === 'turn-end') {
    return close(state, { ...open, finished: true, endedAt: event.time, endReason: event.reason }, limits)
  }
  if (event.kind === 'prompt') return addPrompt(state, open, event, limits)
  const turn = addWork(open, event, limits)
  return turn === open ? state : { ...state, open: turn }
}

/** The closed turns, then the open one if it has a message from a person. */
export function turnsOf({ closed, open }: FoldState): Digest[] {
  return open && open.messages > 0 ? [...closed, open] : closed
}

export function summarise(digest: Digest): TurnSummary {
  const {
    toolCalls: _calls,
    finalText: _text,
    interruption: _interruption,
    answerIds: _ids,
    ...summary
  } = digest
  return summary
}
