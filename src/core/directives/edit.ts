import { Failure } from '../base/failure.ts'
import type { Directive, Validity } from '../records/profile/schema.ts'
import { isLive, isSteering, isUnderTest, markReworded, scopeOf } from '../records/profile/status.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { currentCheck, isArmed, wordingHash } from './check-state.ts'
import { acceptedWording, makeOwn, moveDirective, requirePlace } from './lifecycle.ts'
import { giveBack, takeEffect } from './replace.ts'
import { scopeFor } from './scopes.ts'
import type { Editing } from './recorder.ts'
import { setValidity } from './validity.ts'
import { isMasked, requireConsent } from './wording.ts'

export interface Wanted extends Validity {
  text?: string | undefined
  asTyped?: boolean | undefined
  workspace?: string | undefined
  /** Its check still fits the new text. Otherwise it is suspended until the user confirms it. */
  keepCheck?: boolean | undefined
  /** What the form showed when it was opened. */
  base?: { text: string; workspace: string } | undefined
}

/** What an edit discards. Undo restores each of them. */
export type Warning = 'ends-test' | 'drops-verdict' | 'detaches-quotes' | 'suspends-check'

/** Keeps someone else's change to a field that the form left alone. Throws if both changed it. */
function merged(current: string, wanted: string | undefined, base: string | undefined): string {
  if (wanted === undefined || wanted === base) return current
  if (base !== undefined && current !== base && current !== wanted) throw new Failure('changed-meanwhile')
  return wanted
}

function reword(editing: Editing, directive: Directive, text: string): void {
  makeOwn(editing, directive)
  markReworded(directive, editing.now)
  Object.assign(directive, { text, version: directive.version + 1, evidence: [], distillationRunId: '' })
  delete directive.origin
  if (isMasked(text)) directive.asTyped = true
  else delete directive.asTyped
}

/** Changes a directive's text, scope, last day or branch. It throws if any part is refused, and the transaction then changes nothing. */
export function editDirective(editing: Editing, directive: Directive, wanted: Wanted): Warning[] {
  const { tacit, profile, now } = editing
  const { base } = wanted
  requireConsent(wanted.text, wanted.asTyped, base?.text ?? directive.text)
  const typed = wanted.text === undefined ? undefined : acceptedWording(wanted.text, true)
  const text = merged(directive.text, typed, base?.text)
  const scope = merged(scopeOf(directive), wanted.workspace && scopeFor(wanted.workspace), base?.workspace)
  const [reworded, moved] = [text !== directive.text, scope !== scopeOf(directive)]
  const { until, branch, temporary } = directive
  setValidity(directive, wanted, now)
  const limited =
    until !== directive.until || branch !== directive.branch || temporary !== directive.temporary
  if (!reworded && !moved && !limited) return []

  const { test, evidence, overrides = [], replaces = [] } = directive
  const warnings: Warning[] = []
  if (test && (reworded || moved)) warnings.push(isUnderTest(directive) ? 'ends-test' : 'drops-verdict')
  if (reworded && evidence.length > 0) warnings.push('detaches-quotes')
  const { armChecks } = settingsOf(tacit)
  const [check, wasArmed] = [currentCheck(directive), isArmed(directive, armChecks)]
  if (reworded) reword(editing, directive, text)
  if (check && wanted.keepCheck) directive.check = { ...check, wording: wordingHash(text) }
  if (wasArmed && !isArmed(directive, armChecks)) warnings.push('suspends-check')
  moveDirective(editing, directive, scope)
  if (isLive(directive)) requirePlace(profile, directive)
  if (!isSteering(directive)) return warnings
  // An exception that was made global now replaces the rule, and rewording a queued directive approves it.
  const displaced = [...replaces, ...(moved || limited ? giveBack(editing, directive) : [])]
  if (overrides.length + displaced.length > 0) takeEffect(editing, directive, displaced)
  return warnings
}
