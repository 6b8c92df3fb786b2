import * as z from 'zod'
import { readEvent } from '../core/agents/dsh/events.ts'
import { SETTINGS } from '../core/base/settings.ts'
import type { Tacit } from '../core/context/tacit.ts'
import { onPrompt } from '../core/learning/triggers.ts'
import { onTurnEnd } from '../core/operations/events.ts'
import { settingsOf } from '../core/records/settings/settings.ts'
import { PROJECTION_KEY, excerptLimits } from '../core/timeline/digest.ts'
import type { TurnSummary } from '../core/timeline/digest.ts'
import { fold, initialState, summarise, turnsOf } from '../core/timeline/fold.ts'
import type { FoldState } from '../core/timeline/fold.ts'
import type { Context, Session } from './harness.ts'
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

/** Both spellings of a projection, the first for harness 0.1.0 and the second for later ones. Nothing in it throws. */
function projectionUnit(tacit: Tacit): object {
  let limits = excerptLimits(SETTINGS.maxKeptTurns.default)
  let checkedAt = -Infinity
  const apply = (state: FoldState, raw: unknown): FoldState => {
    const event = readEvent(raw)
    if (event?.kind === 'turn-start' && performance.now() - checkedAt > SETTINGS_FRESH_MS) {
      // The triggers need the turn before the latest.
      limits = excerptLimits(Math.max(2, settingsOf(tacit).maxKeptTurns))
      checkedAt = performance.now()
    }
    return fold(state, event, limits)
  }
  const views = new WeakMap<FoldState, View>()
  const view = (state: FoldState): View => {
    const made = views.get(state) ?? { turns: turnsOf(state).map(summarise) }
    views.set(state, made)
    return made
  }
  const safeView = (state: FoldState): View => tacit.store.attempt(() => view(state)) ?? { turns: [] }
  return {
    key: PROJECTION_KEY,
    stateVersion: STATE_VERSION,
    init: () => initialState(),
    apply: (state: FoldState, event: unknown) => tacit.store.attempt(() => apply(state, event)) ?? state,
    schema: viewSchema,
    view: safeView,
    stateSchema,
    wire: { viewSchema, view: safeView },
  }
}

/** Registers the projection, and turns its changes into the triggers. */
export function watchTurns(ctx: Context<'sessionProjections'>, tacit: Tacit): void {
  const { store } = tacit
  const startedAt = tacit.now()
  const seen = new WeakMap<Session, { prompted: string; ended: number }>()
  const report = (error: unknown): void => store.report(error)
  const notice = (session: Session, { turns }: View): void => {
    const [turn, previous] = [turns.at(-1), turns.at(-2)]
    if (!turn || (turn.endedAt > 0 && turn.endedAt < startedAt)) return
    const last = seen.get(session) ?? { prompted: '', ended: -1 }
    const prompted = `${turn.turn}:${turn.corrects.length > 0}`
    seen.set(session, { prompted, ended: turn.finished ? turn.turn : last.ended })
    if (prompted !== last.prompted && turn.startedAt >= startedAt)
      onPrompt(tacit, conversationOf(session), turn, previous).catch(report)
    if (turn.finished && turn.turn !== last.ended)
      onTurnEnd(tacit, conversationOf(session), turn, previous).catch(report)
  }
  // Later harnesses answer with a promise.
  Promise.resolve(ctx.sessionProjections.register(projectionUnit(tacit))).catch(report)
  ctx.sessionProjections.onChanged((session, key, view) => {
    if (key === PROJECTION_KEY) store.attempt(() => notice(session, view as View))
  })
}
