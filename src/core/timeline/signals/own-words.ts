import { normalise } from './normalise.ts'

export interface Parts {
  /** What the user wrote, normalised, with `§` where something was quoted. */
  own: string
  /** The same before normalising. Letter case helps to recognise program output that was pasted without a fence. */
  written: string
  /** Fences, quotations and log lines, as they were pasted. Tacit's own notes are left out of every part. */
  pasted: string
}

// People say what they mean before or after what they paste, so the middle of a long text is skipped.
const MAX_MESSAGE = 24_000
const MAX_OWN = 1500
const MAX_PASTED = 3000

export const NOTE = /^[ \t>"“]{0,8}\[Tacit\].*(?:\n(?![ \t>]*$).*)*/gm
export const FENCE = /(`{3,8}|^~{3,8})[^]*?(?:\1|(?![^]))/gm
const QUOTATION =
  /"[^"\n]{0,400}"|“[^“”]{0,400}”|「[^「」]{0,400}」|『[^『』]{0,400}』|`[^`\n]{0,400}`|(?<![a-z\d])['‘](?:[^'‘’\n]|(?<=[a-z])['’](?=[a-z])){1,200}['’](?![a-z\d])/gi
/** A `>` quote, or a line that a program wrote: a stack frame, a log entry, a prompt, code. */
export const PASTED_LINE =
  /^[ \t]{0,40}(?:>|at \S{1,200}(?: \(|:\d)|File "|\$ |PS [A-Z]:|\/\/|[+-]{3} |@@|\[?\d{2,4}[-/:]\d\d[-/:]\d\d|\[(?:[A-Z]{3,8}|error|warn\w*|info)\]|(?:INFO|DEBUG|WARN|WARNING|ERROR|FATAL)[: ]+[^A-Z]|npm (?:ERR|WARN|error|warn)|\d+ ?[|│]|[\w.]{1,60}(?:Error|Exception):|<\/?[a-z]).*|^.{0,200}[{}]\)?[;,]?$/gm

function ends(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, (limit * 2) / 3)}\n${text.slice(-limit / 3)}`
}

/** Cuts the middle out of a long message. A fence is added if the cut would turn code into prose, or prose into code. */
function bounded(text: string): string {
  if (text.length <= MAX_MESSAGE) return text
  const head = text.slice(0, MAX_MESSAGE / 2)
  const tail = text.slice(-MAX_MESSAGE / 2)
  const isOdd = (part: string): boolean => part.split('```').length % 2 === 0
  return `${head}\n${isOdd(head) === isOdd(tail) ? '' : '```\n'}${tail}`
}

/** Separates the user's own words from what they quote or paste. */
export function ownWords(text: string): Parts {
  let pasted = ''
  const setAside = (quoted: string): string => {
    pasted += `${quoted}\n`
    return '§'
  }
  const prose = bounded(text)
    .replace(/\r\n?/g, '\n')
    .replace(NOTE, '')
    .replace(FENCE, setAside)
    .replace(PASTED_LINE, setAside)
  const written = ends(prose, MAX_OWN).replace(QUOTATION, setAside)
  return { own: normalise(written), written, pasted: ends(pasted, MAX_PASTED) }
}
