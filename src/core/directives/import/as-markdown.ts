// Lists as people type them, made into Markdown. A parser would read other bullets as prose, and would join
// an unindented line to the item above it.

export const ORDERED_MARKER = '+'

const NUMBER = String.raw`\d{1,3}[.)](?=\s|\p{L})|[a-z][.)]\s|[①-⑳]|[\d一二三四五六七八九十]{1,3}[、．）]|[(（][\d一二三四五六七八九十]{1,3}[)）]`
const BULLET = String.raw`[-*+–—]\s|[-+](?=\p{Lu}\p{Ll}|\p{Script=Han})|\*(?=\p{L}[^*]*$)|[•·●▪◦‣・]`
const MARKER = new RegExp(String.raw`^([ \t>]*)(?:(${NUMBER})|${BULLET})\s*`, 'u')
const RULE = /^\s*([-*_])(?: ?\1){2,200}\s*$/
const FRONT_MATTER = /^---\n(?=[\w-]+:)[^]*?\n---(?=\n|$)/
const FILE_PATTERNS = /^(?:globs|paths|applyTo):(.*(?:\n *- .*)*)/m
const WRAPPED_AT = 60

/** Whether `next` carries on a line that an editor wrapped. */
export const wraps = (line: string, next: string): boolean =>
  /^\p{Ll}/u.test(next) && !/[.!?:]$/.test(line) && (line.length >= WRAPPED_AT || line.endsWith(','))

/** The files to which the front matter limits the rules, as in Cursor's `.mdc`. Empty if it is all files. */
export function filePatternsOf(text: string): string {
  const front = FRONT_MATTER.exec(text)?.[0] ?? ''
  if (/^alwaysApply: *true/m.test(front)) return ''
  const patterns = (FILE_PATTERNS.exec(front)?.[1] ?? '')
    .split(/\n *- /)
    .map((pattern) => pattern.replace(/^ *\[|["']|\] *$/g, '').trim())
    .filter(Boolean)
  return patterns.some((pattern) => /^[*/]+$/.test(pattern)) ? '' : patterns.join(', ')
}

/** `lineOf` gives the number that a line of the Markdown, counted from 0, has in the text. */
export function asMarkdown(text: string): { markdown: string; lineOf: (index: number) => number } {
  const lines = text.replace(FRONT_MATTER, (front) => front.replace(/[^\n]/g, '')).split('\n')
  const indents = lines.flatMap((line) => (line.trim() ? [line.length - line.trimStart().length] : []))
  const margin = indents.reduce((least, indent) => Math.min(least, indent), Infinity)
  const made: { text: string; line: number }[] = []
  let item = ''
  for (const [index, raw] of lines.entries()) {
    const line = raw
      .slice(margin)
      .trimEnd()
      .replace(/^(#{1,6})(?=\p{Script=Han})/u, '$1 ')
    const [marker, indent = '', number] = (!RULE.test(line) && MARKER.exec(line)) || []
    const carriesOn = !marker && item !== '' && line !== '' && (/^[\s>]/.test(line) || wraps(item, line))
    // Dashes under a sentence separate it from the next. Markdown would make it a heading.
    const separates = RULE.test(line) && /[.!。！]$/.test(made.at(-1)?.text ?? '')
    if (separates || (!marker && item !== '' && line !== '' && !carriesOn))
      made.push({ text: '', line: index + 1 })
    // One space already nests an item, as people mean it to.
    const bullet = `${indent === ' ' ? '  ' : indent}${number ? ORDERED_MARKER : '-'} `
    made.push({ text: marker ? bullet + line.slice(marker.length) : line, line: index + 1 })
    item = marker || carriesOn ? line : ''
  }
  return {
    markdown: made.map((each) => each.text).join('\n'),
    lineOf: (index) => made[index]?.line ?? lines.length,
  }
}
