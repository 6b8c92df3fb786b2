import { randomUUID } from 'node:crypto'
import { Failure } from '../base/failure.ts'
import { rewriteId } from '../base/ids.ts'
import { keepLatest } from '../base/latest.ts'
import { oneLine } from '../base/text/plain.ts'
import { redact } from '../base/text/redact.ts'
import type { Rewrite } from '../context/process-state.ts'
import type { Tacit } from '../context/tacit.ts'
import { bump, knownKinds } from '../records/profile/patterns.ts'
import type { Counter } from '../records/profile/patterns.ts'
import { editProfile } from '../records/profile/profile.ts'
import { REASONS_PER_DISTILLATION } from '../records/profile/reasons.ts'
import { enqueue } from '../records/queue.ts'
import { isExcluded, settingsOf } from '../records/settings/settings.ts'
import type { TurnEvent, TurnSummary } from '../timeline/digest.ts'

const KEPT_REWRITES = 50
const KEPT_VERDICTS = 10

export function keepRewrite(tacit: Tacit, rewrite: Rewrite): string {
  const id = rewriteId(tacit.now())
  keepLatest(tacit.state.rewrites, KEPT_REWRITES, id, rewrite)
  return id
}

function requireRewrite(tacit: Tacit, id: string): Rewrite {
  const rewrite = tacit.state.rewrites.get(id)
  if (!rewrite) throw new Failure('unknown-rewrite', id)
  return rewrite
}

const count = (tacit: Tacit, kinds: string[], counter: Counter, by?: number): Promise<void> =>
  tacit.store.write((tx) => editProfile(tacit, tx, (profile) => bump(profile, kinds, counter, by)))

export async function markApplied(tacit: Tacit, sessionId: string, id: string): Promise<void> {
  const rewrite = requireRewrite(tacit, id)
  if (rewrite.applied) return
  // Only the last rewrite put into a composer can be the one that is sent.
  for (const { applied } of tacit.state.rewrites.values())
    if (applied?.sessionId === sessionId) applied.verified = true
  rewrite.applied = { sessionId, at: tacit.now(), verified: false }
  await count(tacit, rewrite.kinds, 'applied')
}

/** Takes `markApplied` back. A rewrite that was undone is not judged by the next turn. */
export async function markUndone(tacit: Tacit, id: string): Promise<void> {
  const rewrite = requireRewrite(tacit, id)
  if (!rewrite.applied) return
  delete rewrite.applied
  await count(tacit, rewrite.kinds, 'applied', -1)
}

/** Returns whether a reason was left out, because its workspace has been excluded. */
export async function giveFeedback(
  tacit: Tacit,
  id: string,
  verdict: 'up' | 'down',
  typed: string,
): Promise<boolean> {
  const { kinds, route, sessionId, cwd } = requireRewrite(tacit, id)
  const excluded = isExcluded(settingsOf(tacit), cwd)
  const reason = verdict === 'down' && !excluded ? oneLine(redact(typed)) : ''
  const from = reason ? [{ id: randomUUID(), sessionId, cwd }] : undefined
  await tacit.store.write((tx) =>
    editProfile(tacit, tx, (profile) => {
      bump(profile, kinds, verdict === 'up' ? 'accepted' : 'rejected')
      profile.feedbackLog = [
        ...profile.feedbackLog,
        { time: tacit.now(), verdict, reason, from, patternKinds: knownKinds(profile, kinds) },
      ].slice(-KEPT_VERDICTS)
      if (reason && ++profile.pendingDistill >= REASONS_PER_DISTILLATION)
        enqueue(tacit, tx, { kind: 'style', ...route })
    }),
  )
  return excluded && typed.trim() !== ''
}

function faultsOf({ toolErrors, retries, compactions, endReason, answered }: TurnSummary): number {
  return toolErrors + retries + compactions + Number(endReason === 'aborted') + Number(!answered)
}

/** The first turn after an applied rewrite verifies it if it had no fault, or fewer than the turn before. */
export async function verifyRewrite(tacit: Tacit, event: TurnEvent): Promise<void> {
  const { conversation, turn, previous } = event
  for (const { kinds, applied } of tacit.state.rewrites.values()) {
    if (applied?.sessionId !== conversation.id || applied.verified || turn.startedAt < applied.at) continue
    applied.verified = true
    const better = faultsOf(turn) === 0 || (previous !== undefined && faultsOf(turn) < faultsOf(previous))
    await count(tacit, kinds, better ? 'verified' : 'unverified')
  }
}
