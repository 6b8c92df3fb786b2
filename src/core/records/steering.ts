import { keepLatest } from '../base/latest.ts'
import type { Held, Steering } from '../context/process-state.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Store, Transaction } from '../store/store.ts'
import type { IsGone } from './sources.ts'

// Each conversation's steering, and its holdings: which directive was in force in it, and when.

const KEPT_PARSED = 50
const parsed = new Map<string, { json: string; steering: Steering }>()

const storedJson = (store: Store, sessionId: string): string | undefined =>
  store.column('SELECT frozen FROM steering WHERE session = ?', sessionId)[0]

/** The same object is returned while the row stays the same: never change it. */
export function savedSteering({ store }: Tacit, sessionId: string): Steering | undefined {
  const json = storedJson(store, sessionId)
  if (json === undefined) return undefined
  const known = parsed.get(sessionId)
  if (known?.json === json) return known.steering
  const steering = JSON.parse(json) as Steering
  keepLatest(parsed, KEPT_PARSED, sessionId, { json, steering })
  return steering
}

/** How a conversation has a directive, as the column `held` stores it. */
export const HOLDING = { withheld: 0, inPrompt: 1, inMessage: 2 } as const

export interface Holding extends Pick<Held, 'id' | 'test'> {
  held: (typeof HOLDING)[keyof typeof HOLDING]
}

const keyOf = ({ id, held }: Holding): string => `${held} ${id}`

/** The holdings to end and to begin, so that the open ones are `wanted`. */
export function holdingsToChange(
  { store }: Tacit,
  sessionId: string,
  wanted: readonly Holding[],
): Record<'ended' | 'begun', Holding[]> {
  const open = store.all<Holding>(
    'SELECT directive AS id, held FROM holdings WHERE session = ? AND until IS NULL',
    sessionId,
  )
  const [had, has] = [new Set(open.map(keyOf)), new Set(wanted.map(keyOf))]
  return {
    ended: open.filter((each) => !has.has(keyOf(each))),
    begun: wanted.filter((each) => !had.has(keyOf(each))),
  }
}

export function saveSteering(
  tacit: Tacit,
  tx: Transaction,
  sessionId: string,
  steering: Steering,
  holdings: readonly Holding[],
  now: number,
): void {
  tx.run('INSERT OR REPLACE INTO steering VALUES (?, ?)', sessionId, JSON.stringify(steering))
  const { ended, begun } = holdingsToChange(tacit, sessionId, holdings)
  for (const { id } of ended)
    tx.run(
      'UPDATE holdings SET until = ? WHERE directive = ? AND session = ? AND until IS NULL',
      now,
      id,
      sessionId,
    )
  // A holding begins after the last one ended, so that no turn falls within two.
  for (const { id, held, test = null } of begun)
    tx.run(
      `INSERT INTO holdings SELECT ?1, ?2, ?3, max(?4, coalesce(max(until) + 1, 0)), NULL, ?5, ?6, ?7
       FROM holdings WHERE directive = ?1 AND session = ?2`,
      id,
      sessionId,
      held,
      now,
      steering.frozenAt,
      steering.family,
      test,
    )
}

/** The directives that were in force in the conversation at `time`, and those that a test withheld. */
export function holdingsAt({ store }: Tacit, sessionId: string, time: number): Holding[] {
  return store.all(
    `SELECT directive AS id, held FROM holdings
     WHERE session = ?1 AND since <= ?2 AND coalesce(until, ?2) >= ?2 ORDER BY since`,
    sessionId,
    time,
  )
}

/** Takes forgotten directives and folders out of every conversation's steering, and out of the journal. */
export function eraseFromSteering(
  { store }: Tacit,
  tx: Transaction,
  isGone: IsGone,
  render: (texts: string[]) => string,
): void {
  const stays = (entry: object): boolean => !('id' in entry && isGone({ directiveId: String(entry.id) }))
  for (const session of store.column('SELECT session FROM steering')) {
    const frozen = storedJson(store, session) ?? ''
    const steering = JSON.parse(frozen) as Steering
    const held = steering.held.filter(stays)
    const json = JSON.stringify({
      ...steering,
      cwd: isGone({ sessionId: session, cwd: steering.cwd, at: steering.frozenAt }) ? '' : steering.cwd,
      text: held.length === steering.held.length ? steering.text : render(held.map(({ text }) => text)),
      held,
      began: steering.began.filter(stays),
      withheld: steering.withheld.filter(stays),
      told: steering.told.filter(stays),
    })
    if (json !== frozen) tx.run('UPDATE steering SET frozen = ? WHERE session = ?', json, session)
  }
  for (const id of store.column('SELECT DISTINCT directive FROM holdings'))
    if (!stays({ id }))
      for (const table of ['holdings', 'mistakes']) tx.run(`DELETE FROM ${table} WHERE directive = ?`, id)
}
