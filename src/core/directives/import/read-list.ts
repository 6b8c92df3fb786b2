import { Lexer } from 'marked'
import type { MarkedToken, Token, Tokens } from 'marked'
import { oneLine } from '../../base/text/plain.ts'
import { ORDERED_MARKER, asMarkdown, wraps } from './as-markdown.ts'

// Reads a list of rules. An item's meaning can depend on what stands above it, so it is imported together
// with its headings, lead-in and parent items, or skipped with a reason.

export type Skipped = 'not-an-item' | 'lead-in' | 'step' | 'fragment' | 'has-code'

export interface ListEntry {
  line: number
  text: string
  skipped?: Skipped | undefined
}

/** The only headings and lead-ins that are dropped, beside the document's title. Any other word may matter. */
const NEUTRAL =
  /^(?:(?:my|our|project|general|coding|code|agent|learned|team) )*(?:rules|guidelines|conventions|instructions|preferences|directives|standards|style)$|^(?:我的|项目|通用|编码|代码|团队)*(?:规则|规范|约定|偏好|指令|风格)$/i
/** It only ever keeps more context: a title such as "Common mistakes" turns its items round. */
const WARNS =
  /\b(?:never|not|dont'?s?|avoid\w*|forbidden|mistakes?|anti-?patterns?)\b|n['’]t|不|别|勿|禁|避免|错误/i
const INTRODUCES = /[:：](?:\*\*)?$|\b(?:the following|below)\W*$|以下|下列/i
const BOLD_HEADING_DEPTH = 7

const bare = (text: string): string =>
  oneLine(text)
    .replaceAll('**', '')
    .replace(/\s*[:：.。]$/, '')
const linesIn = (raw: string): number => raw.split('\n').length - 1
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
  /** The open sections, outermost first, each with its heading and the prose that stands before its first subsection. */
  #sections: { depth: number; context: string[] }[] = []
  /** The paragraphs since the last heading or list. */
  #prose: string[] = []
  #afterList = false

  constructor(lineOf: (index: number) => number) {
    this.#lineOf = lineOf
  }

  heading(depth: number, text: string, isTitle: boolean): void {
    const parent = this.#sections.at(-1)
    if (parent && parent.depth < depth && !this.#afterList) parent.context.push(...this.#prose)
    this.#sections = this.#sections.filter((section) => section.depth < depth)
    if (!isTitle) this.#sections.push({ depth, context: [text] })
    this.#prose = []
    this.#afterList = false
  }

  endProse(): void {
    this.#prose = []
  }

  paragraph(text: string, index: number): void {
    if (this.#afterList) this.#prose = []
    this.#afterList = false
    this.#prose.push(unwrapped(text))
    this.skip(text, index, 'not-an-item')
  }

  skip(text: string, index: number, skipped: Skipped): void {
    this.entries.push({ line: this.#lineOf(index), text: unwrapped(text), skipped })
  }

  list({ items }: Tokens.List, first: number, parents: readonly string[] = []): void {
    /** An item such as "Never:" with nothing nested under it leads the items that follow it. */
    let lead: string[] = []
    for (const [item, index] of placed(items, first) as [Tokens.ListItem, number][]) {
      const blocks = placed(item.tokens, index)
      const text = unwrapped(
        blocks
          .map(([block]) => (block.type === 'text' || block.type === 'paragraph' ? block.text : ''))
          .join('\n'),
      ).replace(/^\[[ xX]\] /, '')
      const lists = blocks.filter(([block]) => block.type === 'list') as [Tokens.List, number][]
      if (blocks.some(([{ type }]) => type === 'code' || type === 'table')) this.skip(text, index, 'has-code')
      else if (lists.length > 0 || /[:：](?:\*\*)?$/.test(text)) {
        this.skip(text, index, 'lead-in')
        if (lists.length === 0) lead = [text]
      } else this.item(text, index, [...parents, ...lead], item.raw.trimStart().startsWith(ORDERED_MARKER))
      for (const [nested, at] of lists) this.list(nested, at, [...parents, ...lead, text])
    }
    this.#afterList = true
  }

  /** A document with no list has one rule on each line. */
  lines(text: string, first: number): void {
    const lines = text.split('\n').map((line) => line.trim())
    for (let index = 0; index < lines.length; index++) {
      const start = index
      while (wraps(lines[index] ?? '', lines[index + 1] ?? '')) index++
      const line = lines.slice(start, index + 1).join(' ')
      if (INTRODUCES.test(line) && (/[:：](?:\*\*)?$/.test(line) || index < lines.length - 1)) {
        this.#prose = [line]
        this.skip(line, first + start, 'lead-in')
      } else this.item(line, first + start, [], false)
    }
  }

  item(text: string, index: number, parents: readonly string[], numbered: boolean): void {
    const significant = (parts: readonly string[]): string[] =>
      parts.map(bare).filter((part) => part && !NEUTRAL.test(part))
    const leadIn = significant([...this.#prose, ...parents])
    const context = [...significant(this.#sections.flatMap((section) => section.context)), ...leadIn]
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

export function readList(text: string): ListEntry[] {
  const { markdown, lineOf } = asMarkdown(text)
  const blocks = placed(new Lexer().blockTokens(markdown), 0)
  const isPlain = !blocks.some(([{ type }]) => ['list', 'code', 'table'].includes(type))
  const titles = blocks.filter(([block]) => block.type === 'heading' && block.depth === 1)
  const reader = new Reader(lineOf)
  let inTitle = false
  for (const [block, index] of blocks) {
    const bold = block.type === 'paragraph' && /^\*\*[^*\n.。]{1,40}\*\*[:：]?$/.test(block.text.trim())
    if (block.type === 'heading' || (bold && 'text' in block)) {
      // The prose under a title is about the document, not about its sections.
      if (inTitle) reader.endProse()
      inTitle =
        block === titles[0]?.[0] &&
        block === blocks.find(([{ type }]) => type === 'heading')?.[0] &&
        !WARNS.test(block.text)
      reader.heading(block.type === 'heading' ? block.depth : BOLD_HEADING_DEPTH, block.text, inTitle)
    } else if (block.type === 'list') reader.list(block, index)
    else if (block.type === 'hr') reader.endProse()
    else if (block.type === 'table')
      for (const [row, line] of block.raw.trim().split('\n').entries()) {
        if (row > 1) reader.skip(line, index + row, 'not-an-item')
      }
    else if (block.type === 'code') reader.skip(block.text.split('\n', 1)[0] ?? '', index, 'has-code')
    else if (block.type === 'paragraph' && isPlain) reader.lines(block.text, index)
    else if (block.type === 'paragraph' || (block.type === 'html' && !block.text.trim().startsWith('<!--')))
      reader.paragraph(block.text, index)
  }
  return reader.entries
}
