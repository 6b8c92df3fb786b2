import type { Tacit } from '../context/tacit.ts'
import { brokenSince, remindersSince, savedReplay } from '../records/checks.ts'
import type { Broken, Reminders } from '../records/checks.ts'
import { judgedSince } from '../records/judgements.ts'
import { conditionsOf } from '../records/profile/check.ts'
import type { Check, Conditions } from '../records/profile/check.ts'
import type { Directive } from '../records/profile/schema.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { stateOf } from '../directives/check-state.ts'
import type { CheckReason, CheckState } from '../directives/check-state.ts'

export interface CheckCounts extends Reminders {
  /** The turns of its scope before the directive existed. Null until the logs have been replayed. */
  before: Broken | null
  /** The turns that held the directive. */
  since: Broken
}

/** A check as every front end shows it. */
export interface CheckSummary extends Conditions, Pick<Check, 'by' | 'setAt'> {
  state: CheckState
  reason: CheckReason
  counts: CheckCounts
}

/** Whether a judged check's reminder was heeded is not known, so `heeded` is 0 and is not shown. */
function countsOf(tacit: Tacit, id: string, { judge, setAt }: Check): CheckCounts {
  if (judge) {
    const { told, ...since } = judgedSince(tacit, id, setAt)
    return { before: null, since, reminders: told, heeded: 0 }
  }
  const replayed = savedReplay(tacit, id, setAt)
  const live = brokenSince(tacit, id, setAt)
  const { turns = 0, broken = 0 } = replayed?.since ?? {}
  return {
    before: replayed?.before ?? null,
    since: { turns: turns + live.turns, broken: broken + live.broken },
    ...remindersSince(tacit, id, setAt),
  }
}

export function summariseCheck(tacit: Tacit, directive: Directive): CheckSummary | null {
  const { id, check } = directive
  if (!check) return null
  const { by, setAt } = check
  const state = stateOf(directive, settingsOf(tacit).armChecks)
  return { ...conditionsOf(check), by, setAt, ...state, counts: countsOf(tacit, id, check) }
}
