import type { Frozen, Held } from '../context/process-state.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'

// The steering that each conversation was frozen with, and its holdings: who held which directive, and when.

export function savedSteering({ store }: Tacit, sessionId: string): Frozen | undefined {
  const row = store.get<{ frozen: string }>('SELECT frozen FROM steering WHERE session = ?', sessionId)
  return row && (JSON.parse(row.frozen) as Frozen)
}

/** `ended` are the directives that the conversation no longer holds. */
export function saveSteering(
  tx: Transaction,
  sessionId: string,
  frozen: Frozen,
  ended: readonly Held[],
  now: number,
): void {
  const entries = [
    ...frozen.held.map((entry) => ({ ...entry, held: 1, frozenAt: frozen.frozenAt })),
    ...frozen.withheld.map((entry) => ({ ...entry, held: 0, frozenAt: frozen.frozenAt })),
    ...frozen.remembered.map((entry) => ({ ...entry, held: 2, frozenAt: now })),
  ]
  tx.run('INSERT OR REPLACE INTO steering VALUES (?, ?)', sessionId, JSON.stringify(frozen))
  for (const { id, held, frozenAt, test = null } of entries)
    tx.run(
      'INSERT OR IGNORE INTO holdings VALUES (?, ?, ?, ?, NULL, ?, ?, ?)',
      id,
      sessionId,
      held,
      now,
      frozenAt,
      frozen.family,
      test,
    )
  for (const { id } of ended)
    tx.run('UPDATE holdings SET until = ? WHERE directive = ? AND session = ?', now, id, sessionId)
}
