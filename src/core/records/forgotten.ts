import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'
import { isInside, placesOf } from '../store/workspaces.ts'
import type { Conversation } from '../timeline/digest.ts'

/** When the user last had this conversation, or a workspace around it, forgotten; 0 if never. Later turns count again. */
export function forgottenAt({ store }: Tacit, { id, cwd }: Pick<Conversation, 'id' | 'cwd'>): number {
  const rows = store.all<{ kind: string; key: string; at: number }>(
    `SELECT * FROM forgotten WHERE kind = 'workspace' OR key = ?`,
    id,
  )
  const covers = (folder: string): boolean =>
    cwd !== '' && placesOf(cwd).some((place) => isInside(place, folder))
  return Math.max(0, ...rows.filter(({ kind, key }) => kind === 'session' || covers(key)).map(({ at }) => at))
}

export function recordForgotten(
  tx: Transaction,
  kind: 'session' | 'workspace',
  key: string,
  at: number,
): void {
  tx.run('INSERT OR REPLACE INTO forgotten VALUES (?, ?, ?)', kind, key, at)
}
