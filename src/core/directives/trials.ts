import type { Tacit } from '../context/tacit.ts'
import { baselineFor, trialCounts } from '../records/journal/held-turns.ts'
import type { Directive, Profile, Trial } from '../records/profile/schema.ts'
import { percent, requeue, retire, scopeOf } from '../records/profile/status.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { liveIn } from './scopes.ts'
import { fitSteering } from './steering-text.ts'

const MESSY_WORSE_BY = 0.3
/** Rates are fractions of small counts: 0.35 - 0.2 must not count as more than 0.15. */
const ROUNDING = 1e-9

const noCounts = (): NonNullable<Trial['carried']> => ({ turns: 0, messy: 0, corrected: 0 })

/** Whether the directive would be in its own scope's steering as a candidate. */
export function fitsAsCandidate(profile: Profile, directive: Directive): boolean {
  const candidate: Directive = { ...directive, status: 'candidate', enabled: true }
  const directives = profile.directives.map((other) => (other === directive ? candidate : other))
  return fitSteering(directives, scopeOf(directive)).included.includes(candidate)
}

export function startTrial(tacit: Tacit, directive: Directive): void {
  const now = tacit.now()
  directive.status = 'candidate'
  directive.updatedAt = now
  directive.trial = {
    ...noCounts(),
    ...baselineFor(tacit, scopeOf(directive)),
    startedAt: now,
    carried: noCounts(),
  }
}

/** One candidate a scope: a free slot goes to the oldest queued directive that is allowed in and fits. */
export function fillTrialSlots(tacit: Tacit, profile: Profile): void {
  const { reviewCandidates } = settingsOf(tacit)
  for (const directive of profile.directives) {
    if (directive.status === 'candidate' && !fitsAsCandidate(profile, directive)) requeue(directive)
  }
  for (const directive of profile.directives.toSorted((a, b) => a.createdAt - b.createdAt)) {
    if (directive.status !== 'queued' || !directive.enabled || (reviewCandidates && !directive.approvedAt))
      continue
    const taken = liveIn(profile, scopeOf(directive)).some(({ status }) => status === 'candidate')
    if (!taken && fitsAsCandidate(profile, directive)) startTrial(tacit, directive)
  }
}

function harmIn(trial: Trial, worseBy: number): string | undefined {
  const rates = [
    ['correction rate', trial.baselineCorrectionRate, trial.corrected / trial.turns, worseBy],
    ['messy-turn rate', trial.baselineMessyRate ?? -1, trial.messy / trial.turns, MESSY_WORSE_BY],
  ] as const
  const worse = rates.find(
    ([, baseline, rate, allowed]) => baseline >= 0 && rate - baseline > allowed + ROUNDING,
  )
  return worse && `${worse[0]} went from ${percent(worse[1])} to ${percent(worse[2])}`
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
      trial.baselineCorrectionRate = baselineFor(tacit, scopeOf(directive)).baselineCorrectionRate
    }
  }
  for (const key of ['turns', 'messy', 'corrected'] as const) trial[key] = trial.carried[key] + counts[key]
  // An analysis that is still queued may yet find that a correction was none.
  if (trial.turns < directiveTrialTurns || counts.awaited > 0) return

  const now = tacit.now()
  const harm = harmIn(trial, directiveWorseBy)
  if (harm) retire(directive, harm, now)
  else Object.assign(directive, { status: 'active', evaluatedAt: now, updatedAt: now })
}
