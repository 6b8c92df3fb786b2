import type { Route } from '../../base/route.ts'
import type { Tacit } from '../../context/tacit.ts'
import { editDirectives } from '../../directives/settle.ts'
import { callModel } from '../../model/call.ts'
import { passGate } from '../../model/gate.ts'
import { withClaim } from '../../records/claims.ts'
import { readProfile } from '../../records/profile/profile.ts'
import type { OpenRun } from '../../usage/open-run.ts'
import { gatherEvidence, isFounded } from './evidence.ts'
import { mergeDistillation } from './merge.ts'
import { DISTIL } from './prompt.ts'

const DISTILLATION_CLAIM = 'distillation'

/** One distillation. False, with no call, if another process is at one. A failed call changes nothing. */
export function distil(
  tacit: Tacit,
  run: OpenRun,
  route: Route | undefined,
  sessionId: string,
  automatic = true,
): Promise<boolean> {
  const work = async (): Promise<boolean> => {
    const { directives: before, analysesSinceDirectives: covered } = readProfile(tacit)
    const { input, ...evidence } = gatherEvidence(tacit, readProfile(tacit))
    const origin = { sources: evidence.sources, automatic }
    // With nothing that a directive could rest on, the only right answer is none, and that is free.
    const worthAsking = isFounded([...evidence.grounds.values()])
    const proposals = worthAsking
      ? (await callModel(tacit, DISTIL, { run, input, origin, route, sessionId })).answer.directives
      : []
    const full = await tacit.store.write((tx) =>
      editDirectives(tacit, tx, (profile) => {
        passGate(tacit, origin)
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
