import type { Directive } from '../../records/profile/schema.ts'
import { lastName } from './parts.ts'

const folded = (text: string): string => text.normalize('NFKC').toLowerCase()

/** Whether every word of `search` is in the directive's text, id or folder name, in any case. */
export function matchesSearch(
  { id, text, workspace = '' }: Pick<Directive, 'id' | 'text' | 'workspace'>,
  search: string,
): boolean {
  const within = folded(`${text} ${id} ${lastName(workspace)}`)
  return folded(search)
    .split(/\s+/)
    .every((word) => within.includes(word))
}
