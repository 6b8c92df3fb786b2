import { Failure } from '../../base/failure.ts'
import { clip } from '../../base/text/clip.ts'
import type { Tacit } from '../../context/tacit.ts'
import { callModel } from '../../model/call.ts'
import type { Call } from '../../model/call.ts'
import { passGate } from '../../model/gate.ts'
import { withClaim } from '../../records/claims.ts'
import { journalRow } from '../../records/journal/turns.ts'
import { readProfile } from '../../records/profile/profile.ts'
import { FOLLOW_UP_CHARS } from '../../records/reports/file.ts'
import type { Report } from '../../records/reports/file.ts'
import { readReport } from '../../records/reports/reports.ts'
import { isPaused } from '../../records/settings/settings.ts'
import type { Source } from '../../records/sources.ts'
import { normalisePath } from '../../store/workspaces.ts'
import { EXCERPT_CHARS } from '../../timeline/digest.ts'
import type { OpenRun } from '../../usage/open-run.ts'
import { ensureJournalled } from '../../usage/record-turns.ts'
import { correctionOf, withCorrection } from './subject.ts'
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
    // The model was told of the mark, so its verdict is not kept: it would still count after an unmark.
    judged: confirmed ? undefined : (wasCorrection ?? undefined),
    fallsUnder: (fallsUnder ?? []).filter((id) => directives.some((directive) => directive.id === id)),
  }
}

/** Adds whose words the report may repeat, and leaves out a correction that was withdrawn during the call. */
function finalReport(
  tacit: Tacit,
  subject: Subject,
  { report, fallsUnder = [] }: Findings,
  sources: Source[],
): Report {
  const { conversation, timeline, turn, confirmed } = subject
  const drewOn = sources.filter(({ sessionId, copyOf, directiveId }) =>
    directiveId ? fallsUnder.includes(directiveId) : copyOf !== undefined || sessionId !== conversation.id,
  )
  const traced = drewOn.length > 0 ? { ...report, drewOn } : report
  const now = correctionOf(tacit, timeline, turn)
  const withdrawn =
    (confirmed && !now.confirmed) || journalRow(tacit, conversation.id, turn.turn)?.marked === 0
  return withdrawn ? withCorrection(traced, now) : traced
}

/**
 * Analyses one turn, or throws `busy` if any process is already analysing it. `replaces` says whether the
 * turn's existing report may be replaced; it is asked under the claim, so two requests cannot both pay.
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
    return tacit.store.write((tx) => {
      passGate(tacit, origin)
      if (!isPaused(tacit)) ensureJournalled(tacit, tx, subject.timeline, subject.turn)
      const report = finalReport(tacit, subject, findings, sources)
      recordFindings(tacit, tx, subject, { ...findings, report })
      return report
    })
  }
  return withClaim(tacit, `turn:${conversation.id}/${request.turn}`, work)
}
