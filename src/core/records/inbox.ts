import { DAY_MS, dayOf } from '../base/calendar.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'
import type { Conditions } from './profile/check.ts'
import type { EvidenceRef, Validity } from './profile/schema.ts'

export type Reason =
  // Teachings that become a directive when the user says them again. They lapse after 90 days.
  | 'noticed'
  | 'conflict'
  // Heard or distilled, but not kept.
  | 'found'
  | 'outdated'
  | 'risky'
  | 'from-answer'
  | 'one-shot'
  | 'second-look'
  | 'too-many'
  | 'unverified-limit'
  | 'refused'
  | 'loosens'
  | 'unverified-quote'
  | 'unknown-id'
  | 'too-long'
  | 'scope-full'
  | 'guess-conflict'
  | 'covered'
  // Release 1.1.0 made the item, or the directive in `keeps`, global when it was said in a second workspace.
  | 'widened'
  // A teammate's line in a rule file, and one that has gone since the user kept it.
  | 'shared'
  | 'unshared'
  // A review's proposals.
  | 'everywhere'
  | 'duplicate'
  | 'contradiction'
  | 'in-file'
  | 'against-file'
  // Notes on the check of the directive in `keeps`.
  | 'check-overridden'
  | 'check-reworded'

/** A directive as it was when an item named it. */
export interface Named {
  id: string
  text: string
}

export const named = ({ id, text }: Named): Named => ({ id, text })

export const idsOf = (all: readonly { id: string }[]): string[] => all.map(({ id }) => id)

/** Each once, as it was last given. */
export const distinctNamed = (all: readonly Named[]): Named[] => [
  ...new Map(all.map((each) => [each.id, named(each)])).values(),
]

export interface Item extends Validity {
  id: string
  reason: Reason
  /** The directive that keeping it would make. Empty if it only removes others. */
  text: string
  /** A workspace's path, or '' for the global scope. */
  scope: string
  /** The directives that keeping it would take out of the steering. */
  replaces: Named[]
  /** The ids of the items and directives that it contradicts, and that did not steer when it was heard. */
  opposes?: string[] | undefined
  /** For a `widened` item, the reason that it had. */
  was?: Reason | undefined
  /** For a review's proposal, the directive that stays. */
  keeps?: Named | undefined
  /** A review's explanation. */
  detail?: string | undefined
  /** The rule file that it was found in, and the words there that bear on it. */
  file?: { path: string; quote: string } | undefined
  /** The check that comes with a shared rule, or that a note is about. */
  check?: Conditions | undefined
  /** A shared rule's check is invalid or unsafe. */
  checkRefused?: boolean | undefined
  /** For a distilled one, the reports that it rests on. */
  evidence?: EvidenceRef[] | undefined
  /** It was found in past messages. */
  past?: boolean | undefined
  /** When it was added or last said. */
  at: number
}

const LAPSE_MS = 90 * DAY_MS

/** Whether "Keep all" takes the item: nothing about it needs a closer look. */
export const isKeptWithAll = ({ reason, file }: Pick<Item, 'file'> & { reason: string }): boolean =>
  reason === 'found' || (reason === 'shared' && !file?.quote)

const hasLapsed = ({ reason, at, until }: Item, now: number): boolean =>
  (['noticed', 'conflict'].includes(reason) && at <= now - LAPSE_MS) || (!!until && until < dayOf(now))

function select({ store }: Tacit, condition: string, ...values: string[]): Item[] {
  return store
    .all<{ id: number; data: string }>(`SELECT id, data FROM inbox WHERE ${condition} ORDER BY id`, ...values)
    .map(({ id, data }) => ({ ...(JSON.parse(data) as Item), id: `n${id}` }))
}

const rowOf = (id: string): string => (/^n\d+$/.test(id) ? id.slice(1) : '')

/** Oldest first. */
export function openItems(tacit: Tacit): Item[] {
  return select(tacit, 'open').filter((item) => !hasLapsed(item, tacit.now()))
}

/** Closed and lapsed ones too. A closed item stays, so that closing it can be undone. */
export function allItems(tacit: Tacit): Item[] {
  return select(tacit, 'true')
}

export function findItem(tacit: Tacit, id: string): Item | undefined {
  return select(tacit, 'id = ?', rowOf(id))[0]
}

export function addItem(tacit: Tacit, tx: Transaction, fields: Omit<Item, 'id' | 'at'>): Item {
  const item = { ...fields, at: tacit.now() }
  tx.run('INSERT INTO inbox VALUES (NULL, 1, ?)', JSON.stringify(item))
  return { ...item, id: `n${tacit.store.get<{ id: number }>('SELECT last_insert_rowid() AS id')?.id}` }
}

export function updateItem(tx: Transaction, { id, ...item }: Item): void {
  tx.run('UPDATE inbox SET data = ? WHERE id = ?', JSON.stringify(item), rowOf(id))
}

export function setItemOpen(tx: Transaction, id: string, open: boolean): void {
  tx.run('UPDATE inbox SET open = ? WHERE id = ?', Number(open), rowOf(id))
}

/** With those of its tellings that no directive has. */
export function deleteItem(tx: Transaction, id: string): void {
  tx.run('DELETE FROM inbox WHERE id = ?', rowOf(id))
  tx.run('DELETE FROM tellings WHERE item = ? AND directive IS NULL', id)
}

export function deleteLapsedItems(tacit: Tacit, tx: Transaction, now: number): void {
  for (const item of allItems(tacit)) if (hasLapsed(item, now)) deleteItem(tx, item.id)
}
