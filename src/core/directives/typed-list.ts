export interface ListLine {
  line: number
  text: string
  /** False for prose around a list, which is reported and not imported. */
  isItem: boolean
}

const BULLET =
  /^(?:[-*+–—]\s|[-*+](?=\p{Script=Han})|[•·●▪◦‣・]|\d{1,3}[.)]\s|\d{1,3}\.(?=\p{Script=Han})|\d{1,3}[、．）]|[(（]\d{1,3}[)）])\s*(?:\[[ xX]\]\s+)?/u
const RULE = /^([-=*_])(?:\s?\1){2,}$/
const FRONT_MATTER = /^---\n(?=[\w-]+:)[^]*?\n---$/m

/** Front matter, comments, headings and rules become blank lines, so that the line numbers hold. */
function withoutFurniture(text: string): string[] {
  const front = text.startsWith('---\n') ? FRONT_MATTER.exec(text) : null
  const lines = (
    front?.index === 0 ? front[0].replace(/[^\n]/g, '') + text.slice(front[0].length) : text
  ).split('\n')
  let inComment = false
  return lines.map((line, index) => {
    const trimmed = line.trim()
    const hidden = inComment || trimmed.startsWith('<!--')
    inComment = hidden && !trimmed.includes('-->')
    const underlined =
      /^(?:={3,}|-{3,})$/.test(lines[index + 1]?.trim() ?? '') &&
      !BULLET.test(trimmed) &&
      !lines[index - 1]?.trim()
    return hidden ||
      underlined ||
      /^#{1,6}(?:\s|$|\p{Script=Han})|^[-*+]$/u.test(trimmed) ||
      RULE.test(trimmed)
      ? ''
      : line
  })
}

/** A list as people type it: one directive a line or, where there are bullets or numbers, one for each of those. */
export function readTypedList(text: string): ListLine[] {
  const found: (ListLine & { fenced: boolean })[] = []
  let fenced = false
  let open: ListLine | undefined
  for (const [index, raw] of withoutFurniture(text.replace(/\r\n?/g, '\n')).entries()) {
    const trimmed = raw.trim().replace(/^(?:>\s?){1,8}/, '')
    const isFence = /^(?:```(?!.*[^`]`)|~~~)/.test(trimmed)
    if (isFence) fenced = !fenced
    const bullet = fenced ? null : BULLET.exec(trimmed)
    if (isFence || trimmed === '') open = undefined
    else if (open && !bullet && /^\s|^\p{Ll}/u.test(raw)) {
      const gap =
        /\p{Script=Han}|[，。；]/u.test(open.text.slice(-1)) && /^\p{Script=Han}/u.test(trimmed) ? '' : ' '
      open.text += gap + trimmed
    } else {
      found.push({
        line: index + 1,
        text: trimmed.slice(bullet?.[0].length),
        isItem: bullet !== null,
        fenced,
      })
      open = bullet ? found.at(-1) : undefined
    }
  }
  const bulleted = found.some(({ isItem }) => isItem)
  // A line that ends in a colon introduces others.
  return found.map(({ line, text: words, isItem, fenced: isCode }) => ({
    line,
    text: words,
    isItem: (isItem || !(bulleted || isCode)) && !/[:：]$/.test(words),
  }))
}
