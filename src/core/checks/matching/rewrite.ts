import { MAX_TEXT_CHARS } from '../../timeline/action.ts'
import type { Content } from '../../timeline/action.ts'

/** The part of a file that a call changes, as it was and as it will be. */
export interface Rewrite {
  before: string
  after: string
}

/** How much unchanged text is kept on each side, for a match that starts or ends in it. */
const CONTEXT_CHARS = 200

/** Drops the lines that both versions start and end with. So many characters at each end are known to be alike. */
function changedPart(before: string, after: string, head = 0, tail = 0): Rewrite {
  const shortest = Math.min(before.length, after.length)
  while (head < shortest - tail && before[head] === after[head]) head++
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  const start = head > CONTEXT_CHARS ? before.lastIndexOf('\n', head - CONTEXT_CHARS) + 1 : 0
  const lineEnd = before.indexOf('\n', before.length - tail + CONTEXT_CHARS)
  const end = lineEnd < 0 ? undefined : lineEnd - before.length
  return { before: before.slice(start, end), after: after.slice(start, end) }
}

/** Line endings and a byte order mark make no difference to a pattern. */
const plain = (text: string): string => text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n')

/** `read` returns the file as it is: '' if there is none, and undefined if that cannot be known. */
export function rewriteOf(content: Content, read: () => string | undefined): Rewrite | undefined {
  const text = plain(content.text)
  if (content.how === 'append') return { before: '', after: text }
  const found = read()
  const file = found && plain(found)
  if (content.how !== 'edit') return file === undefined ? undefined : changedPart(file, text)
  const old = plain(content.old)
  const alone = { before: old, after: text }
  const at = file && old ? file.indexOf(old) : -1
  if (!file || at < 0) return alone
  // The edit is applied to the file, since replacing `string` with `any` adds `: any` only there.
  const end = at + old.length
  if (!content.everywhere)
    return changedPart(file, file.slice(0, at) + text + file.slice(end), at, file.length - end)
  const pieces = file.split(old)
  const tooLong = file.length + pieces.length * text.length > MAX_TEXT_CHARS
  return tooLong ? alone : changedPart(file, pieces.join(text))
}
