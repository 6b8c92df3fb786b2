import { enqueue } from '../analysis/queue.ts'
import { memory } from '../context.ts'
import type { Tacit } from '../context.ts'
import { Failure } from '../failure.ts'
import { rewriteId } from '../ids.ts'
import { bump } from '../profile/patterns.ts'
import { editProfile } from '../profile/profile.ts'
import type { Profile } from '../profile/schema.ts'
import type { Transaction } from '../store/store.ts'
import { clip } from '../text/clip.ts'
import { oneLine } from '../text/plain.ts'
import { redactAndClip } from '../text/redact.ts'
import type { TurnSummary } from '../timeline/digest.ts'
import type { Route } from '../usage/pricing.ts'

interface Rewrite {
  kinds: string[]
  route: Route | undefined
  applied?: { sessionId: string; at: number; verified: boolean }
}

const KEPT_REWRITES = 50
const KEPT_VERDICTS = 10
const REASON_CHARS = 300
export const REASONS_PER_DISTILLATION = 3

const rewrites = memory(() => new Map<string, Rewrite>())

export function keepRewrite(tacit: Tacit, kinds: string[], route: Route | undefined): string {
  const id = rewriteId(tacit.now())
  const kept = rewrites(tacit).set(id, { kinds, route })
  for (const oldest of kept.keys()) if (kept.size > KEPT_REWRITES) kept.delete(oldest)
  return id
}

function requireRewrite(tacit: Tacit, id: string): Rewrite {
  const rewrite = rewrites(tacit).get(id)
  if (!rewrite) throw new Failure('unknown-rewrite', id)
  return rewrite
}

export async function markApplied(tacit: Tacit, sessionId: string, id: string): Promise<void> {
  const rewrite = requireRewrite(tacit, id)
  if (rewrite.applied) return
  // Only the last rewrite put into a composer can be the one that is sent.
  for (const { applied } of rewrites(tacit).values())
    if (applied?.sessionId === sessionId) applied.verified = true
  rewrite.applied = { sessionId, at: tacit.now(), verified: false }
  await tacit.store.write((tx) =>
    editProfile(tacit, tx, (profile) => bump(profile, rewrite.kinds, 'applied')),
  )
}

export async function giveFeedback(
  tacit: Tacit,
  id: string,
  verdict: 'up' | 'down',
  typed: string,
): Promise<void> {
  const { kinds, route } = requireRewrite(tacit, id)
  const reason = verdict === 'down' ? oneLine(redactAndClip(typed, REASON_CHARS)) : ''
  await tacit.store.write((tx) =>
    editProfile(tacit, tx, (profile) => {
      bump(profile, kinds, verdict === 'up' ? 'accepted' : 'rejected')
      profile.feedbackLog = [
        ...profile.feedbackLog,
        { time: tacit.now(), verdict, reason, patternKinds: kinds },
      ].slice(-KEPT_VERDICTS)
      if (reason && ++profile.pendingDistill >= REASONS_PER_DISTILLATION)
        enqueue(tacit, tx, { kind: 'style', ...route })
    }),
  )
  tacit.wake()
}

export function latestReasons({ feedbackLog }: Profile): string[] {
  return feedbackLog
    .flatMap(({ reason }) => (reason ? [clip(reason, REASON_CHARS)] : []))
    .slice(-REASONS_PER_DISTILLATION)
}

function faultsOf({ toolErrors, retries, compactions, endReason, answered }: TurnSummary): number {
  return toolErrors + retries + compactions + Number(endReason === 'aborted') + Number(!answered)
}

/** The first turn after an applied rewrite verifies it if it had no fault, or fewer than the turn before. */
export function verifyRewrite(
  tacit: Tacit,
  tx: Transaction,
  sessionId: string,
  turn: TurnSummary,
  previous: TurnSummary | undefined,
): void {
  for (const { kinds, applied } of rewrites(tacit).values()) {
    if (applied?.sessionId !== sessionId || applied.verified || turn.startedAt < applied.at) continue
    applied.verified = true
    const better = faultsOf(turn) === 0 || (previous !== undefined && faultsOf(turn) < faultsOf(previous))
    editProfile(tacit, tx, (profile) => bump(profile, kinds, better ? 'verified' : 'unverified'))
  }
}
