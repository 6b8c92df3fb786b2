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

/** Takes directives out of every conversation's saved steering, and out of the journal. */
export function eraseFromSteering(
  { store }: Tacit,
  tx: Transaction,
  isErased: (id: string) => boolean,
  render: (texts: string[]) => string,
): void {
  const stays = ({ id }: Held): boolean => !isErased(id)
  const known = store.all<{ id: string }>('SELECT DISTINCT directive AS id FROM holdings')
  for (const { id } of known.filter((each) => isErased(each.id))) {
    const sql = 'SELECT session, frozen FROM steering WHERE instr(frozen, ?)'
    for (const row of store.all<{ session: string; frozen: string }>(sql, JSON.stringify(id))) {
      const frozen = JSON.parse(row.frozen) as Frozen
      const held = frozen.held.filter(stays)
      const text = held.length === frozen.held.length ? frozen.text : render(held.map((entry) => entry.text))
      const rest = { withheld: frozen.withheld.filter(stays), remembered: frozen.remembered.filter(stays) }
      tx.run(
        'UPDATE steering SET frozen = ? WHERE session = ?',
        JSON.stringify({ ...frozen, text, held, ...rest }),
        row.session,
      )
    }
    tx.run('DELETE FROM holdings WHERE directive = ?', id)
    tx.run('DELETE FROM mistakes WHERE directive = ?', id)
  }
}
