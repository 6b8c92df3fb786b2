import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'
import type { Directive, Profile } from './profile/schema.ts'
import { isLive } from './profile/status.ts'

// Every change to a directive. One change may touch several directives, and is undone as one.

export type Actor = 'user' | 'listening' | 'distillation' | 'trial' | 'test' | 'tacit'

export type Why =
  | 'added'
  | 'imported'
  | 'edited'
  | 'switched-on'
  | 'switched-off'
  | 'rescoped'
  | 'removed'
  | 'approved'
  | 'taught'
  | 'said-again'
  // Only release 1.1.0 wrote this one.
  | 'second-workspace'
  | 'changed-mind'
  | 'flagged'
  | 'kept'
  | 'dismissed'
  | 'reviewed'
  | 'distilled'
  | 'trial'
  | 'retired'
  | 'expired'
  | 'check-set'
  | 'check-cleared'
  | 'check-proposed'
  | 'check-armed'
  | 'check-disarmed'
  | 'undone'

export interface Cause {
  by: Actor
  why: Why
  /** The conversation in which it was said. */
  sessionId?: string | undefined
  /** When it was said, which is earlier than the change that listening makes of it. */
  saidAt?: number | undefined
  /** The items of the inbox that it closed. */
  items?: string[] | undefined
  /** The change that it undid. */
  undoes?: string | undefined
  /** The later changes that it undid with that one. */
  along?: string[] | undefined
}

export interface Edit {
  id: string
  /** Null for a new directive. */
  before: Directive | null
  after: Directive
}

export interface Change extends Cause {
  id: string
  at: number
  edits: Edit[]
  undone: boolean
}

const rowOf = (id: string): number => (/^c\d+$/.test(id) ? Number(id.slice(1)) : 0)

function select({ store }: Tacit, rest: string, ...values: (string | number)[]): Change[] {
  type Row = { id: number; at: number; cause: string; undone: number }
  return store.all<Row>(`SELECT * FROM changes ${rest}`, ...values).map(({ id, at, cause, undone }) => ({
    ...(JSON.parse(cause) as Cause),
    id: `c${id}`,
    at,
    undone: undone === 1,
    edits: store.json<Edit>('SELECT data FROM edits WHERE change = ? ORDER BY rowid', id),
  }))
}

/** Returns the change's id. */
export function recordChange(tacit: Tacit, tx: Transaction, cause: Cause, edits: readonly Edit[]): string {
  tx.changed('directives')
  tx.run('INSERT INTO changes VALUES (NULL, ?, ?, 0)', tacit.now(), JSON.stringify(cause))
  const id = tacit.store.get<{ id: number }>('SELECT last_insert_rowid() AS id')?.id ?? 0
  for (const edit of edits)
    tx.run('INSERT INTO edits VALUES (?, ?, ?, ?)', id, edit.id, edit.after.status, JSON.stringify(edit))
  return `c${id}`
}

export function findChange(tacit: Tacit, id: string): Change | undefined {
  return select(tacit, 'WHERE id = ?', rowOf(id))[0]
}

/** Newest first: of one directive, or of all. */
export function latestChanges(tacit: Tacit, limit: number, directive = ''): Change[] {
  const rest = `WHERE ?1 = '' OR id IN (SELECT change FROM edits WHERE directive = ?1) ORDER BY id DESC LIMIT ?2`
  return select(tacit, rest, directive, limit)
}

/** Newest first: what was heard, kept or armed, and every undo. */
export function changesSince(tacit: Tacit, time: number): Change[] {
  const whys = `'kept', 'undone', 'check-proposed', 'check-armed'`
  const rest = `WHERE at >= ? AND (cause ->> 'by' = 'listening' OR cause ->> 'why' IN (${whys})) ORDER BY id DESC`
  return select(tacit, rest, time)
}

/** What listening changed for words said in a conversation, oldest first. */
export function changesHeardIn(tacit: Tacit, sessionId: string): Change[] {
  return select(
    tacit,
    `WHERE cause ->> 'sessionId' = ? AND cause ->> 'by' = 'listening' ORDER BY id`,
    sessionId,
  )
}

/** Whether the edit withdrew the directive from one more workspace. */
const isWithdrawal = ({ before, after }: Edit): boolean =>
  (after.exceptIn?.length ?? 0) > (before?.exceptIn?.length ?? 0)

/** The id of the directive that a change made or brought back. Empty if it only withdrew others. */
export const madeBy = ({ edits }: Change): string =>
  edits.find((edit) => isLive(edit.after) && !isWithdrawal(edit))?.id ?? ''

/** The ids of the directives that a change of mind ended, or made an exception to. */
export function replacedBy({ edits }: Change): string[] {
  const ids = edits.flatMap((edit) => [
    ...(edit.after.replaced || isWithdrawal(edit) ? [edit.id] : []),
    ...(edit.after.overrides ?? []),
  ])
  return [...new Set(ids)]
}

/** The edits of one directive, or of all, each with its change. Newest first. */
export const editsOf = (tacit: Tacit, id = ''): (Edit & { change: Change })[] =>
  latestChanges(tacit, -1, id).flatMap((change) =>
    change.edits.flatMap((edit) => (!id || edit.id === id ? { ...edit, change } : [])),
  )

/** A directive's text as it was at `time`, or as it was first made if that was later. Undefined if it has no history. */
export function wordingAt(tacit: Tacit, id: string, time: number): string | undefined {
  const edits = editsOf(tacit, id)
  const next = edits.findLast(({ change }) => change.at >= time)
  return (next ? (next.before ?? next.after) : edits[0]?.after)?.text
}

export function setUndone(tx: Transaction, id: string, undone: boolean): void {
  tx.run('UPDATE changes SET undone = ? WHERE id = ?', Number(undone), rowOf(id))
}

/** The profile's directives, after those that have left it: it keeps only six that were removed or retired. */
export function everyDirective({ store }: Tacit, { directives }: Profile): Directive[] {
  const sql = `SELECT data FROM edits WHERE status IN ('removed', 'retired')
    AND rowid IN (SELECT max(rowid) FROM edits GROUP BY directive) ORDER BY rowid`
  const present = new Set(directives.map(({ id }) => id))
  const ended = store.json<Edit>(sql).map(({ after }) => after)
  return [...ended.filter(({ id }) => !present.has(id)), ...directives]
}

/** Those that were removed or retired, the latest last. */
export const endedDirectives = (tacit: Tacit, profile: Profile): Directive[] =>
  everyDirective(tacit, profile).filter((directive) => !isLive(directive))

/** Deletes a directive's history for good, with the changes that touched nothing else. */
export function eraseHistory(tx: Transaction, directive: string): void {
  tx.run(
    `DELETE FROM changes WHERE id IN (SELECT change FROM edits WHERE directive = ?1)
     AND id NOT IN (SELECT change FROM edits WHERE directive != ?1)`,
    directive,
  )
  tx.changed('directives')
  tx.run('DELETE FROM edits WHERE directive = ?', directive)
}

export function directivesInHistory({ store }: Tacit): string[] {
  return store.column('SELECT DISTINCT directive FROM edits')
}
