import { Failure } from '../base/failure.ts'
import { lastMistakeIn, overridesRunning, settleWording, settledWordings } from '../records/checks.ts'
import { addItem, allItems, named } from '../records/inbox.ts'
import type { Item } from '../records/inbox.ts'
import { comebacks } from '../records/journal/held-turns.ts'
import { isListening } from '../records/messages.ts'
import { checkSchema, conditionsOf } from '../records/profile/check.ts'
import type { Check, Conditions } from '../records/profile/check.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { isLive, isSteering, isUnderTest, scopeOf } from '../records/profile/status.ts'
import { settingsOf } from '../records/settings/settings.ts'
import type { Editing } from './recorder.ts'
import { stopTest } from './hold-back.ts'
import { currentCheck, isArmed, wordingHash } from './check-state.ts'

// Every change to a directive's check. Nothing here loads a matcher, so the caller has validated the conditions.

/** Stands for a wording once a directive has lost a judged check, so that a repeat does not bring it back. */
const JUDGED = 'judged'

export function requireCheck({ id, check }: Directive): Check {
  if (!check) throw new Failure('bad-check', id, { reason: 'check-none' })
  return check
}

/** The history compares checks as JSON, so their fields must stay in the order in which a stored one is read. */
const inOrder = (check: Check): Check => checkSchema.parse(check)

export const newCheck = (conditions: Partial<Check>, by: Check['by'], text: string, now: number): Check =>
  checkSchema.parse({ ...conditions, by, setAt: now, wording: wordingHash(text) })

/** Sets the conditions or, with null, removes the check. Returns whether that stopped a hold-back test. */
export function setConditions(
  { tacit, tx, now }: Editing,
  directive: Directive,
  conditions: Conditions | null,
  by: Check['by'],
): boolean {
  const old = directive.check
  const wording = wordingHash(directive.text)
  // The model is not asked about a wording whose check someone has set or removed.
  settleWording(tx, directive.id, wording)
  if (old?.judge) settleWording(tx, directive.id, JUDGED)
  const isSame = old && conditions && JSON.stringify(conditionsOf(old)) === JSON.stringify(conditions)
  if (isSame && old.wording === wording) return false
  const { chosen, chosenAt = 0, repeatedAt = 0 } = old && by === 'user' ? old : {}
  // The same conditions keep their counts.
  const fresh = conditions && newCheck(conditions, by, directive.text, isSame ? old.setAt : now)
  if (fresh) directive.check = inOrder({ ...fresh, chosen, chosenAt, repeatedAt })
  else delete directive.check
  const stops = isUnderTest(directive) && directive.test?.outcome === 'check'
  if (stops) stopTest(tacit, directive)
  return stops
}

/** The user's choice also confirms a suspended check for the present wording. `auto` follows the setting. */
export function choose(editing: Editing, directive: Directive, choice: Check['chosen'] | 'auto'): void {
  setConditions(editing, directive, conditionsOf(requireCheck(directive)), 'user')
  const check = requireCheck(directive)
  const chosen = choice === 'auto' ? undefined : choice
  if (check.chosen !== chosen || check.overriddenAt > 0)
    directive.check = inOrder({ ...check, chosen, chosenAt: editing.now, overriddenAt: 0 })
}

/** The model may still propose a check that a program can test, which then replaces this one. */
function startJudging({ tacit, tx, now, history }: Editing, directive: Directive, sessionId?: string): void {
  const { id, text } = directive
  if (!isSteering(directive) || !isListening(tacit) || settledWordings(tacit).has(`${id} ${JUDGED}`)) return
  settleWording(tx, id, JUDGED)
  directive.check = newCheck(conditionsOf({ judge: true }), 'model', text, now)
  history.record({ by: 'tacit', why: 'check-proposed', sessionId })
}

/** The user has had to say the rule again. That gives it a judged check, or may arm the one that it has. */
export function noteRepeat(editing: Editing, directive: Directive, sessionId?: string): void {
  const { tacit, now, history } = editing
  if (!directive.check) return startJudging(editing, directive, sessionId)
  const check = currentCheck(directive)
  const { armChecks } = settingsOf(tacit)
  if (!check || isArmed(directive, armChecks)) return
  const repeated = { ...check, repeatedAt: now, overriddenAt: 0 }
  if (!isArmed({ ...directive, check: repeated }, armChecks)) return
  directive.check = repeated
  history.record({ by: 'tacit', why: 'check-armed', sessionId })
}

function leaveNote({ tacit, tx }: Editing, directive: Directive, reason: Item['reason']): void {
  addItem(tacit, tx, { reason, text: '', scope: scopeOf(directive), replaces: [], keeps: named(directive) })
}

const decidedAt = ({ setAt, chosenAt, repeatedAt, overriddenAt }: Check): number =>
  Math.max(setAt, chosenAt, repeatedAt, overriddenAt)

const MAX_OVERRIDES_RUNNING = 3

/** A check that the agent keeps overriding is probably wrong, so it goes back to watching. */
export function noteOverride(editing: Editing, directive: Directive, sessionId: string): void {
  const { tacit, now, history } = editing
  const { check } = directive
  if (!check || !isArmed(directive, settingsOf(tacit).armChecks)) return
  if (overridesRunning(tacit, directive.id, decidedAt(check)) < MAX_OVERRIDES_RUNNING) return
  check.overriddenAt = now
  history.record({ by: 'tacit', why: 'check-disarmed', sessionId })
  leaveNote(editing, directive, 'check-overridden')
}

/** Acts on a repeated mistake, or asks about the check after a rewording. `mistaken`: a new analysis names the directive. */
export function settleCheck(editing: Editing, directive: Directive, mistaken: boolean): void {
  const { tacit } = editing
  const { id, text, check } = directive
  if (!isLive(directive) || (!check && directive.status !== 'active')) return
  if (!check || currentCheck(directive)) {
    if (mistaken && comebacks(tacit, directive, check ? decidedAt(check) + 1 : 0).times > 0)
      noteRepeat(editing, directive, lastMistakeIn(tacit, id))
    return
  }
  const isThisNote = ({ reason, keeps }: Item): boolean =>
    reason === 'check-reworded' && keeps?.id === id && keeps.text === text
  if (!allItems(tacit).some(isThisNote)) leaveNote(editing, directive, 'check-reworded')
}

export const isCheckNote = ({ reason }: Pick<Item, 'reason'>): boolean => reason.startsWith('check-')

/** The directive that a note in the inbox is about, while the note is still true of it. */
export function subjectOfNote(profile: Profile, { reason, keeps }: Item): Directive | undefined {
  const directive = profile.directives.find(({ id, text }) => id === keeps?.id && text === keeps.text)
  if (!directive?.check || !isLive(directive)) return undefined
  const holds = reason === 'check-reworded' ? !currentCheck(directive) : directive.check.overriddenAt > 0
  return holds ? directive : undefined
}
