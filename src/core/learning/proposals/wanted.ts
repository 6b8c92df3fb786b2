import { hookAgentOf } from '../../agents/names.ts'
import type { Route } from '../../base/route.ts'
import type { Tacit } from '../../context/tacit.ts'
import { currentCheck, wordingHash } from '../../directives/check-state.ts'
import { applyingTo } from '../../directives/scopes.ts'
import { awaitingLook } from '../../directives/teaching/second-look.ts'
import { settledWordings } from '../../records/checks.ts'
import { isListening } from '../../records/messages.ts'
import { readProfile } from '../../records/profile/profile.ts'
import type { Directive, Profile } from '../../records/profile/schema.ts'
import { isSteering } from '../../records/profile/status.ts'
import { enqueue, queuedJobs } from '../../records/queue.ts'
import { isExcluded, settingsOf } from '../../records/settings/settings.ts'
import type { Transaction } from '../../store/store.ts'

/** The directives that the model has yet to be asked about, of those that steer at `cwd`. */
export function wantingChecks(tacit: Tacit, cwd: string, profile = readProfile(tacit)): Directive[] {
  const settings = settingsOf(tacit)
  const settled = settledWordings(tacit)
  const steering = profile.directives.filter(isSteering)
  return applyingTo(steering, cwd).filter(
    (directive) =>
      directive.check?.by !== 'user' &&
      (!currentCheck(directive) || directive.check?.judge) &&
      !settled.has(`${directive.id} ${wordingHash(directive.text)}`) &&
      !isExcluded(settings, directive.workspace),
  )
}

/**
 * Queues the proposals for a conversation at `cwd`, on its route, which gets those directives in its prompt anyway.
 * Each folder has at most one such job for each agent, and its `turn` only tells it from the others. Pass `profile` if
 * this transaction has changed it.
 */
export function queueProposals(
  tacit: Tacit,
  tx: Transaction,
  cwd: string,
  route: Route | undefined,
  profile?: Profile,
): void {
  if (!isListening(tacit) || !settingsOf(tacit).steerAgent) return
  const queued = queuedJobs(tacit).filter(({ kind }) => kind === 'checks')
  // Only that agent's own process may be able to run its job.
  const agent = hookAgentOf(route?.provider ?? '')
  if (queued.some((job) => job.cwd === cwd && hookAgentOf(job.provider) === agent)) return
  if (awaitingLook(tacit, cwd).length + wantingChecks(tacit, cwd, profile).length === 0) return
  const turn = Math.max(-1, ...queued.map((job) => job.turn)) + 1
  enqueue(tacit, tx, { kind: 'checks', turn, cwd, provider: route?.provider, model: route?.model })
}
