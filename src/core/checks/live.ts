import type { Tacit } from '../context/tacit.ts'
import { recordCheckedTurn, recordTally } from '../records/checks.ts'
import type { TurnRef } from '../records/checks.ts'
import { isForgotten } from '../records/forgotten.ts'
import { readProfile } from '../records/profile/profile.ts'
import type { Directive } from '../records/profile/schema.ts'
import { scopeOf } from '../records/profile/status.ts'
import { isExcluded, isPaused, settingsOf } from '../records/settings/settings.ts'
import type { Store } from '../store/store.ts'
import type { Action, Outcome } from '../timeline/action.ts'
import type { Conversation } from '../timeline/digest.ts'
import { editDirectives } from '../directives/settle.ts'
import { steeringFor } from '../directives/steering.ts'
import { noteOverride } from '../directives/check-changes.ts'
import { currentCheck, stateOf } from '../directives/check-state.ts'
import type { TurnWatch, WantedCheck } from './turn-watch.ts'

// The checks of open conversations. They are loaded before each step, so a tool call never waits for the store.

interface Watched {
  watch: TurnWatch
  /** The person's turn in which its matches count. Undefined while paused, and in an excluded workspace. */
  countsIn: TurnRef | undefined
}

const KEPT_CONVERSATIONS = 200
const watchedByStore = new WeakMap<Store, Map<string, Watched>>()

function watchedBy({ store }: Tacit): Map<string, Watched> {
  const watched = watchedByStore.get(store) ?? new Map<string, Watched>()
  watchedByStore.set(store, watched)
  return watched
}

/** The checks of the directives that the conversation holds in their present wording. One that a hold-back test withholds is never armed. */
function checksOf(tacit: Tacit, conversation: Conversation, directives: readonly Directive[]): WantedCheck[] {
  const { held, remembered, withheld } = steeringFor(tacit, conversation)
  const { armChecks } = settingsOf(tacit)
  return directives.flatMap((directive) => {
    const conditions = currentCheck(directive)
    const isThis = ({ id, text }: { id: string; text: string }): boolean =>
      id === directive.id && text.endsWith(directive.text)
    const given = held.find(isThis) ?? remembered.find(isThis)
    if (!conditions || !(given || withheld.some(isThis))) return []
    const armed = given !== undefined && stateOf(directive, armChecks).state === 'armed'
    return [{ id: directive.id, text: given?.text ?? '', scope: scopeOf(directive), conditions, armed }]
  })
}

function countsIn(tacit: Tacit, { id, cwd }: Conversation, turn: number): TurnRef | undefined {
  const isPrivate = isPaused(tacit) || isExcluded(settingsOf(tacit), cwd)
  return isPrivate ? undefined : { session: id, turn }
}

/** Call it before each step. Returns whether the conversation has a check; the matchers load only if it has. */
export async function beginStep(tacit: Tacit, conversation: Conversation, turn: number): Promise<boolean> {
  const all = watchedBy(tacit)
  const directives = readProfile(tacit).directives.filter(({ check }) => check)
  const checks = directives.length > 0 ? checksOf(tacit, conversation, directives) : []
  if (checks.length === 0) {
    all.delete(conversation.id)
    return false
  }
  const { TurnWatch } = await import('./turn-watch.ts')
  const known = all.get(conversation.id)
  const parent = conversation.subagent ? all.get(conversation.parentId) : undefined
  const watch =
    known?.watch.turn === turn ? known.watch : new TurnWatch(turn, conversation.cwd, parent?.watch)
  watch.setChecks(checks, (error) => tacit.store.report(error))
  const ref = conversation.subagent ? parent?.countsIn : countsIn(tacit, conversation, turn)
  const tested = directives.some(({ test }) => test?.endedAt === 0 && test.outcome === 'check')
  all.delete(conversation.id)
  all.set(conversation.id, { watch, countsIn: ref })
  for (const oldest of all.keys()) if (all.size > KEPT_CONVERSATIONS) all.delete(oldest)
  if (ref && watch !== known?.watch && !conversation.subagent)
    tacit.store
      .write((tx) => {
        recordCheckedTurn(tx, ref)
        // A hold-back test of a check also counts turns with no reply from the user, so the store must recount.
        if (tested) tx.changed('journal')
      })
      .catch((error) => tacit.store.report(error))
  return true
}

async function saveTallies(tacit: Tacit, { watch, countsIn: ref }: Watched): Promise<void> {
  const tallies = watch.takeTallies()
  if (!ref || tallies.length === 0) return
  await tacit.store.write((tx) => {
    if (isForgotten(tacit, { sessionId: ref.session, turn: ref.turn })) return
    for (const [id, tally] of tallies) recordTally(tx, id, ref, tacit.now(), tally)
    const overridden = tallies.flatMap(([id, { overrides }]) => (overrides > 0 ? [id] : []))
    if (overridden.length === 0) return
    editDirectives(tacit, tx, ({ directives }, editing) => {
      for (const directive of directives)
        if (overridden.includes(directive.id)) noteOverride(editing, directive, ref.session)
    })
  })
}

export interface Verdict {
  /** The text with which to turn the call back, or ''. */
  reminder: string
  /** Whether `afterCall` must be told what became of the call. */
  matters: boolean
}

/** Throws if a match fails or runs out of time, and the call then goes through. */
export function beforeCall(
  tacit: Tacit,
  sessionId: string,
  callId: number,
  action: Action,
  mayRemind: boolean,
): Verdict {
  const watch = watchedBy(tacit).get(sessionId)?.watch
  return { reminder: watch?.before(callId, action, mayRemind) ?? '', matters: watch?.awaits(callId) ?? false }
}

export async function afterCall(
  tacit: Tacit,
  sessionId: string,
  callId: number,
  outcome: Outcome,
): Promise<void> {
  const watched = watchedBy(tacit).get(sessionId)
  watched?.watch.after(callId, outcome)
  if (watched) await saveTallies(tacit, watched)
}

/** Returns the reminder that gives the turn another step, or ''. The turn does not wait for the counts to be saved. */
export function beforeStop(tacit: Tacit, sessionId: string): string {
  const watched = watchedBy(tacit).get(sessionId)
  if (!watched) return ''
  const reminder = watched.watch.stopping()
  saveTallies(tacit, watched).catch((error) => tacit.store.report(error))
  return reminder ?? ''
}
