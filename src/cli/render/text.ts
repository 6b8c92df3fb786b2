import stringWidth from 'string-width'
import wrapAnsi from 'wrap-ansi'

export const widthOf = (text: string): number => stringWidth(text)

export const pad = (text: string, width: number, right = false): string => {
  const gap = ' '.repeat(Math.max(0, width - widthOf(text)))
  return right ? gap + text : text + gap
}

/** Wraps at spaces. A run with no space, as in Chinese, is broken at the edge. */
export function wrap(text: string, width: number): string[] {
  const columns = Math.max(2, width)
  return text
    .replaceAll('\t', '  ')
    .split('\n')
    .flatMap((line) =>
      widthOf(line) <= columns ? [line] : wrapAnsi(line, columns, { hard: true }).split('\n'),
    )
}

export const graphemes = (text: string): string[] =>
  Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment)

export function shorten(text: string, width: number): string {
  if (widthOf(text) <= width) return text
  let kept = ''
  let used = 1
  for (const each of graphemes(text.slice(0, width * 8))) {
    used += widthOf(each)
    if (used > width) break
    kept += each
  }
  return `${kept.trimEnd()}…`
}

/** Drops the middle. */
export function shortenInside(text: string, width: number): string {
  if (widthOf(text) <= width) return text
  const reversed = (part: string): string => graphemes(part).toReversed().join('')
  const start = shorten(text, Math.ceil(width / 2))
  return start + reversed(shorten(reversed(text), width - widthOf(start) + 1)).slice(1)
}
