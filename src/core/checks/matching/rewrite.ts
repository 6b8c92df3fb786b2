import { MAX_TEXT_CHARS } from '../../timeline/action.ts'
import type { Content } from '../../timeline/action.ts'

/** The part of a file that a call changes, as it was and as it will be. */
export interface Rewrite {
  before: string
  after: string
}

/** How much unchanged text is kept on each side, for a match that starts or ends in it. */
const CONTEXT_CHARS = 200

/** Drops the lines that both versions start and end with, given how many characters are alike at each end. */
function between(before: string, after: string, head: number, tail: number): Rewrite {
  const start = head > CONTEXT_CHARS ? before.lastIndexOf('\n', head - CONTEXT_CHARS) + 1 : 0
  const lineEnd = before.indexOf('\n', before.length - tail + CONTEXT_CHARS)
  const dropped = lineEnd < 0 ? 0 : before.length - lineEnd
  return {
    before: before.slice(start, before.length - dropped),
    after: after.slice(start, after.length - dropped),
  }
}

function changedPart(before: string, after: string): Rewrite {
  const shortest = Math.min(before.length, after.length)
  let [head, tail] = [0, 0]
  while (head < shortest && before.charCodeAt(head) === after.charCodeAt(head)) head++
  while (
    tail < shortest - head &&
    before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)
  )
    tail++
  return between(before, after, head, tail)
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
    return between(file, file.slice(0, at) + text + file.slice(end), at, file.length - end)
  const pieces = file.split(old)
  const tooLong = file.length + pieces.length * text.length > MAX_TEXT_CHARS
  return tooLong ? alone : changedPart(file, pieces.join(text))
}
