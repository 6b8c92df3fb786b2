import * as z from 'zod/mini'
import { promptsIn, readEvent } from '../core/agents/dsh/events.ts'
import { keepLatest } from '../core/base/latest.ts'
import { SETTINGS } from '../core/base/settings.ts'
import { PROJECTION_KEY, excerptLimits } from '../core/timeline/digest.ts'
import type { TurnSummary } from '../core/timeline/digest.ts'
import { fold, initialState, summarise, turnsOf } from '../core/timeline/fold.ts'
import type { FoldState, PromptReading } from '../core/timeline/fold.ts'
import type { CoreThread } from './core-thread.ts'
import type { Context, PreStep, Session } from './harness.ts'
import { conversationOf } from './sessions-port.ts'

/** Tacit 0.x's was 4. Raise it whenever `FoldState` changes, so that the harness drops its cache. */
const STATE_VERSION = 5
const SETTINGS_FRESH_MS = 1000

interface View {
  turns: TurnSummary[]
}

// Shallow on purpose: the harness parses the view at every change, and a view that fails locks the user out of the conversation.
const list = z.custom<unknown[]>(Array.isArray)
const viewSchema = z.object({ turns: list })
const stateSchema = z.looseObject({ closed: list, request: z.looseObject({}) })

/** The harness's listeners get a conversation with its view, but not with its state. */
const stateBehind = new WeakMap<View['turns'], FoldState>()

/** Each conversation's `previous`, as the fold last had it. */
const previousIn = new WeakMap<Session, string | null>()

/** A reading is used moments after it is made. Only one whose step was cancelled stays longer. */
const KEPT = 16

/** By the prompt's text. */
type Readings = Map<string, PromptReading>

/**
 * Has the worker mask and classify each prompt just before the harness logs it. The projection's fold runs on
 * the harness's thread, where compiling the detector's patterns would be a stall of over 100 ms. A prompt
 * with no reading, as in a replayed history, is read by the fold itself, with the same result.
 */
function readAhead(ctx: Context, core: CoreThread): Readings {
  const ready: Readings = new Map()
  const prepare = async ({ agent, signal }: PreStep, entering: unknown[]): Promise<void> => {
    const prompts = promptsIn(entering)
    if (prompts.length === 0) return
    const previous = previousIn.get(agent.session) ?? null
    const answer = await core.askInTurn('read-prompts', { prompts, previous }, { signal })
    for (const [index, reading] of answer?.readings.entries() ?? [])
      keepLatest(ready, KEPT, prompts[index] ?? '', reading)
  }
  ctx.on('agent/pre-step', async (step, next) => {
    const decision = await next()
    await prepare(step, decision.messages ?? []).catch((error) => core.report(error))
    return decision
  })
  return ready
}

/** The projection in both of its shapes, that of harness 0.1.0 and that of later ones. Nothing in it throws. */
function projectionUnit(core: CoreThread, readings: Readings): object {
  let limits = excerptLimits(SETTINGS.maxKeptTurns.default)
  let askedAt = -Infinity
  // The fold cannot wait, so it asks at a turn's start for the limit that it needs at the turn's end.
  const refreshLimits = async (): Promise<void> => {
    askedAt = performance.now()
    const answer = await core.ask('kept-turns', {})
    if (answer.ok) limits = excerptLimits(answer.count)
  }
  void refreshLimits()
  const apply = (state: FoldState, raw: unknown): FoldState => {
    const event = readEvent(raw)
    if (event?.kind === 'turn-start' && performance.now() - askedAt > SETTINGS_FRESH_MS) void refreshLimits()
    if (event?.kind !== 'prompt') return fold(state, event, limits)
    const reading = readings.get(event.text)
    readings.delete(event.text)
    return fold(state, { ...event, reading }, limits)
  }
  const views = new WeakMap<FoldState, View>()
  const view = (state: FoldState): View => {
    const made = views.get(state) ?? { turns: turnsOf(state).map(summarise) }
    views.set(state, made)
    stateBehind.set(made.turns, state)
    return made
  }
  const safeView = (state: FoldState): View => core.attempt(() => view(state)) ?? { turns: [] }
  return {
    key: PROJECTION_KEY,
    stateVersion: STATE_VERSION,
    init: () => initialState(),
    apply: (state: FoldState, event: unknown) => core.attempt(() => apply(state, event)) ?? state,
    schema: viewSchema,
    view: safeView,
    stateSchema,
    // Without `summary: false`, every row of the conversation list would carry the view.
    wire: { viewSchema, view: safeView, summary: false },
  }
}

/** Registers the projection, and tells core when a turn gets its prompt and when it ends. */
export function watchTurns(ctx: Context<'sessionProjections'>, core: CoreThread): void {
  const startedAt = Date.now()
  const readings = readAhead(ctx, core)
  const seen = new WeakMap<Session, { prompted: string; ended: number }>()
  const notice = (session: Session, { turns }: View): void => {
    previousIn.set(session, stateBehind.get(turns)?.previous ?? null)
    const [turn, previous] = [turns.at(-1), turns.at(-2)]
    if (!turn || (turn.endedAt > 0 && turn.endedAt < startedAt)) return
    const last = seen.get(session) ?? { prompted: '', ended: -1 }
    const prompted = `${turn.turn}:${turn.corrects.length > 0}`
    seen.set(session, { prompted, ended: turn.finished ? turn.turn : last.ended })
    const event = { conversation: conversationOf(session), turn, previous }
    if (prompted !== last.prompted && turn.startedAt >= startedAt) core.tell('turn-prompted', event)
    if (turn.finished && turn.turn !== last.ended) core.tell('turn-ended', event)
  }
  // Later harnesses return a promise.
  Promise.resolve(ctx.sessionProjections.register(projectionUnit(core, readings))).catch((error) =>
    core.report(error),
  )
  ctx.sessionProjections.onChanged((session, key, view) => {
    if (key === PROJECTION_KEY) core.attempt(() => notice(session, view as View))
  })
}
