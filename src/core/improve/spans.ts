// Takes fenced code, URLs and @references out of a draft, so that the model can neither read nor change them.

/** Where a reference that was picked from the composer's menu stands in a text. */
export interface Reference {
  offset: number
  length: number
}

export interface Span {
  kind: 'reference' | 'code' | 'url'
  /** What the model sees in its place. */
  mark: string
  text: string
  /** The characters beside it in the draft; empty at either end. */
  before: string
  after: string
}

export interface Hidden {
  text: string
  spans: Span[]
}

export const MARK = /\[kept:[a-z]+#\d+\]/g

/** A block that opens a line, or a fence inside a line. One that is never closed runs to the end. */
const CODE =
  /^[ \t]*((`|~)\2{2,})(?!\2)[^\n`]*\n[^]*?(?:^[ \t]*\1\2*(?=[ \t\r]*$)|(?![^]))|(`{3,})(?!`)[^]*?(?:\3|(?![^]))/gm
/** Chinese has no spaces, so letters outside ASCII belong to a URL only at the start of a segment or value. */
const URL = /\b[a-z][a-z\d+]{1,15}:\/\/(?:[!#-;=?-_a-~]|(?<=[/=#])[^\P{L}\p{ASCII}]+)+(?<![.,;:!?')])/giu

export function hideSpans(draft: string, references: readonly Reference[]): Hidden {
  const typed = new Set(draft.match(MARK))
  const spans: Span[] = []
  let count = 0
  const hide = (kind: Span['kind'], source: string, ranges: readonly Reference[]): string => {
    let [text, at] = ['', 0]
    for (const { offset, length } of ranges) {
      let mark: string
      do mark = `[kept:${kind}#${++count}]`
      while (typed.has(mark))
      text += source.slice(at, offset) + mark
      at = offset + length
      const [before, after] = [source.charAt(offset - 1), source.charAt(at)]
      spans.push({ kind, mark, text: source.slice(offset, at), before, after })
    }
    return text + source.slice(at)
  }
  const matches = (source: string, pattern: RegExp): Reference[] =>
    Array.from(source.matchAll(pattern), (match) => ({ offset: match.index, length: match[0].length }))

  const withoutReferences = hide('reference', draft, references)
  const withoutCode = hide('code', withoutReferences, matches(withoutReferences, CODE))
  return { text: hide('url', withoutCode, matches(withoutCode, URL)), spans }
}

/** The whitespace to put back if the rewrite ran other text into a span: a fence needs its own line, a word a gap. */
function separator(span: Span, was: string, now: string): string {
  if (now === '') return ''
  if (span.kind === 'code' && span.text.includes('\n'))
    return /^[\r\n]?$/.test(was) && !/[\r\n]/.test(now) ? '\n' : ''
  return /^\s?$/.test(was) && /[\p{L}\d]/u.test(now) ? ' ' : ''
}

function putBack(source: string, spans: readonly Span[]): { text: string; ranges: Reference[] } {
  const byMark = new Map(spans.map((span) => [span.mark, span]))
  const ranges: Reference[] = []
  let [text, at] = ['', 0]
  for (const { 0: mark, index } of source.matchAll(MARK)) {
    const span = byMark.get(mark)
    if (!span) continue
    text += source.slice(at, index)
    text += separator(span, span.before, text.slice(-1))
    ranges.push({ offset: text.length, length: span.text.length })
    at = index + mark.length
    text += span.text + separator(span, span.after, source.charAt(at))
  }
  return { text: text + source.slice(at), ranges }
}

export interface Restored {
  text: string
  references: Reference[]
  /** The references' marks, in the order in which the rewrite has them. */
  order: string[]
}

/** Undoes `hideSpans` in a rewrite. References come last, since code can hold one. */
export function restoreSpans(rewrite: string, spans: readonly Span[]): Restored {
  const of = (kind: Span['kind']): Span[] => spans.filter((span) => span.kind === kind)
  const marked = putBack(putBack(rewrite, of('url')).text, of('code')).text
  const { text, ranges } = putBack(marked, of('reference'))
  const marks = new Set(of('reference').map(({ mark }) => mark))
  return { text, references: ranges, order: (marked.match(MARK) ?? []).filter((mark) => marks.has(mark)) }
}
