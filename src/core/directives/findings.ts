// The breaches that a judged check has found, and what the user replies to them.
import type { Tacit } from '../context/tacit.ts'
import { denialsRunning, recentBreaches, recordReply } from '../records/judgements.ts'
import type { Judgement } from '../records/judgements.ts'
import { readProfile } from '../records/profile/profile.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isSteering } from '../records/profile/status.ts'
import { setConditions } from './check-changes.ts'
import type { Editing } from './recorder.ts'

export interface Finding extends Judgement {
  directive: Directive
}

const MAX_DENIALS_RUNNING = 3

export const findingItemId = ({ id }: Finding): string => `j${id}`

/** Those of the last week whose directive still steers, with the wording and the check that it had then. */
export function findingsOf(tacit: Tacit): Finding[] {
  const judged = readProfile(tacit).directives.filter((each) => each.check?.judge && isSteering(each))
  return (judged.length > 0 ? recentBreaches(tacit) : []).flatMap((breach) => {
    const directive = judged.find(({ id }) => id === breach.directiveId)
    const since = Math.max(directive?.check?.setAt ?? 0, directive?.wordedAt ?? 0)
    return directive && breach.at >= since ? { ...breach, directive } : []
  })
}

/** Whether one more "Not broken" switches the check off. */
export const isLastChance = (tacit: Tacit, { id, check }: Directive): boolean =>
  denialsRunning(tacit, id, check?.setAt ?? 0) + 1 >= MAX_DENIALS_RUNNING

/** Returns the change, if the reply switched the check off. */
export function replyTo(editing: Editing, finding: Finding, agrees: boolean): string | undefined {
  const { tacit, tx, profile, now, history } = editing
  const directive = profile.directives.find(({ id }) => id === finding.directiveId)
  const switchesOff = !agrees && directive && isLastChance(tacit, directive)
  recordReply(tx, finding.id, agrees ? 'agreed' : 'denied', now)
  if (!switchesOff) return undefined
  setConditions(editing, directive, null, 'user')
  return history.record({ by: 'user', why: 'check-cleared' })
}
