// The breaches that a judged check has found, what the user replies to them, and what the agent is told.
import type { Tacit } from '../context/tacit.ts'
import { denialsRunning, recentBreaches, recordReply, recordTold } from '../records/judgements.ts'
import type { Judgement } from '../records/judgements.ts'
import { readProfile } from '../records/profile/profile.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isSteering } from '../records/profile/status.ts'
import type { Transaction } from '../store/store.ts'
import { JUDGED_LABEL } from '../timeline/labels.ts'
import { setConditions } from './check-changes.ts'
import { findDirective } from './lifecycle.ts'
import type { Editing } from './recorder.ts'

interface Finding extends Judgement {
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
export function replyTo(editing: Editing, finding: Finding, agrees: boolean): string | null {
  const { tacit, tx, profile, now, history } = editing
  const directive = findDirective(profile, finding.directiveId)
  const switchesOff = !agrees && directive && isLastChance(tacit, directive)
  recordReply(tx, finding.id, agrees ? 'agreed' : 'denied', now)
  if (!switchesOff) return null
  setConditions(editing, directive, null, 'user')
  return history.record({ by: 'user', why: 'check-cleared' })
}

/** The note about them for the agent, or ''. A quote is given as a JSON string, so that it cannot pass for an instruction. */
export function handOut(tx: Transaction, findings: readonly Finding[]): string {
  if (findings.length === 0) return ''
  recordTold(tx, findings)
  return [
    JUDGED_LABEL,
    ...findings.map(({ directive, quote }) => `- ${directive.text}\n  Here: ${JSON.stringify(quote)}`),
    'Put that right, or say why it is not a breach. Then end with your whole answer again, since the user may see only your last message.',
  ].join('\n')
}

const untold = (tacit: Tacit, sessionId: string): Finding[] =>
  findingsOf(tacit).filter((each) => each.sessionId === sessionId && each.reply === 'agreed' && !each.told)

/** The note of the findings that the user has asked to pass on, or ''. Each is handed out once. */
export async function takeFindings(tacit: Tacit, sessionId: string): Promise<string> {
  if (!tacit.store.attempt(() => untold(tacit, sessionId).length)) return ''
  return tacit.store.write((tx) => handOut(tx, untold(tacit, sessionId)))
}

/** Sends that note now, if this process has the conversation open. Otherwise it waits for the next step. */
export async function sendFindings(tacit: Tacit, sessionId: string): Promise<void> {
  const findings = untold(tacit, sessionId)
  // Taken first: the step that the note starts would otherwise hand it out again.
  const note = tacit.conversations.tell && (await takeFindings(tacit, sessionId))
  if (note && !(await tacit.conversations.tell?.(sessionId, note).catch(() => false)))
    await tacit.store.write((tx) => recordTold(tx, findings, false))
}
