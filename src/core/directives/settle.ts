import { DAY_MS } from '../base/calendar.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Cause, Edit } from '../records/history.ts'
import { idsOf, named } from '../records/inbox.ts'
import type { Named } from '../records/inbox.ts'
import { comebacks, heldTurnsAfter, mistakenSince } from '../records/journal/held-turns.ts'
import { editProfile, readProfile } from '../records/profile/profile.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isLive, isSteering, isTaught, isUnderTest } from '../records/profile/status.ts'
import { currentSettings, settingsOf } from '../records/settings/settings.ts'
import type { Transaction } from '../store/transaction.ts'
import { settleCheck } from './check-changes.ts'
import { currentCheck, isArmed } from './check-state.ts'
import { advanceTest, stopTest } from './hold-back.ts'
import { removeDirective } from './lifecycle.ts'
import { startEditing } from './recorder.ts'
import type { Editing } from './recorder.ts'
import { proposeEverywhere } from './scope-questions.ts'
import { leftOutOf } from './steering-text.ts'
import { advanceTrial, fillTrialSlots } from './trials.ts'
import { hasExpired } from './validity.ts'

/** `profile.json` keeps this many removed and retired directives, as Tacit 0.x's did. The history has them all. */
const KEPT_ENDED = 6

/** `notWorking` is cleared after this many turns, or this long, without the mistake. */
const CLEARED_AFTER_TURNS = 30
const CLEARED_AFTER_MS = 30 * DAY_MS

/** The ids of the only directives that can be flagged as not working. */
const mistakenLately = (tacit: Tacit): Set<string> => mistakenSince(tacit, tacit.now() - CLEARED_AFTER_MS)

function isNotWorking(tacit: Tacit, directive: Directive, mistaken: ReadonlySet<string>): boolean {
  // A test's verdict outweighs a single mistake.
  if (!isLive(directive) || !mistaken.has(directive.id) || directive.test?.verdict === 'helps') return false
  const { times, lastAt } = comebacks(tacit, directive, tacit.now() - CLEARED_AFTER_MS, 1)
  return times > 0 && heldTurnsAfter(tacit, directive, lastAt, CLEARED_AFTER_TURNS) < CLEARED_AFTER_TURNS
}

function causeOfVerdict({ after: { retirement, status } }: Edit): Cause {
  return status === 'retired'
    ? { by: retirement?.by ?? 'trial', why: 'retired' }
    : { by: 'trial', why: 'trial' }
}

/** Recounts trials, tests and recurrence from the journal, and puts the profile in order. */
function settle(editing: Editing): void {
  const { tacit, profile, history } = editing
  // While the settings are unreadable no trial starts or ends: they may ask for longer trials, or for approval first.
  const { unreadable } = currentSettings(tacit)
  const mistaken = mistakenLately(tacit)
  for (const directive of profile.directives) {
    if (directive.status === 'candidate' && !unreadable) advanceTrial(tacit, directive)
    if (isUnderTest(directive)) (isSteering(directive) ? advanceTest : stopTest)(tacit, directive)
    if (isNotWorking(tacit, directive, mistaken)) directive.notWorking = true
    else delete directive.notWorking
  }
  if (!unreadable) fillTrialSlots(tacit, profile)
  history.recordEach(causeOfVerdict)
  for (const directive of profile.directives) settleCheck(editing, directive, mistaken.has(directive.id))
  proposeEverywhere(editing)

  // The live ones first, taught before distilled; then the ended ones, the latest last.
  const place = (directive: Directive): number =>
    isLive(directive) ? Number(!isTaught(directive)) : 2 + directive.updatedAt
  profile.directives.sort((a, b) => place(a) - place(b))
  const dropped = profile.directives.filter((each) => !isLive(each)).slice(0, -KEPT_ENDED)
  profile.directives = profile.directives.filter((each) => !dropped.includes(each))
  for (const path of Object.keys(profile.workspaceSeenAt))
    if (!profile.directives.some(({ workspace }) => workspace === path)) delete profile.workspaceSeenAt[path]
}

/** The only way to change a directive. A change that `work` does not record itself goes into the history as Tacit's. */
export function editDirectives<T>(tacit: Tacit, tx: Transaction, work: (editing: Editing) => T): T {
  return editProfile(tacit, tx, (profile) => {
    const editing = startEditing(tacit, tx, profile)
    for (const directive of profile.directives)
      if (hasExpired(directive, editing.now)) removeDirective(editing, directive)
    editing.history.recordEach(() => ({ by: 'tacit', why: 'expired' }))
    const result = work(editing)
    editing.history.recordEach(({ before }) => ({ by: 'tacit', why: before ? 'edited' : 'added' }))
    settle(editing)
    return result
  })
}

/**
 * Runs in every transaction that changes the journal, and edits the profile only if a directive may change.
 * Most prompts correct nothing. Then `mayAddMistake` is false, and no new mistake is looked for.
 */
export function reviewDirectives(tacit: Tacit, tx: Transaction, mayAddMistake: boolean): void {
  const mistaken = mistakenLately(tacit)
  const mayChange = (directive: Directive): boolean =>
    hasExpired(directive, tacit.now()) ||
    directive.status === 'candidate' ||
    (directive.status === 'queued' && !isTaught(directive)) ||
    isUnderTest(directive) ||
    (mayAddMistake && mistaken.has(directive.id)) ||
    (directive.notWorking === true && !isNotWorking(tacit, directive, mistaken))
  if (readProfile(tacit).directives.some(mayChange)) editDirectives(tacit, tx, () => {})
}

/** A directive stops at the end of its last day with no write. This makes the list and the history say so. */
export async function endExpired(tacit: Tacit): Promise<void> {
  if (!readProfile(tacit).directives.some((directive) => hasExpired(directive, tacit.now()))) return
  await tacit.store
    .write((tx) => editDirectives(tacit, tx, () => {}))
    .catch((error) => tacit.store.report(error))
}

/** What a change did beside what was asked. */
interface Effects {
  /** The directives that have no room in the steering because of it. */
  leftOut: Named[]
  /** Those whose armed check it suspended, or removed with them. */
  unchecked: Named[]
}

/** A change that the user asked for, in a transaction of its own. */
export function changeDirectives<T extends object>(
  tacit: Tacit,
  work: (editing: Editing) => T,
  dryRun = false,
): Promise<T & Effects> {
  let rehearsed: (T & Effects) | undefined
  const change = (tx: Transaction): T & Effects => {
    const [settings, { directives: old }] = [settingsOf(tacit), readProfile(tacit)]
    const before = leftOutOf(settings, old, true)
    const armed = idsOf(old.filter((each) => isLive(each) && isArmed(each, settings.armChecks)))
    const [done, { directives }] = editDirectives(
      tacit,
      tx,
      (editing) => [work(editing), editing.profile] as const,
    )
    const after = leftOutOf(settings, directives, true)
    const leftOut = directives.filter(({ id }) => after.has(id) && !before.has(id)).map(named)
    const unchecked = directives
      .filter((each) => armed.includes(each.id) && each.check && !(isLive(each) && currentCheck(each)))
      .map(named)
    if (!dryRun) return { ...done, leftOut, unchecked }
    rehearsed = { ...done, leftOut, unchecked }
    throw new Error('A dry run is rolled back.')
  }
  return tacit.store.write(change).catch((error: unknown) => rehearsed ?? Promise.reject(error))
}
