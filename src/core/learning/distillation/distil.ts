import type { Route } from '../../base/route.ts'
import type { Tacit } from '../../context/tacit.ts'
import { editDirectives } from '../../directives/settle.ts'
import { callModel, writeGated } from '../../model/call.ts'
import { withClaim } from '../../records/claims.ts'
import { readProfile } from '../../records/profile/profile.ts'
import { sendingOn } from '../../records/providers.ts'
import { markDistilled, undistilled } from '../../records/reports/reports.ts'
import type { OpenRun } from '../../usage/open-run.ts'
import { gatherEvidence, nextBatch } from './evidence.ts'
import { mergeDistillation } from './merge.ts'
import { DISTIL } from './prompt.ts'

/**
 * Distils every report that no distillation has seen, with one call for each batch. A failed call changes
 * nothing. Returns false, without a call, if another process is distilling.
 */
export function distil(
  tacit: Tacit,
  run: OpenRun,
  route: Route | undefined,
  sessionId: string,
  automatic = true,
): Promise<boolean> {
  const work = async (): Promise<boolean> => {
    for (let more = true; more && !tacit.signal.aborted;) {
      const profile = readProfile(tacit)
      const sending = await sendingOn(tacit, route)
      const batch = nextBatch(sending)
      const { input, sources, ...evidence } = gatherEvidence(sending, profile, batch)
      const origin = { sources, automatic }
      // The call is skipped when there is no new evidence that a directive could rest on.
      const isNew =
        batch.fresh.length > 0 || (batch.taken.length === 0 && profile.analysesSinceDirectives > 0)
      const worthAsking = isNew && [...evidence.grounds.values()].some(({ sufficient }) => sufficient)
      const proposals = worthAsking
        ? (await callModel(tacit, DISTIL, { run, input, origin, route, sessionId })).answer.directives
        : []
      more = batch.more
      await writeGated(tacit, origin, (tx) =>
        editDirectives(tacit, tx, (editing) => {
          markDistilled(tx, batch.taken)
          editing.profile.analysesSinceDirectives = undistilled(tacit).length
          mergeDistillation(editing, { ...evidence, proposals, before: profile.directives, runId: run.id })
        }),
      )
    }
    return true
  }
  return withClaim(tacit, 'distillation', work, () => false)
}
