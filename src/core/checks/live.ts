// The checks of open conversations. A call that matches nothing only reads the store.
import { hash } from 'node:crypto'
import type { Tacit } from '../context/tacit.ts'
import { noteOverride } from '../directives/check-changes.ts'
import { isArmed } from '../directives/check-state.ts'
import type { Rule } from '../directives/in-force.ts'
import { editDirectives } from '../directives/settle.ts'
import { steer } from '../directives/steering.ts'
import type { Steered } from '../directives/steering.ts'
import { recordCheckedTurn, recordTally } from '../records/checks.ts'
import { isForgotten } from '../records/forgotten.ts'
import { readProfile } from '../records/profile/profile.ts'
import { scopeOf } from '../records/profile/status.ts'
import { settingsOf, watchesAt } from '../records/settings/settings.ts'
import { newWatch, saveWatch, savedWatch } from '../records/watches.ts'
import type { Watch } from '../records/watches.ts'
import type { Transaction } from '../store/store.ts'
import type { Action } from '../timeline/action.ts'
import type { Conversation } from '../timeline/digest.ts'
import { noteAction, noteOutcome } from './judged.ts'
import type { Turn } from './judged.ts'
import { afterCall, beforeCall, beforeStop, talliesOf } from './turn-watch.ts'
import type { LiveCheck, Watches } from './turn-watch.ts'

const checksBySteered = new WeakMap<Steered, LiveCheck[]>()

/**
 * The checks of the directives in force. One that a hold-back test withholds, or that was made for an earlier
 * wording, is counted and never armed.
 */
function checksIn(tacit: Tacit, conversation: Conversation): LiveCheck[] {
  const steered = steer(tacit, conversation)
  const { armChecks } = settingsOf(tacit)
  const checkOf = ({ id, text, directive }: Rule, given: boolean): LiveCheck[] => {
    const { check: conditions } = directive
    if (!conditions || conditions.judge || !text.endsWith(directive.text)) return []
    const armed = given && isArmed(directive, armChecks)
    return [{ id, text, scope: scopeOf(directive), conditions, armed }]
  }
  const checks = checksBySteered.get(steered) ?? [
    ...steered.rules.flatMap((rule) => checkOf(rule, true)),
    ...steered.withheld.flatMap((rule) => checkOf(rule, false)),
  ]
  checksBySteered.set(steered, checks)
  return checks
}

function openWatch(tacit: Tacit, tx: Transaction, { conversation, turn }: Turn): Watch {
  const { id, cwd, subagent, parentId } = conversation
  if (subagent)
    return newWatch(turn, { parent: parentId, countsIn: savedWatch(tacit, parentId)?.countsIn ?? null })
  if (!watchesAt(tacit, cwd)) return newWatch(turn, {})
  const countsIn = { session: id, turn }
  recordCheckedTurn(tx, countsIn)
  // A hold-back test of a check also counts turns with no reply from the user, so the store must recount.
  if (readProfile(tacit).directives.some(({ test }) => test?.endedAt === 0 && test.outcome === 'check'))
    tx.changed('journal')
  return newWatch(turn, { countsIn })
}

/** `known` has the tallies as they were stored. */
function saveTallies(tacit: Tacit, tx: Transaction, watch: Watch, known: ReadonlySet<string>): void {
  const ref = watch.countsIn
  const changed = talliesOf(watch).filter((each) => !known.has(JSON.stringify(each)))
  if (!ref || changed.length === 0 || isForgotten(tacit, { sessionId: ref.session, turn: ref.turn })) return
  for (const [id, tally] of changed) recordTally(tx, id, ref, tacit.now(), tally)
  const overridden = changed.flatMap(([id, { overrides }]) => (overrides > 0 ? [id] : []))
  if (overridden.length === 0) return
  editDirectives(tacit, tx, (editing) => {
    for (const directive of editing.profile.directives)
      if (overridden.includes(directive.id)) noteOverride(editing, directive, ref.session)
  })
}

/** Runs `work` on the turn's watch under the lock, so that calls made side by side share one count. */
function inTurn<T>(tacit: Tacit, at: Turn, work: (watches: Watches) => T): Promise<T> {
  return tacit.store.write((tx) => {
    const saved = savedWatch(tacit, at.conversation.id)
    const own = saved?.turn === at.turn ? saved : openWatch(tacit, tx, at)
    const chain = new Map([[at.conversation.id, own]])
    let top = own
    for (let next; top.parent && !chain.has(top.parent) && (next = savedWatch(tacit, top.parent)); top = next)
      chain.set(top.parent, next)
    const before = new Set(talliesOf(top).map((each) => JSON.stringify(each)))
    const result = work([own, ...[...chain.values()].slice(1)])
    for (const [sessionId, watch] of chain) saveWatch(tx, sessionId, watch)
    if (!top.parent) saveTallies(tacit, tx, top, before)
    return result
  })
}

/** For a write that no reminder depends on. Later writes of this process come after it. */
const unawaited = (tacit: Tacit, write: Promise<unknown>): void =>
  void write.catch((error) => tacit.store.report(error))

export function beginTurn(tacit: Tacit, at: Turn): void {
  const opened = inTurn(tacit, at, () => {})
  // Compiled while the model thinks, so that the first call does not wait for it.
  const checks = tacit.model ? checksIn(tacit, at.conversation) : []
  const compiled =
    checks.length > 0 &&
    import('./apply.ts').then(({ appliedAt }) => appliedAt(tacit, checks, at.conversation.cwd))
  unawaited(tacit, Promise.all([opened, compiled]))
}

interface Verdict {
  /** The text with which to turn the call back, or ''. */
  reminder: string
  /** Whether `afterTool` must be told what became of the call. */
  matters: boolean
}

interface ToolCall extends Turn {
  callId: string
  action: Action
  /** False if the agent will ask the user about the call. */
  mayRemind: boolean
}

/** Returns the reminder, '' for a call that matters and goes through, or undefined if no check cares. */
async function matchCall(tacit: Tacit, call: ToolCall, signal: AbortSignal): Promise<string | undefined> {
  const { conversation, turn, callId, action, mayRemind } = call
  const { id: sessionId, cwd } = conversation
  const checks = checksIn(tacit, conversation)
  if (checks.length === 0) return undefined
  const { appliedAt, examineAt, filesOnDisk } = await import('./apply.ts')
  const files = filesOnDisk(() => {
    const watch = savedWatch(tacit, sessionId)
    return watch?.turn === turn ? watch.startedAt : Infinity
  })
  const { matches, steps } = examineAt(appliedAt(tacit, checks, cwd), action, cwd, files)
  if (matches.length + steps.length === 0) return undefined
  const matched = checks.filter(({ id }) => matches.some((match) => match.id === id))
  const same = action.kind === 'shell' ? [action.command.trim(), action.workdir] : action
  const key = hash('sha256', JSON.stringify([sessionId, same]), 'base64url')
  // A caller that has stopped waiting lets the call run, so it must not count as turned back.
  const deciding = inTurn(tacit, call, (watches) =>
    beforeCall(watches, { id: callId, key, matched, steps }, mayRemind && !signal.aborted),
  )
  if (mayRemind && matched.some(({ armed }) => armed)) return deciding
  unawaited(tacit, deciding)
  return ''
}

/** It throws on a fault, and the call then goes through. */
export async function beforeTool(tacit: Tacit, call: ToolCall, signal: AbortSignal): Promise<Verdict> {
  const reminder = await matchCall(tacit, call, signal)
  if (reminder) return { reminder, matters: false }
  return { reminder: '', matters: noteAction(tacit, call, call.callId, call.action) || reminder === '' }
}

export async function afterTool(tacit: Tacit, at: Turn, callId: string, ran: boolean): Promise<void> {
  await Promise.all([
    inTurn(tacit, at, (watches) => afterCall(watches, callId, ran)),
    noteOutcome(tacit, at, callId, ran),
  ])
}

/** Returns the reminder that gives the turn another step, or ''. */
export async function turnStops(tacit: Tacit, at: Turn): Promise<string> {
  const { oneShot, subagent } = at.conversation
  // A script reads a headless run's last message, which another step would replace.
  const checks = checksIn(tacit, at.conversation)
    .filter(({ conditions }) => conditions.run !== '')
    .map((check) =>
      oneShot && !subagent && check.conditions.chosen !== 'armed' ? { ...check, armed: false } : check,
    )
  return checks.length > 0 ? inTurn(tacit, at, (watches) => beforeStop(watches, checks)) : ''
}
