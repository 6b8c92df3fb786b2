import type { Code } from '../../base/failure.ts'
import type { Tacit } from '../../context/tacit.ts'
import type { Transaction } from '../../store/store.ts'

/** Why a turn's automatic analysis was not made: it was switched off, the cap was used up, or it kept failing with this code. */
export type SkipReason = 'off' | 'capped' | Code

export function recordSkipped(
  tx: Transaction,
  sessionId: string,
  turn: number,
  reason: SkipReason | null,
): void {
  tx.run('UPDATE turns SET skipped = ? WHERE session = ? AND turn = ?', reason, sessionId, turn)
}

export function skippedTurns({ store }: Tacit, sessionId: string): Map<number, SkipReason> {
  const rows = store.all<{ turn: number; skipped: SkipReason }>(
    'SELECT turn, skipped FROM turns WHERE session = ? AND skipped IS NOT NULL',
    sessionId,
  )
  return new Map(rows.map(({ turn, skipped }) => [turn, skipped]))
}
