// Reads a list of rules by its shape alone. An item keeps the headings above it as its prefix. If anything else
// stands around it, Tacit cannot know what that does to its meaning, so it is `unclear` and the user decides.
import { oneLine } from '../../base/text/plain.ts'
import { DEPTHS, blocksOf, frontMatterOf, introduces } from './blocks.ts'
import type { Part } from './blocks.ts'

export type Skipped = 'not-an-item' | 'lead-in' | 'has-code' | 'unclear'

export interface ListEntry {
  line: number
  text: string
  skipped?: Skipped | undefined
  /** The nearest text that may change its meaning. The user can pick a skipped entry that has this field. */
  context?: string[] | undefined
}

/** The only headings that are dropped. */
const NEUTRAL =
  /^(?:(?:my|our|project|general|coding|code|agent|learned|team) )*(?:rules|guidelines|conventions|instructions|preferences|directives|standards|style)$|^(?:我的|项目|通用|编码|代码|团队)*(?:规则|规范|约定|偏好|指令|风格)$|^(?:agents|claude)\.md$/i
const ENDS_SENTENCE = /[.!?。！？;；]["'”’)）`*]*$/
const SHOWN = 2

const bare = (text: string): string =>
  oneLine(text)
    // Bold, but not the stars of a file pattern.
    .replace(/^\*\*(?![/*\s])(.+?)\*\*/, '$1')
    .replace(/ ?[:：.。]$/, '')

/** A heading, a label such as "Never:", or an item, with the parts that stand under it. */
interface Node {
  part: Part
  children: Node[]
}

function treeOf(parts: readonly Part[]): Node[] {
  const top: Node[] = []
  const open: Node[] = []
  for (const part of parts) {
    while ((open.at(-1)?.part.depth ?? -1) >= part.depth) open.pop()
    const node = { part, children: [] }
    ;(open.at(-1)?.children ?? top).push(node)
    if (['heading', 'label', 'item'].includes(part.kind)) open.push(node)
  }
  return top
}

const isNeutral = ({ text }: Part): boolean => NEUTRAL.test(bare(text))
const isTitle = ({ kind }: Part): boolean => kind === 'heading' || kind === 'label'
const leads = ({ part, children }: Node): boolean =>
  children.length > 0 && (isTitle(part) || introduces(part))

/** Whether a part may change the meaning of the items beside it, and of all below them. */
function casts(node: Node): boolean {
  const { part } = node
  if (leads(node) || (isTitle(part) && isNeutral(part))) return false
  return part.kind !== 'item' || introduces(part)
}

function read(nodes: readonly Node[], prefix: readonly string[], above: readonly Part[]): ListEntry[] {
  const around = [...above, ...nodes.filter(casts).map(({ part }) => part)]
  // "Except:" may qualify the items before it.
  const labels = nodes.flatMap(({ part }) => (part.kind === 'label' && !isNeutral(part) ? [part] : []))
  let isPastGap = false
  return nodes.flatMap((node, index): ListEntry[] => {
    const { part, children } = node
    const { line, kind } = part
    isPastGap ||= index > 0 && Boolean(part.afterGap)
    if (leads(node)) {
      const title = isNeutral(part) ? [] : [bare(part.text)]
      const own: ListEntry[] = kind === 'item' ? [{ line, text: part.text, skipped: 'lead-in' }] : []
      return [...own, ...read(children, [...prefix, ...title], part.marked ? [...around, part] : around)]
    }
    if (kind === 'code') return [{ line, text: part.text, skipped: 'has-code' }]
    if (kind !== 'item' && !casts(node)) return []
    const nearby = new Set([...around, ...labels, ...children.map((child) => child.part)])
    const others = [...nearby].filter((other) => other !== part)
    const context = others
      .toSorted((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line))
      .slice(0, SHOWN)
      .toSorted((a, b) => a.line - b.line)
      .map((other) => other.text)
    const text = [...prefix, part.text].join(': ')
    if (kind !== 'item') return [{ line, text, skipped: 'not-an-item', context }]
    // Under a heading, a numbered item may be one step of a procedure, and a single word only a name.
    const isPiece = prefix.length > 0 && (part.numbered || isPastGap || !/\s|\p{Script=Han}/u.test(part.text))
    const isUnclear = others.length > 0 || part.marked || introduces(part) || isPiece
    const doubt = { skipped: 'unclear', context: part.marked ? [part.marked, ...context] : context } as const
    return [{ line, text, ...(isUnclear && doubt) }, ...read(children, prefix, [...around, part])]
  })
}

/** A short line with no final stop may be the title of those below it. So may one that is written unlike them. */
function mayBeTitle({ text }: Part, next: Part | undefined): boolean {
  if (next?.kind !== 'prose') return false
  const isShort = /\p{Script=Han}/u.test(text) ? text.length <= 8 : text.split(' ').length <= 4
  return ENDS_SENTENCE.test(text) ? !ENDS_SENTENCE.test(next.text) : isShort || ENDS_SENTENCE.test(next.text)
}

/** In a text with no list, each line is an item. `typed` says that the user gave it as one rule on each line. */
export function readList(text: string, typed = false): ListEntry[] {
  const { body, patterns, conditions } = frontMatterOf(text)
  const blocks = blocksOf(body)
  const isPlain = blocks.every((part) => part.kind === 'prose' || isTitle(part))
  const parts = blocks.map((part, at): Part =>
    isPlain && part.kind === 'prose' && (typed || !mayBeTitle(part, blocks[at + 1]))
      ? { ...part, kind: 'item', depth: DEPTHS.text }
      : part,
  )
  return read(treeOf(parts), patterns, conditions)
}
