import { basename, dirname, join } from 'node:path'
import { harness } from '../agents/registry.ts'
import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { readFact, writeFact } from '../records/facts.ts'
import { journalledFolders } from '../records/journal/turns.ts'
import { profileDamage, readProfile } from '../records/profile/profile.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isUnderTest } from '../records/profile/status.ts'
import { isFolder } from '../store/files.ts'
import type { Transaction } from '../store/store.ts'
import { badFile, readUserFile, writeUserFile } from '../store/user-files.ts'
import { normalisePath } from '../store/workspaces.ts'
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

export interface BlockOptions {
  /** The user's global directives stay out of the file, which may be a team's. */
  workspaceOnly: boolean
  /** The block is written again after each change to a directive. */
  sync: boolean
}

/** By the file's path. */
const blockOptions = ({ store }: Tacit): Record<string, BlockOptions> =>
  JSON.parse(readFact(store, 'agentsOptions') ?? '{}') as Record<string, BlockOptions>

/** Escaped, so that a directive cannot open a comment that hides the rest of the file. */
const itemOf = ({ text }: Directive): string => `- ${text.replaceAll('<!--', '<\\!--')}`

/** Release 1.0.0 wrote an item without the escape. */
const isListed = (items: ReadonlySet<string>, directive: Directive): boolean =>
  items.has(itemOf(directive)) || items.has(`- ${directive.text}`)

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
  /** How many of them are global, and so the user's own, not the project's. */
  global: number
  /** Left out because a hold-back test must be able to withhold them. */
  underTest: number
}

/** The file as it should be: with the active directives that apply in its folder, in its one marked block. */
function planBlock(
  tacit: Tacit,
  path: string,
  workspaceOnly: boolean,
): AgentsExport & { hadBlock: boolean; bytes: Buffer } {
  // The block would lose every directive that cannot be read.
  const damage = profileDamage(tacit)
  if (damage) throw new Failure('damaged-profile', damage.file)
  const active = applyingTo(readProfile(tacit).directives, dirname(path)).filter(
    ({ status, enabled, workspace }) => status === 'active' && enabled && (workspace || !workspaceOnly),
  )
  const written = active.filter((directive) => !isUnderTest(directive))
  const content = readUserFile(path)?.toString('latin1') ?? ''
  if (content.includes('\0')) throw badFile('not-utf8', path)
  const newline = /\r\n|\n|\r/.exec(content)?.[0] ?? '\n'
  const block = [BEGIN, ...HEADING, ...written.map(itemOf), END].join(newline)
  const encoded = Buffer.from(block).toString('latin1')
  const place = blockIn(path, content)
  const gap = content.replace(BOM, '') === '' ? '' : newline.repeat(/[\r\n]$/.test(content) ? 1 : 2)
  const next = place
    ? content.slice(0, place.start) + encoded + content.slice(place.end)
    : content + gap + encoded + newline
  return {
    path,
    changed: next !== content,
    block,
    written: written.length,
    global: written.filter(({ workspace }) => !workspace).length,
    underTest: active.length - written.length,
    hadBlock: place !== undefined,
    bytes: Buffer.from(next, 'latin1'),
  }
}

/** A folder stands for its `AGENTS.md`. */
function fileAt(given: string): string {
  const file = isFolder(given) ? join(given, 'AGENTS.md') : given
  return join(normalisePath(dirname(file)), basename(file))
}

export async function exportToAgentsFile(
  tacit: Tacit,
  file: string,
  options: BlockOptions,
  dryRun: boolean,
): Promise<AgentsExport> {
  const { bytes, hadBlock: _had, ...plan } = planBlock(tacit, fileAt(file), options.workspaceOnly)
  if (dryRun) return plan
  await tacit.store.write((tx) => {
    writeFact(tx, 'agentsFiles', JSON.stringify([...new Set([...exportedFiles(tacit), plan.path])]))
    writeFact(tx, 'agentsOptions', JSON.stringify({ ...blockOptions(tacit), [plan.path]: options }))
  })
  if (plan.changed) writeUserFile(plan.path, bytes)
  return plan
}

/** Writes the blocks that are kept in sync. A file from which the user has deleted the block is left alone. */
export function syncBlocks(tacit: Tacit): void {
  for (const [path, { sync, workspaceOnly }] of Object.entries(blockOptions(tacit))) {
    if (!sync) continue
    tacit.store.attempt(() => {
      const { changed, hadBlock, bytes } = planBlock(tacit, path, workspaceOnly)
      if (changed && hadBlock) writeUserFile(path, bytes)
    })
  }
}

export const stopSyncing = (tx: Transaction): void => writeFact(tx, 'agentsOptions', '{}')

/** The items in a file's block. A file that cannot be read has none. */
function itemsIn(path: string): string[] | undefined {
  try {
    const content = readUserFile(path)?.toString('latin1') ?? ''
    const place = blockIn(path, content)
    const block = place && Buffer.from(content.slice(place.start, place.end), 'latin1').toString()
    return block?.split(/[\r\n]/).flatMap((line) => (line.trim().startsWith('- ') ? [line.trim()] : []))
  } catch {
    return undefined
  }
}

/** The exported files whose block no longer has the directives that an export would write. */
export function staleBlocks(tacit: Tacit): string[] {
  const options = blockOptions(tacit)
  return exportedFiles(tacit).filter((path) => {
    const items = itemsIn(path)
    if (!items || profileDamage(tacit)) return false
    const { block, written } = planBlock(tacit, path, options[path]?.workspaceOnly ?? false)
    return items.length !== written || !items.every((item) => block.split(/[\r\n]/).includes(item))
  })
}

/** The ids of the directives that the harness gives a conversation at `cwd` anyway, from a block in a rule file. */
export function providedByFiles(
  { store }: Tacit,
  directives: readonly Directive[],
  cwd: string,
): Set<string> {
  const items = new Set(harness.ruleFiles.readWholeAt(store.home, cwd).flatMap((path) => itemsIn(path) ?? []))
  return new Set(directives.flatMap((directive) => (isListed(items, directive) ? [directive.id] : [])))
}

/** A rule file whose block has the directive: one that Tacit wrote, or one where the harness would read it. */
export function agentsFileHolding(tacit: Tacit, directive: Directive, folder?: string): string | undefined {
  const folders = [directive.workspace ?? [], folder ?? [], journalledFolders(tacit)]
    .flat()
    .filter((cwd) => applyingTo([directive], cwd).length > 0)
  const files = new Set([
    ...exportedFiles(tacit),
    ...['', ...folders].flatMap((cwd) => harness.ruleFiles.readWholeAt(tacit.store.home, cwd)),
  ])
  return [...files].find((path) => isListed(new Set(itemsIn(path)), directive))
}
