import type { Tacit } from '../context.ts'
import { callModel } from '../model/call.ts'
import { readProfile } from '../profile/profile.ts'
import { withClaim } from '../store/claims.ts'
import type { OpenRun } from '../usage/open-run.ts'
import type { Route } from '../usage/pricing.ts'
import { gatherEvidence, isFounded } from './distil-evidence.ts'
import { DISTIL } from './distil-prompt.ts'
import { mergeDistillation } from './merge.ts'
import { editDirectives } from './settle.ts'

const DISTILLATION_CLAIM = 'distillation'

/** One distillation. False, with no call, if another process is at one. A failed call changes nothing. */
export function distil(
  tacit: Tacit,
  run: OpenRun,
  route: Route | undefined,
  sessionId: string,
): Promise<boolean> {
  const work = async (): Promise<boolean> => {
    const { directives: before, analysesSinceDirectives: covered } = readProfile(tacit)
    const { input, ...evidence } = gatherEvidence(tacit, readProfile(tacit))
    // With nothing that a directive could rest on, the only right answer is none, and that is free.
    const worthAsking = isFounded([...evidence.grounds.values()])
    const proposals = worthAsking
      ? (await callModel(tacit, DISTIL, { run, input, route, sessionId })).answer.directives
      : []
    const full = await tacit.store.write((tx) =>
      editDirectives(tacit, tx, (profile) => {
        profile.analysesSinceDirectives = Math.max(0, profile.analysesSinceDirectives - covered)
        return mergeDistillation(profile, { ...evidence, proposals, before, runId: run.id, now: tacit.now() })
      }),
    )
    for (const scope of full)
      tacit.store.problems.record(
        'scope-full',
        `A new directive did not fit in ${scope || 'the global scope'}.`,
      )
    return true
  }
  return withClaim(tacit, DISTILLATION_CLAIM, work, () => false)
}
