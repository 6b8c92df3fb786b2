// Splits a document into parts. People type bullets and indents that a Markdown parser would read as prose.
import { oneLine } from '../../base/text/plain.ts'

export interface Part {
  /** A `label` serves as a heading: a line in bold, or one that ends in a colon. */
  kind: 'heading' | 'label' | 'item' | 'prose' | 'code' | 'table'
  line: number
  text: string
  /** A part stands under the nearest one before it that has a smaller depth. */
  depth: number
  numbered?: boolean
  /** Its line as written, if that may say that it is no standing rule: a task, a quotation, struck out or run on. */
  marked?: string
  /** The heading or label above may have ended before it. */
  afterGap?: boolean
}

const NUMBER = String.raw`\d{1,3}[.)](?=\s|\p{L})|[a-z][.)]\s|[①-⑳]|[\d一二三四五六七八九十]{1,3}[、．）]|[(（][\d一二三四五六七八九十]{1,3}[)）]`
const BULLET = String.raw`[-*+–—]\s|[-+](?=\p{Lu}\p{Ll}|\p{Script=Han})|\*(?=\p{L}[^*]*$)|[•·●▪◦‣・]`
const MARKER = new RegExp(String.raw`^(?:(${NUMBER})|${BULLET})\s*(\[.\] )?`, 'u')
const HEADING = /^(#{1,6})(?:\s|(?=\p{Script=Han}))(.+?)(?: #+)?$/u
const RULE = /^(?:([-*_=])(?: ?\1){2,200}|\|[-|: ]+\|)$/
const COLON = /[:：](?:\*\*)?$/
const BOLD = /^\*\*[^*.。]{1,40}\*\*$/
export const DEPTHS = { bold: 7, label: 8, text: 9 }

export const introduces = ({ text }: Part): boolean => COLON.test(text)

const blanked = (text: string): string => text.replace(/[^\n]/g, '')

/** As in Cursor's `.mdc`. `patterns` are the files to which it limits the rules, and `conditions` is all else that it says. */
export function frontMatterOf(text: string): { body: string; patterns: string[]; conditions: Part[] } {
  const [whole = '', front = ''] = /^\s*---\n(?=[\w-]+:|#)([^]*?)\n---(?=\n|$)/.exec(text) ?? []
  if (!/^[\w-]+:/m.test(front)) return { body: text, patterns: [], conditions: [] }
  const body = blanked(whole) + text.slice(whole.length)
  if (/^alwaysApply: *true/m.test(front)) return { body, patterns: [], conditions: [] }
  const [field = '', value = ''] = /^(?:globs|paths|applyTo):(.*(?:\n *- .*)*)/m.exec(front) ?? []
  const globs = value.split(/\n *- /).flatMap((glob) => glob.replace(/^ *\[|["']|\] *$/g, '').trim() || [])
  const rest = oneLine(front.replace(field, ''))
  return {
    body,
    patterns: globs.length === 0 || globs.some((glob) => /^[*/]+$/.test(glob)) ? [] : [globs.join(', ')],
    conditions: rest ? [{ kind: 'prose', line: 1, text: rest, depth: DEPTHS.text }] : [],
  }
}

/** Whether `next` carries on a line that an editor wrapped. */
const wraps = (line: string, next: string): boolean =>
  /[,，、]$/.test(line) || (/^\p{Ll}/u.test(next) && !/[.!?:]$/.test(line) && line.length >= 60)

/** Chinese has no space where a line was wrapped. */
const joined = (line: string, next: string): string =>
  /[\p{Script=Han}，。；、]$/u.test(line) && /^\p{Script=Han}/u.test(next) ? line + next : `${line} ${next}`

export function blocksOf(text: string): Part[] {
  const parts: Part[] = []
  let fence = ''
  let gap: '' | 'blank' | 'rule' = ''
  let isUnderLabel = false
  for (const [index, raw] of text.split('\n').entries()) {
    // As Tacit's own block escapes it.
    const written = oneLine(raw).replaceAll('<\\!--', '<!--')
    const line = written.replace(/^[> ]+/, '')
    const indent = /^[\s>]*/.exec(raw.replaceAll('\t', '    '))?.[0].length ?? 0
    const last = parts.at(-1)
    const [marker = '', number, box] = MARKER.exec(line) ?? []
    const [, hashes, title = ''] = HEADING.exec(line) ?? []
    const add = (kind: Part['kind'], words: string, depth = DEPTHS.text + indent): void => {
      const marked = box || line !== written || line.includes('~~') ? written : ''
      const afterGap = gap === 'rule' || (gap === 'blank' && isUnderLabel)
      parts.push({ kind, line: index + 1, text: words, depth, numbered: Boolean(number), marked, afterGap })
      if (kind === 'heading' || kind === 'label') isUnderLabel = kind === 'label'
      gap = ''
    }
    const opens = /^(?:`{3,}(?=[^`]*$)|~{3,}|<!--(?!.*-->))/.exec(line)?.[0]
    if (fence) {
      if (last && line.length > fence.length && last.text.length < 80) last.text += ` ${line}`
      if (fence === '<!--' ? line.includes('-->') : line.startsWith(fence)) fence = ''
    } else if (opens) {
      fence = opens
      add('code', line)
    } else if (line === '' || /^<!-- (?:tacit:|Shared with Tacit|Kept by `tacit).*-->$/.test(line))
      gap ||= 'blank'
    else if (RULE.test(line)) {
      // Dashes under a sentence separate it from the next. Under other text they make it a heading.
      const underlines = !gap && last?.kind === 'prose' && /^[-=]/.test(line) && !/[.!。！]$/.test(last.text)
      if (underlines) Object.assign(last, { kind: 'heading', depth: line.startsWith('=') ? 1 : 2 })
      else gap = 'rule'
    } else if (hashes) add('heading', title, hashes.length)
    else if (marker) add('item', line.slice(marker.length))
    else if (line.startsWith('|')) add('table', line)
    else if (last && !gap && carriesOn(last, line, DEPTHS.text + indent)) {
      // Markdown joins an unindented line to the item above, but its author may have meant a new one.
      if (last.kind === 'item' && DEPTHS.text + indent <= last.depth && !wraps(last.text, line))
        last.marked = line
      last.text = joined(last.text, line)
    } else if (COLON.test(line) || BOLD.test(line))
      add('label', line, line.startsWith('**') ? DEPTHS.bold : DEPTHS.label)
    else add('prose', line)
  }
  return parts
}

function carriesOn({ kind, text, depth }: Part, line: string, lineDepth: number): boolean {
  if (kind === 'item') return lineDepth > depth || !(COLON.test(line) || BOLD.test(line))
  return kind === 'prose' && (lineDepth > depth || wraps(text, line))
}
