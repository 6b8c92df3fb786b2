export interface ListLine {
  line: number
  text: string
  /** False for prose around a list, which is reported and not imported. */
  isItem: boolean
}

const BULLET =
  /^(?:[-*+–—]\s|[-+](?=\p{Lu}\p{Ll}|\p{Script=Han})|\*(?=\p{L}[^*]*$)|[•·●▪◦‣・①-⑳]|\d{1,3}[.)](?=\s|\p{L})|[a-z][.)]\s|[\d一二三四五六七八九十]{1,3}[、．）]|[(（][\d一二三四五六七八九十]{1,3}[)）])\s*(?:\[[ xX]\]\s+)?/u
const RULE = /^([-=*_])(?: ?\1){2,200}$|^[-*+]$/
const FRONT_MATTER = /^---\n(?=[\w-]+:)[^]*?\n---(?=\n|$)/

/** What a heading or lead-in says that the items under it cannot do without: "Never:" turns each one round. */
const QUALIFIES =
  /\b(?:never|not|no|dont'?s?|avoid\w*|forbidden|prohibited|bad|anti-?patterns?|when|whenever|if|unless|before|after|only)\b|n['’]t|不|别|勿|禁|避免|如果|[时前后]$/i

/** An unindented line carries an item on only if the item looks wrapped. */
const WRAPPED_AT = 60

/** Front matter and comments become blank lines, so that the line numbers hold. */
function visibleLines(text: string): string[] {
  let inComment = false
  return text
    .replace(/\r\n?/g, '\n')
    .replace(FRONT_MATTER, (front) => front.replace(/[^\n]/g, ''))
    .split('\n')
    .map((line) => {
      const hidden = inComment || line.trimStart().startsWith('<!--')
      inComment = hidden && !line.includes('-->')
      return hidden ? '' : line
    })
}

/** The level and words of a heading: marked by `#`, by underlining, or by bold type on a line of its own. */
function headingAt(lines: readonly string[], index: number): [number, string] | undefined {
  const line = lines[index]?.trim() ?? ''
  const [, hashes, words = ''] = /^(#{1,6})(?=\s|$|\p{Script=Han})(.*)/u.exec(line) ?? []
  if (hashes) return [hashes.length, words.trim()]
  const underline = /^(?:={3,}|-{3,})$/.exec(lines[index + 1]?.trim() ?? '')?.[0]
  if (line && underline && !BULLET.test(line) && !lines[index - 1]?.trim())
    return [underline[0] === '=' ? 1 : 2, line]
  const bold = /^\*\*([^*.。]{1,40})\*\*[:：]?$/.exec(line)?.[1]
  return bold ? [7, bold] : undefined
}

interface Found {
  line: number
  text: string
  /** Headings are outermost, then unindented lead-ins, then bullets by their indent. */
  depth: number
  kind: 'heading' | 'bullet' | 'line' | 'rule' | 'other'
}

const LINE_DEPTH = 10

function findLines(lines: readonly string[]): Found[] {
  const found: Found[] = []
  let fenced = false
  let open: Found | undefined
  for (const [index, raw] of lines.entries()) {
    const text = raw.trim().replace(/^(?:>\s?){1,8}/, '')
    const isFence = /^(?:```(?!.*[^`]`)|~~~)/.test(text)
    if (isFence) fenced = !fenced
    const heading = fenced ? undefined : headingAt(lines, index)
    const bullet = fenced ? null : BULLET.exec(text)
    const wraps =
      open &&
      (/^\s/.test(raw) ||
        (/^\p{Ll}/u.test(raw) && (open.text.length >= WRAPPED_AT || open.text.endsWith(','))))
    if (!fenced && RULE.test(text) && !headingAt(lines, index - 1))
      found.push({ line: index + 1, text, depth: 0, kind: 'rule' })
    if (isFence || text === '' || RULE.test(text)) open = undefined
    else if (open && wraps && !bullet && !heading) {
      const unspaced = /\p{Script=Han}|[，。；]/u.test(open.text.slice(-1)) && /^\p{Script=Han}/u.test(text)
      open.text += unspaced ? text : ` ${text}`
    } else {
      const kind = heading ? 'heading' : bullet ? 'bullet' : fenced || text.startsWith('|') ? 'other' : 'line'
      const depth = heading?.[0] ?? LINE_DEPTH + (bullet ? 1 + raw.length - raw.trimStart().length : 0)
      found.push({ line: index + 1, text: heading?.[1] ?? text.slice(bullet?.[0].length), depth, kind })
      open = kind === 'bullet' ? found.at(-1) : undefined
    }
  }
  return found
}

/** A list as people type it: one directive a line or, where there are bullets or numbers, one for each of those. */
export function readTypedList(text: string): ListLine[] {
  const found = findLines(visibleLines(text))
  const itemKind = found.some(({ kind }) => kind === 'bullet') ? 'bullet' : 'line'
  let leadIns: Found[] = []
  return found.flatMap((entry, index) => {
    const { line, kind, depth } = entry
    const words = entry.text.replace(/(?:\*\*)?[:：]?(?:\*\*)?$/, '').replace(/^\*\*/, '')
    const overBullets =
      kind === 'bullet' &&
      (found[index + 1]?.depth ?? 0) > depth &&
      words.length < 20 &&
      QUALIFIES.test(words)
    const leads = kind === 'heading' || /[:：](?:\*\*)?$/.test(entry.text) || overBullets
    // A rule, or prose after a list, begins something new.
    if (kind === 'rule' || (kind === 'line' && found[index - 1]?.kind === 'bullet')) leadIns = []
    if (leads || kind === 'bullet') leadIns = leadIns.filter((lead) => lead.depth < depth)
    if (leads) leadIns.push({ ...entry, text: words })
    if (kind === 'heading' || kind === 'rule') return []
    const isItem = kind === itemKind && !leads
    const qualifiers = isItem ? leadIns.map((lead) => lead.text).filter((lead) => QUALIFIES.test(lead)) : []
    return [{ line, text: [...qualifiers, entry.text].join(': '), isItem }]
  })
}
