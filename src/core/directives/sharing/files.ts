// The two files that a team shares: the marked block in a rule file, and the checks beside it.
import { hash } from 'node:crypto'
import { dirname, join } from 'node:path'
import stripJsonComments from 'strip-json-comments'
import * as z from 'zod'
import { orUndefined } from '../../base/failure.ts'
import { badFile, readUserFile, readWorkFile } from '../../store/user-files.ts'

const BEGIN = '<!-- tacit:begin -->'
const END = '<!-- tacit:end -->'
const NOTE = '<!-- Shared with Tacit, which changes only the lines that it wrote. Edit or add any. -->'
const OLD_NOTE = /<!-- Kept by `tacit directives export.*overwritten\. -->/

/** The file is handled as Latin-1, one character for each byte, so that no other line can change. */
const BOM = '\xef\xbb\xbf'
const toText = (bytes: string): string => Buffer.from(bytes, 'latin1').toString()
const newlineOf = (content: string): string => /\r\n|\n|\r/.exec(content)?.[0] ?? '\n'

export const hashOf = (text: string): string => hash('sha256', text).slice(0, 16)

/** Escaped, so that a directive cannot open a comment that hides the rest of the file. */
export const itemOf = (text: string): string => `- ${text.replaceAll('<!--', '<\\!--')}`

/** Release 1.0.0 wrote an item without the escape. */
export const spellingsOf = (text: string): string[] => [itemOf(text), `- ${text}`]

/** Whether one of the items is the rule, whoever wrote it there. */
export const lists = (items: readonly string[], { text }: { text: string }): boolean =>
  spellingsOf(text).some((item) => items.includes(item))

/** Where the block's lines are. A marker in fenced code is an example. */
function placeIn(path: string, content: string): { start: number; end: number } | undefined {
  const marks: { marker: string; start: number }[] = []
  let fence = ''
  for (const { 0: line, index } of content.matchAll(/[^\r\n]+/g)) {
    const text = line.replace(BOM, '').trim()
    const run = /^(?:`{3,}(?=[^`]*$)|~{3,})/.exec(text)?.[0] ?? ''
    if (run && (!fence || (run === text && run.startsWith(fence)))) fence = fence ? '' : run
    else if (!fence && (text === BEGIN || text === END))
      marks.push({ marker: text, start: index + (text === BEGIN ? line.indexOf(text) : 0) })
  }
  const [first, second] = marks
  if (marks.length === 2 && first?.marker === BEGIN && second?.marker === END)
    return { start: first.start, end: second.start }
  if (first) throw badFile('broken-markers', path)
  if (fence) throw badFile('open-fence', path)
  return undefined
}

/** A rule file's text without its block. */
export function withoutBlock(text: string): string {
  const [start, end] = [text.indexOf(BEGIN), text.lastIndexOf(END)]
  return start >= 0 && end > start ? text.slice(0, start) + text.slice(end + END.length) : text
}

/** A rule file, with an empty block at its end if it has none. */
export class Block {
  readonly exists: boolean
  readonly #content: string
  readonly #before: string
  readonly #after: string
  /** From the first marker on, each with its own line break. */
  readonly #lines: string[]

  constructor(path: string) {
    const content = (this.#content = readUserFile(path)?.toString('latin1') ?? '')
    if (content.includes('\0')) throw badFile('not-utf8', path)
    const newline = newlineOf(content)
    const place = placeIn(path, content)
    const gap = content.replace(BOM, '') === '' ? '' : newline.repeat(/[\r\n]$/.test(content) ? 1 : 2)
    const inside = place
      ? content.slice(place.start, place.end)
      : [BEGIN, NOTE, '## Learned directives', '', ''].join(newline)
    if (/^<{7} /m.test(inside)) throw badFile('merge-conflict', path)
    this.exists = place !== undefined
    this.#before = place ? content.slice(0, place.start) : content + gap
    this.#after = place ? content.slice(place.end) : END + newline
    this.#lines = inside.split(/(?<=\n|\r(?!\n))/)
  }

  /** For each line, its text if it is a whole item. One that goes on in an indented line is not. */
  get items(): string[] {
    return this.#lines.map((line, at) =>
      line.startsWith('- ') && !/^[ \t]+\S/.test(this.#lines[at + 1] ?? '') ? toText(line).trim() : '',
    )
  }

  get text(): string {
    return toText(this.#lines.join('')) + END
  }

  get changed(): boolean {
    return this.#before + this.#lines.join('') + this.#after !== this.#content
  }

  get bytes(): Buffer {
    return Buffer.from(this.#before + this.#lines.join('').replace(OLD_NOTE, NOTE) + this.#after, 'latin1')
  }

  /** Replaces the line at `at`, or with -1 adds one. With no `item` it takes the line out. */
  put(at: number, item?: string): void {
    const newline = newlineOf(this.#lines.at(at) ?? '')
    const line = item === undefined ? [] : [Buffer.from(item).toString('latin1') + newline]
    if (at < 0) this.#lines.push(...line)
    else if (item !== this.items[at]) this.#lines.splice(at, 1, ...line)
  }
}

/** Undefined if the file has no block, or cannot be read. */
export function blockAt(path: string): Block | undefined {
  const block = readWorkFile(path)?.includes(BEGIN) ? orUndefined(() => new Block(path)) : undefined
  return block?.exists ? block : undefined
}

const checksFile = z.looseObject({
  version: z.coerce.number().max(1).default(1),
  checks: z.array(z.looseObject({ rule: z.string() })).default([]),
})

/** A rule's text and the conditions of its check, which have not been validated. */
export type SharedCheck = z.output<typeof checksFile>['checks'][number]

export const checksPathOf = (ruleFile: string): string => join(dirname(ruleFile), '.tacit', 'checks.json')

/** The checks beside a rule file, and how to write others in the way that the file was saved. Undefined if it cannot be read. */
export function readChecks(
  ruleFile: string,
): { checks: SharedCheck[]; bytesWith: (checks: SharedCheck[]) => Buffer } | undefined {
  const text = readWorkFile(checksPathOf(ruleFile))
  // Keeping both sides of a merge conflict leaves no comma between two people's new checks.
  const json =
    text && stripJsonComments(text, { trailingCommas: true }).replace(/\}(?=[ \t]*[\r\n]\s*\{)/g, '},')
  const file = orUndefined(() => checksFile.parse(JSON.parse(json?.trim() || '{}')))
  if (text === undefined || !file) return undefined
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const bytesWith = (checks: SharedCheck[]): Buffer => {
    // Writing would drop someone's comments.
    if (stripJsonComments(text) !== text) throw badFile('bad-checks', checksPathOf(ruleFile))
    // One on each line, so that no merge conflict begins or ends inside a check.
    const lines = checks.map((check) => `\n${indent}${indent}${JSON.stringify(check)}`).join()
    const frame = JSON.stringify({ ...file, checks: [] }, null, indent)
    const whole = frame.replace(`\n${indent}"checks": []`, () => `\n${indent}"checks": [${lines}\n${indent}]`)
    return Buffer.from(`${whole}\n`.replaceAll('\n', newlineOf(text)))
  }
  return { checks: file.checks, bytesWith }
}
