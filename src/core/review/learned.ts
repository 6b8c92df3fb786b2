// What listening has lately done, stated as it stands now.
import { DAY_MS } from '../base/calendar.ts'
import { outageOf } from '../store/missed.ts'
import type { Tacit } from '../context/tacit.ts'
import { isArmed } from '../directives/check-state.ts'
import { findDirective } from '../directives/lifecycle.ts'
import { workspaceAt } from '../directives/scopes.ts'
import { leftOutOf } from '../directives/steering-text.ts'
import type { Steered } from '../directives/steering.ts'
import { isClaimed } from '../records/claims.ts'
import { changesSince, madeBy, replacedBy } from '../records/history.ts'
import type { Change } from '../records/history.ts'
import { named } from '../records/inbox.ts'
import type { Named } from '../records/inbox.ts'
import type { Message } from '../records/messages.ts'
import { readProfile } from '../records/profile/profile.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isLive, isSteering } from '../records/profile/status.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { tellingsIn, tellingsOf } from '../records/tellings.ts'
import { currentLimits, shortfall } from '../usage/limits.ts'

const LEARNED_FOR_MS = 7 * DAY_MS
const LEARNED_SHOWN = 20

export interface Learned extends Pick<Change, 'id' | 'at' | 'why' | 'undone'> {
  /** The undo, which is undone in its turn to redo the change. */
  undoneBy: string | null
  /** As it is now. Null if the change only withdrew others, or it is gone. */
  directive: Directive | null
  /** In the conversation that was asked about, or else anywhere. */
  inForce: boolean
  /** It is in force, and its check turns calls back. */
  armed: boolean
  /** The workspace for "Here". */
  here: string
  replaced: (Named & { inForce: boolean })[]
  /** The directives that there is no room for, whether or not this change caused that. */
  leftOut: Named[]
}

/** What is in force in some conversation, and what has no room. */
function anywhere(tacit: Tacit): Record<'rules' | 'leftOut' | 'withheld', Named[]> {
  const [settings, { directives }] = [settingsOf(tacit), readProfile(tacit)]
  const roomless = leftOutOf(settings, directives)
  const leftOut = leftOutOf(settings, directives, true)
  return {
    rules: directives.filter((each) => settings.steerAgent && isSteering(each) && !roomless.has(each.id)),
    leftOut: directives.filter(({ id }) => leftOut.has(id)),
    withheld: [],
  }
}

/** Newest first: what was heard or kept, and the checks that were armed, in one conversation or in all. */
export function learnedLately(tacit: Tacit, open?: Steered & { id: string }): Learned[] {
  const recent = changesSince(tacit, tacit.now() - LEARNED_FOR_MS)
  if (recent.length === 0) return []
  const profile = readProfile(tacit)
  const { rules, leftOut, withheld } = open ?? anywhere(tacit)
  const isIn = (list: readonly Named[], id: string): boolean => list.some((each) => each.id === id)
  const turnsBack = (directive: Directive | undefined): boolean =>
    directive !== undefined && isIn(rules, directive.id) && isArmed(directive, settingsOf(tacit).armChecks)

  const itemsSaid = new Set(open ? tellingsIn(tacit, open.id).map(({ item }) => item) : [])
  const isHere = ({ sessionId }: Change): boolean => !open || sessionId === open.id
  const taught = recent.filter(
    (change) =>
      (change.by === 'listening' && isHere(change)) ||
      (change.why === 'kept' &&
        change.items?.length === 1 &&
        change.items.some((item) => itemsSaid.has(item))),
  )
  const isJudged = ({ edits }: Change): boolean => edits.some(({ after }) => after.check?.judge)
  // A rule that is shown as taught shows its check too. A judged one costs money, so it is shown by itself.
  const armed = recent.filter((change) =>
    change.why === 'check-proposed' && !isJudged(change)
      ? change.at > (open?.steering.frozenAt ?? 0) &&
        turnsBack(findDirective(profile, madeBy(change))) &&
        !taught.some((each) => madeBy(each) === madeBy(change))
      : (change.why === 'check-armed' || change.why === 'check-proposed') && isHere(change),
  )
  // Each is stated as the check is now, so a rule's earlier ones would say the same.
  const isLatest = (change: Change): boolean =>
    armed.find((each) => madeBy(each) === madeBy(change)) === change
  return recent
    .filter((change) => (taught.includes(change) || isLatest(change)) && !isIn(withheld, madeBy(change)))
    .slice(0, LEARNED_SHOWN)
    .map((change) => {
      const { id, at, why, undone, edits } = change
      const made = findDirective(profile, madeBy(change))
      const replaced = replacedBy(change).flatMap(
        (old) => findDirective(profile, old) ?? edits.find((edit) => edit.id === old)?.after ?? [],
      )
      const cwd = open?.steering.cwd ?? tellingsOf(tacit, 'directive', made?.id ?? '')[0]?.cwd ?? ''
      return {
        id,
        at,
        why,
        undone,
        undoneBy: (undone && recent.find(({ undoes }) => undoes === id)?.id) || null,
        directive: made ?? null,
        inForce: isIn(rules, made?.id ?? ''),
        armed: turnsBack(made),
        here: made ? workspaceAt(profile, cwd) : '',
        replaced: replaced.map((old) => {
          // With no conversation to ask about, an exception is reported for the workspace that it was made in.
          const isExcepted = !open && !undone && isLive(old)
          return { id: old.id, text: old.text, inForce: isIn(rules, old.id) && !isExcepted }
        }),
        leftOut: made ? leftOut.map(named) : [],
      }
    })
}

/** Why messages have not been heard, in one conversation or in all. Null if they only wait for their call. */
export function whyUnheard(
  tacit: Tacit,
  waiting: readonly Message[],
  session: string | undefined,
): { code: string; detail: string; setting?: string } | null {
  // A try counts as timed out until it ends.
  const failed = waiting.find(
    ({ failure }) => failure && !(failure === 'timeout' && isClaimed(tacit, 'listening')),
  )
  if (!failed) return outageOf(tacit.store.home, session)[0] ?? null
  const { failure: code, neededUsd } = failed
  const detail = tacit.store.problems.list().find((problem) => problem.code === code)?.detail ?? code
  return { code, detail, setting: shortfall(currentLimits(tacit), neededUsd ?? 0)?.setting }
}
