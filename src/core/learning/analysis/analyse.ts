import { Failure } from '../../base/failure.ts'
import { clip } from '../../base/text/clip.ts'
import type { Tacit } from '../../context/tacit.ts'
import { callModel } from '../../model/call.ts'
import type { Call } from '../../model/call.ts'
import { passGate } from '../../model/gate.ts'
import { withClaim } from '../../records/claims.ts'
import { readProfile } from '../../records/profile/profile.ts'
import { FOLLOW_UP_CHARS } from '../../records/reports/file.ts'
import type { Report } from '../../records/reports/file.ts'
import { readReport } from '../../records/reports/reports.ts'
import { normalisePath } from '../../store/workspaces.ts'
import { EXCERPT_CHARS } from '../../timeline/digest.ts'
import type { OpenRun } from '../../usage/open-run.ts'
import { recordTurns } from '../../usage/record-turns.ts'
import { recordFindings } from './findings.ts'
import type { Findings } from './findings.ts'
import { DIAGNOSE, LEARN_FROM_GOOD } from './prompts.ts'
import { evidenceOf } from './subject.ts'
import type { Subject } from './subject.ts'

export type Trigger = 'auto' | 'correction' | 'good' | 'manual' | 'bootstrap'

async function findingsOf(
  tacit: Tacit,
  asked: Pick<Call<unknown>, 'run' | 'input' | 'origin'>,
  subject: Subject,
  trigger: Trigger,
): Promise<Findings> {
  const { conversation, turn, request, correction, confirmed } = subject
  const route = { provider: turn.provider, model: turn.model }
  const call: Call<unknown> = {
    ...asked,
    route,
    sessionId: conversation.id,
    turn: request.turn,
  }
  const reportOf = (
    model: string,
    fields: Pick<Report, 'problems' | 'improvedPrompt' | 'explanation'> & Partial<Report>,
  ): Report => ({
    ok: true,
    turn: request.turn,
    time: tacit.now(),
    model,
    ...fields,
    trigger,
    promptExcerpt: clip(request.prompt, EXCERPT_CHARS),
    ...(conversation.cwd && { cwd: normalisePath(conversation.cwd) }),
  })
  if (trigger === 'good') {
    const { answer, model } = await callModel(tacit, LEARN_FROM_GOOD, call)
    return {
      report: reportOf(model, {
        problems: [],
        improvedPrompt: clip(request.prompt, 8000),
        explanation: answer.lesson,
        ...answer,
      }),
    }
  }
  const {
    answer: { wasCorrection, fallsUnder, ...diagnosis },
    model,
  } = await callModel(tacit, DIAGNOSE, call)
  if (!correction && !confirmed) return { report: reportOf(model, diagnosis) }
  const followUp =
    correction && (confirmed || wasCorrection !== false)
      ? { followUp: clip(correction, FOLLOW_UP_CHARS) }
      : {}
  const { directives } = readProfile(tacit)
  return {
    report: reportOf(model, { ...diagnosis, ...followUp, ...(confirmed && { markedWrong: true }) }),
    // An answer about a turn that the user has condemned must not outlive their mark.
    judged: confirmed ? undefined : (wasCorrection ?? undefined),
    fallsUnder: (fallsUnder ?? []).filter((id) => directives.some((directive) => directive.id === id)),
  }
}

/**
 * Analyses one turn, unless any process is at it (`busy`). `replaces` says whether a report that the
 * turn already has may give way; it is asked under the claim, so two requests cannot both pay.
 */
export function analyse(
  tacit: Tacit,
  run: OpenRun,
  subject: Subject,
  trigger: Trigger,
  replaces: (earlier: Report) => boolean,
): Promise<Report> {
  const { conversation, request } = subject
  const work = async (): Promise<Report> => {
    const earlier = readReport(tacit, conversation.id, request.turn)
    if (earlier && !replaces(earlier)) throw new Failure('already-analyzed')
    const { input, sources } = evidenceOf(tacit, subject)
    const origin = { sources, automatic: trigger !== 'manual' && trigger !== 'bootstrap' }
    const findings = await findingsOf(tacit, { run, input, origin }, subject, trigger)
    await tacit.store.write((tx) => {
      passGate(tacit, origin)
      // A turn from before Tacit was installed needs a row for the answer to go into.
      if (findings.judged !== undefined) recordTurns(tacit, tx, conversation, [subject.turn])
      recordFindings(tacit, tx, subject, findings)
    })
    return findings.report
  }
  return withClaim(tacit, `turn:${conversation.id}/${request.turn}`, work, () => {
    throw new Failure('busy')
  })
}
