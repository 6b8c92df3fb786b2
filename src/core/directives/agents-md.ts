import { dirname, join } from 'node:path'
import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { readFact, writeFact } from '../records/facts.ts'
import { journalledFolders } from '../records/journal/turns.ts'
import { profileDamage, readProfile } from '../records/profile/profile.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isUnderTest } from '../records/profile/status.ts'
import { badFile, readUserFile, writeUserFile } from '../store/user-files.ts'
import { normalisePath, workspaceOf } from '../store/workspaces.ts'
import { applyingTo } from './scopes.ts'

const BEGIN = '<!-- tacit:begin -->'
const END = '<!-- tacit:end -->'
const HEADING = [
  '<!-- Kept by `tacit directives export --agents-md`. Edits between the markers are overwritten. -->',
  '## Learned directives',
  '',
]

/** The file is handled as Latin-1, one character for each byte, so that what is outside the block cannot change. */
const BOM = '\xef\xbb\xbf'

/** Where the block is, from the start of its first marker to the end of its second. A marker in fenced code is an example. */
function blockIn(path: string, content: string): { start: number; end: number } | undefined {
  const marks: { marker: string; start: number }[] = []
  let fence = ''
  for (const { 0: line, index } of content.matchAll(/[^\r\n]+/g)) {
    const text = line.replace(BOM, '').trim()
    const run = /^(?:`{3,}(?!.*`)|~{3,})/.exec(text)?.[0] ?? ''
    if (run && (!fence || (run === text && run.startsWith(fence)))) fence = fence ? '' : run
    else if (!fence && (text === BEGIN || text === END))
      marks.push({ marker: text, start: index + line.indexOf(text) })
  }
  const [first, second] = marks
  if (marks.length === 2 && first?.marker === BEGIN && second?.marker === END)
    return { start: first.start, end: second.start + END.length }
  if (first) throw badFile('broken-markers', path)
  if (fence) throw badFile('open-fence', path)
  return undefined
}

const exportedFiles = ({ store }: Tacit): string[] =>
  JSON.parse(readFact(store, 'agentsFiles') ?? '[]') as string[]

/** A rule file's text without the block that Tacit wrote. */
export function withoutBlock(text: string): string {
  const [start, end] = [text.indexOf(BEGIN), text.lastIndexOf(END)]
  return start >= 0 && end > start ? text.slice(0, start) + text.slice(end + END.length) : text
}

export interface AgentsExport {
  path: string
  changed: boolean
  block: string
  written: number
  /** Left out because a hold-back test must be able to withhold them. */
  underTest: number
}

/** Writes the active directives that apply in the file's folder into its one marked block. */
export async function exportToAgentsFile(tacit: Tacit, file: string, dryRun: boolean): Promise<AgentsExport> {
  // The block would lose every directive that cannot be read.
  const damage = profileDamage(tacit)
  if (damage) throw new Failure('damaged-profile', damage.file)
  const path = join(normalisePath(dirname(file)), file.split(/[/\\]/).at(-1) ?? '')
  const active = applyingTo(readProfile(tacit).directives, dirname(path)).filter(
    ({ status, enabled }) => status === 'active' && enabled,
  )
  const lines = active.filter((directive) => !isUnderTest(directive)).map(({ text }) => `- ${text}`)
  const content = readUserFile(path)?.toString('latin1') ?? ''
  if (content.includes('\0')) throw badFile('not-utf8', path)
  const newline = /\r\n|\n|\r/.exec(content)?.[0] ?? '\n'
  const block = [BEGIN, ...HEADING, ...lines, END].join(newline)
  const bytes = Buffer.from(block).toString('latin1')
  const place = blockIn(path, content)
  const gap = content.replace(BOM, '') === '' ? '' : newline.repeat(/[\r\n]$/.test(content) ? 1 : 2)
  const next = place
    ? content.slice(0, place.start) + bytes + content.slice(place.end)
    : content + gap + bytes + newline
  if (!dryRun) {
    await tacit.store.write((tx) =>
      writeFact(tx, 'agentsFiles', JSON.stringify([...new Set([...exportedFiles(tacit), path])])),
    )
    if (next !== content) writeUserFile(path, Buffer.from(next, 'latin1'))
  }
  return {
    path,
    changed: next !== content,
    block,
    written: lines.length,
    underTest: active.length - lines.length,
  }
}

/** An `AGENTS.md` whose block has the directive: one that Tacit wrote, or one where the harness would read it. */
export function agentsFileHolding(tacit: Tacit, directive: Directive, folder?: string): string | undefined {
  const folders = [directive.workspace ?? [], folder ?? [], journalledFolders(tacit)]
    .flat()
    .filter((cwd) => applyingTo([directive], cwd).length > 0)
  const places = [tacit.store.home, ...folders, ...folders.map((cwd) => workspaceOf(cwd))]
  return [...new Set([...exportedFiles(tacit), ...places.map((place) => join(place, 'AGENTS.md'))])].find(
    (path) => {
      try {
        const content = readUserFile(path)?.toString() ?? ''
        const block = content.slice(content.indexOf(BEGIN), content.lastIndexOf(END))
        return (
          content.includes(BEGIN) &&
          block.split(/[\r\n]/).some((line) => line.trim() === `- ${directive.text}`)
        )
      } catch {
        return false
      }
    },
  )
}
