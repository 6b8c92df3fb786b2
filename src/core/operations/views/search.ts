import { lastName } from './parts.ts'

const folded = (text: string): string => text.normalize('NFKC').toLowerCase()

/**
 * Whether every word of `search` is in the text or the folder's name, in any case. An id, or its part
 * before a slash, matches only whole: ids are made from the clock, so a piece of one matches by chance.
 */
export function matchesSearch(
  { id, text, workspace = '' }: { id: string; text: string; workspace?: string | undefined },
  search: string,
): boolean {
  const within = folded(`${text} ${lastName(workspace)}`)
  return folded(search)
    .split(/\s+/)
    .every((word) => within.includes(word) || `${folded(id)}/`.startsWith(`${word}/`))
}
