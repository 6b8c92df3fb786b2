import type { Tacit } from '../context/tacit.ts'
import { BASELINE_TURNS, judgeTrial } from '../evidence/trial.ts'
import { baselineFor, trialCounts } from '../records/journal/held-turns.ts'
import type { Directive, Profile, Trial } from '../records/profile/schema.ts'
import { isTaught, requeue, retire, scopeOf } from '../records/profile/status.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { liveIn } from './scopes.ts'
import { fitSteering } from './steering-text.ts'

const noCounts = (): NonNullable<Trial['carried']> => ({ turns: 0, messy: 0, corrected: 0 })

/** Whether the directive is in its own scope's steering. */
export const fitsIn = (tacit: Tacit, directives: Directive[], directive: Directive): boolean =>
  fitSteering(settingsOf(tacit), directives, scopeOf(directive)).included.includes(directive)

function fitsAsCandidate(tacit: Tacit, { directives }: Profile, directive: Directive): boolean {
  const candidate: Directive = { ...directive, status: 'candidate', enabled: true }
  return fitsIn(tacit, directives.with(directives.indexOf(directive), candidate), candidate)
}

function startTrial(tacit: Tacit, directive: Directive): void {
  const now = tacit.now()
  directive.status = 'candidate'
  directive.updatedAt = now
  directive.trial = {
    ...noCounts(),
    ...baselineFor(tacit, scopeOf(directive), BASELINE_TURNS),
    startedAt: now,
    carried: noCounts(),
  }
}

/** A scope has one candidate at a time. */
export function startTrialIfFree(tacit: Tacit, profile: Profile, directive: Directive): void {
  const taken = liveIn(profile, scopeOf(directive)).some(({ status }) => status === 'candidate')
  if (!taken && fitsAsCandidate(tacit, profile, directive)) startTrial(tacit, directive)
}

/** A free slot goes to the oldest queued directive that is allowed in and fits. */
export function fillTrialSlots(tacit: Tacit, profile: Profile): void {
  const { reviewCandidates } = settingsOf(tacit)
  for (const directive of profile.directives)
    if (directive.status === 'candidate' && !fitsAsCandidate(tacit, profile, directive)) requeue(directive)
  for (const directive of profile.directives.toSorted((a, b) => a.createdAt - b.createdAt)) {
    const waits = directive.status === 'queued' && directive.enabled && !isTaught(directive)
    if (waits && (!reviewCandidates || directive.approvedAt)) startTrialIfFree(tacit, profile, directive)
  }
}

/** Recounts a candidate's trial from the journal, and gives the verdict once it is due. */
export function advanceTrial(tacit: Tacit, directive: Directive): void {
  const { trial } = directive
  if (!trial) return startTrial(tacit, directive)
  const { directiveTrialTurns, directiveWorseBy } = settingsOf(tacit)
  const counts = trialCounts(tacit, directive.id, trial.startedAt)
  if (!trial.carried) {
    if (counts.turns === 0) return
    trial.carried = { turns: trial.turns, messy: trial.messy, corrected: trial.corrected }
    if (trial.baselineCorrectionRate < 0) {
      const { baselineCorrectionRate, baselineTurns } = baselineFor(tacit, scopeOf(directive), BASELINE_TURNS)
      Object.assign(trial, { baselineCorrectionRate, baselineTurns })
    }
  }
  for (const key of ['turns', 'messy', 'corrected'] as const) trial[key] = trial.carried[key] + counts[key]
  // An analysis that is still queued may yet find that a message was not a correction.
  if (counts.awaited > 0) return

  const now = tacit.now()
  const verdict = judgeTrial(trial, directiveTrialTurns, directiveWorseBy)
  if (verdict === 'extend') trial.extendedAt = trial.turns
  else if (verdict === 'pass')
    Object.assign(directive, { status: 'active', evaluatedAt: now, updatedAt: now })
  else if (verdict !== 'wait') retire(directive, { by: 'trial', ...verdict }, now)
}
