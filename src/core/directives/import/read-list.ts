import { Lexer } from 'marked'
import type { MarkedToken, Token, Tokens } from 'marked'
import { oneLine } from '../../base/text/plain.ts'
import { ORDERED_MARKER, asMarkdown, filePatternsOf, wraps } from './as-markdown.ts'

// Reads a list of rules. An item's meaning can depend on what stands above it, so it is imported together
// with its headings, lead-in and parent items, or skipped with a reason.

export type Skipped = 'not-an-item' | 'lead-in' | 'step' | 'fragment' | 'has-code' | 'heading' | 'unclear'

export interface ListEntry {
  line: number
  text: string
  skipped?: Skipped | undefined
}

/** The only headings and lead-ins that are dropped, beside the document's title. Any other word may matter. */
const NEUTRAL =
  /^(?:(?:my|our|project|general|coding|code|agent|learned|team) )*(?:rules|guidelines|conventions|instructions|preferences|directives|standards|style)$|^(?:我的|项目|通用|编码|代码|团队)*(?:规则|规范|约定|偏好|指令|风格)$/i
const WARNING = String.raw`never|do not|don['’]?ts?|avoid\w*|forbidden|prohibited|banned|mistakes?|pitfalls?|anti-?patterns?|bad (?:habits|practices?)`
const WARNING_ZH = '禁止|严禁|不要|避免|常见错误|反例|反模式'
/** Words that may reverse the items below them. A match only ever keeps more context, or skips an item. */
const WARNS = new RegExp(
  String.raw`\b(?:${WARNING}|not|no|bad|wrong|deprecated)\b|n['’]t|${WARNING_ZH}|[不别勿禁坑]|错误|废弃`,
  'i',
)
/** A label that lacks its colon, such as "Things to avoid". */
const WARNING_LABEL = new RegExp(
  String.raw`^(?:\w+ to |common )?(?:${WARNING})$|^(?:${WARNING_ZH})(?:事项|的做法)?$`,
  'i',
)
const CONDITION = /^(?:when|if|before|after|only)\b|时[:：]?$/i
const ENDS_IN_COLON = /[:：](?:\*\*)?$/
const INTRODUCES = /[:：](?:\*\*)?$|\b(?:the following|below)\W*$|以下|下列/i
const BOLD_HEADING_DEPTH = 7

const bare = (text: string): string =>
  oneLine(text)
    // Bold, but not the stars of a file pattern.
    .replace(/(?<![\w/])\*\*(?![/*\s])(.+?)\*\*/g, '$1')
    .replace(/\s*[:：.。]$/, '')
const linesIn = (raw: string): number => raw.split('\n').length - 1
const mayChangeItems = (text: string): boolean => WARNS.test(text) || CONDITION.test(text)
const isOneWord = (text: string): boolean => !/\s|\p{Script=Han}/u.test(text)

/** Chinese has no space where a line was wrapped. */
const unwrapped = (text: string): string =>
  oneLine(text.replace(/(?<=[\p{Script=Han}，。；])\s*\n\s*(?=\p{Script=Han})/gu, ''))

/** Each token with the index of its first line. A block quote is read as the blocks in it. */
function placed(tokens: readonly Token[], first: number): [MarkedToken, number][] {
  let at = first
  return (tokens as MarkedToken[]).flatMap((token): [MarkedToken, number][] => {
    const start = at
    at += linesIn(token.raw)
    return token.type === 'blockquote' ? placed(token.tokens, start) : [[token, start]]
  })
}

class Reader {
  readonly entries: ListEntry[] = []
  readonly #lineOf: (index: number) => number
  /** What holds for the whole document. */
  readonly #root: string[]
  /** The open sections, outermost first, each with its heading and the prose that stands before its first subsection. */
  #sections: { depth: number; context: string[] }[] = []
  /** The paragraphs since the last heading or list. */
  #prose: string[] = []
  /** A list or code has followed the prose, so the next paragraph starts afresh. */
  #isProseUsed = false
  /** The lead-in above may or may not reach the next items. */
  #isUnclear = false

  constructor(lineOf: (index: number) => number, filePatterns: string) {
    this.#lineOf = lineOf
    this.#root = [filePatterns]
  }

  heading(depth: number, text: string): void {
    const parent = this.#sections.at(-1)
    const prose = this.#isProseUsed ? [] : this.#prose
    if (parent && parent.depth < depth) parent.context.push(...prose)
    // Opening prose is about the document, unless it is such as "Never do the following."
    if (!parent) this.#root.push(...prose.filter((each) => INTRODUCES.test(each) && mayChangeItems(each)))
    this.#sections = [
      ...this.#sections.filter((section) => section.depth < depth),
      { depth, context: [text] },
    ]
    this.endProse()
  }

  endProse(): void {
    this.#prose = []
    this.#isProseUsed = this.#isUnclear = false
  }

  paragraph(text: string, index: number): void {
    if (this.#isProseUsed) {
      // A remark in the middle of a list of things never to do.
      const interrupts =
        this.#prose.some((each) => INTRODUCES.test(each) && WARNS.test(each)) && /[.。]$/.test(text)
      const isUnclear = interrupts && !this.#isUnclear && !INTRODUCES.test(text)
      this.endProse()
      this.#isUnclear = isUnclear
    } else if (INTRODUCES.test(text)) this.#isUnclear = false
    this.#prose.push(unwrapped(text))
    this.skip(text, index, 'not-an-item')
  }

  /** Code, a table or a run of lines has ended. A lead-in before it may have been for that alone. */
  endBlock(): void {
    const last = this.#prose.at(-1) ?? ''
    if (!INTRODUCES.test(last) || NEUTRAL.test(bare(last))) return
    this.#isProseUsed = this.#isUnclear = true
  }

  skip(text: string, index: number, skipped: Skipped): void {
    this.entries.push({ line: this.#lineOf(index), text: unwrapped(text), skipped })
  }

  list({ items }: Tokens.List, first: number, parents: readonly string[] = []): void {
    /** An item such as "Never:" with nothing nested under it leads the items that follow it. */
    let lead: string[] = []
    for (const [item, index] of placed(items, first) as [Tokens.ListItem, number][]) {
      const blocks = placed(item.tokens, index)
      // As written, since an item may begin with a `#`, `>` or `<` that is not Markdown.
      const text = unwrapped(
        item.tokens
          .map((block) => (block.type === 'list' || block.type === 'code' ? '' : block.raw))
          .join('\n'),
      )
        .replace(/^\[[ xX]\] /, '')
        // As Tacit's own block escapes it.
        .replaceAll('<\\!--', '<!--')
      const lists = blocks.filter(([block]) => block.type === 'list') as [Tokens.List, number][]
      if (blocks.some(([{ type }]) => type === 'code' || type === 'table')) this.skip(text, index, 'has-code')
      else if (lists.length > 0 || ENDS_IN_COLON.test(text)) {
        this.skip(text, index, 'lead-in')
        if (ENDS_IN_COLON.test(text)) lead = lists.length === 0 ? [text] : []
      } else this.item(text, index, [...parents, ...lead], item.raw.trimStart().startsWith(ORDERED_MARKER))
      for (const [nested, at] of lists) this.list(nested, at, [...parents, ...lead, text])
    }
    this.#isProseUsed = true
  }

  /** A document with no list has one rule on each line. */
  lines(text: string, first: number): void {
    const lines = text.split('\n').map((line) => line.trim())
    let hasLeadIn = false
    for (let index = 0; index < lines.length; index++) {
      const start = index
      while (wraps(lines[index] ?? '', lines[index + 1] ?? '')) index++
      const line = lines.slice(start, index + 1).join(' ')
      const isLast = index === lines.length - 1
      const isLabel = ENDS_IN_COLON.test(line) || WARNING_LABEL.test(line) || NEUTRAL.test(line)
      if (isLabel || (INTRODUCES.test(line) && !isLast)) {
        this.endProse()
        this.#prose = [line]
        this.skip(line, first + start, 'lead-in')
        hasLeadIn = !isLast
      } else this.item(line, first + start, [], false)
    }
    if (hasLeadIn) this.endBlock()
  }

  item(text: string, index: number, parents: readonly string[], numbered: boolean): void {
    if (this.#isUnclear) return this.skip(text, index, 'unclear')
    const significant = (parts: readonly string[]): string[] =>
      parts.map(bare).filter((part) => part && !NEUTRAL.test(part))
    const leadIn = significant([...this.#prose, ...parents])
    const context = [
      ...significant([...this.#root, ...this.#sections.flatMap((section) => section.context)]),
      ...leadIn,
    ]
    const standsAlone = context.length === 0 || WARNS.test(context.join(' '))
    const skipped = standsAlone
      ? undefined
      : numbered && leadIn.length > 0
        ? 'step'
        : isOneWord(text)
          ? 'fragment'
          : undefined
    this.entries.push({ line: this.#lineOf(index), text: [...context, text].join(': '), skipped })
  }
}

/** A heading, or a line in bold that serves as one. */
function headingIn(block: MarkedToken | undefined): { depth: number; text: string } | undefined {
  if (block?.type === 'heading') return block
  return block?.type === 'paragraph' && /^\*\*[^*\n.。]{1,40}\*\*[:：]?$/.test(block.text.trim())
    ? { depth: BOLD_HEADING_DEPTH, text: block.text }
    : undefined
}

const withoutComments = (html: string): string => html.replace(/<!--[^]*?-->/g, '').trim()

export function readList(text: string): ListEntry[] {
  const { markdown, lineOf } = asMarkdown(text)
  const blocks = placed(new Lexer().blockTokens(markdown), 0).filter(
    ([{ raw }]) => withoutComments(raw) !== '',
  )
  const isPlain = !blocks.some(([{ type }]) => ['list', 'code', 'table'].includes(type))
  const headings = blocks.flatMap(([block]) => (block.type === 'heading' ? [block] : []))
  const hasTitle = headings.findLastIndex(({ depth }) => depth === 1) === 0
  const title = hasTitle && !mayChangeItems(headings[0]?.text ?? '') ? headings[0] : undefined
  const reader = new Reader(lineOf, filePatternsOf(text))
  for (const [at, [block, index]] of blocks.entries()) {
    const heading = headingIn(block)
    if (heading) {
      const next = blocks[at + 1]?.[0]
      const isEmpty = !next || (headingIn(next)?.depth ?? Infinity) <= heading.depth
      // A heading that goes into no directive may itself be a rule, so the user is shown it.
      const isLost = isEmpty || (block === title && !headingIn(next))
      if (isLost && !NEUTRAL.test(bare(heading.text))) reader.skip(heading.text, index, 'heading')
      if (block === title) reader.endProse()
      else reader.heading(heading.depth, heading.text)
    } else if (block.type === 'list') reader.list(block, index)
    else if (block.type === 'hr' || /^<\/[\w-]+>$/.test(block.raw.trim())) reader.endProse()
    else if (block.type === 'table') {
      for (const [row, line] of block.raw.trim().split('\n').entries())
        if (row > 1) reader.skip(line, index + row, 'not-an-item')
      reader.endBlock()
    } else if (block.type === 'code') {
      reader.skip(block.text.split('\n', 1)[0] ?? '', index, 'has-code')
      reader.endBlock()
    } else if (block.type === 'paragraph' && isPlain) reader.lines(block.text, index)
    else reader.paragraph(withoutComments(block.raw), index)
  }
  return reader.entries
}
