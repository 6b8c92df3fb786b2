import { existsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Output } from '../../core/operations/table.ts'
import type { ImportedEntry } from '../../core/directives/import/import.ts'
import { contextOf, needsReading, outcomeOf } from '../../core/operations/views/import.ts'
import { counted } from '../../core/operations/views/parts.ts'
import { sideEffects } from '../../core/operations/views/sentences.ts'
import { readUserFile, writeUserFile } from '../../core/store/user-files.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import type { Cli, Command, Result } from '../cli.ts'
import { errorOf, failedWith, misuse } from '../errors.ts'
import { askLine, fileText, isInteractive } from '../input.ts'
import { numberList } from '../options.ts'
import type { Options } from '../options.ts'
import { note, toJson } from '../output.ts'
import { gridOf } from '../render/layout.ts'
import type { Block } from '../render/layout.ts'
import { dim, styled, yellow } from '../render/style.ts'
import { directiveBlocks } from '../views/directives.ts'

/** Prose is its neighbours' context, so it is shown without its own. */
const shown = (t: Cli['t'], entry: ImportedEntry): string =>
  entry.outcome === 'unclear' && contextOf(t, entry) ? `${entry.text} (${contextOf(t, entry)})` : entry.text

/** `isFromFile` means that the lines are the file's own, not the model's reading of it. */
function importBlocks(t: Cli['t'], answer: Output<'directive-import'>, isFromFile = false): Block[] {
  const { entries, added, skipped, dryRun } = answer
  if (entries.length === 0) return [t('import.empty')]
  return [
    gridOf(entries, [
      { title: t('column.line'), right: true, cell: ({ line }) => line },
      { title: t('column.outcome'), min: 12, cell: (entry) => styled(outcomeOf(t, entry, Boolean(dryRun))) },
      { title: t('column.directive'), min: 30, cell: (entry) => shown(t, entry) },
    ]),
    t(dryRun ? 'import.planned' : 'import.done', { count: counted(t, 'directive', added), skipped }),
    dryRun && t('confirm.declined'),
    ...sideEffects(t, answer).map(yellow),
    isFromFile && dryRun && added > 0 && dim(t('import.skipHint')),
    isFromFile && needsReading(entries) && dim(t('import.readHint')),
  ]
}

/** The model's reading of a document, as a list to import. */
async function readByModel(cli: Cli, text: string, file: string, options: Options): Promise<string> {
  await cli.confirm(cli.t('confirm.read', { file }))
  const { spend } = await import('../spend.ts')
  // The file's own folder decides whether it is excluded.
  const workspace = file === '-' ? (options.workspace ?? '.') : dirname(absolutePath(file))
  const { rules, unusable } = await spend(cli, 'directive-read', { text, workspace: absolutePath(workspace) })
  if (unusable > 0) note(cli.t('import.unverified', { count: unusable }))
  return JSON.stringify(rules.map((rule) => rule.text))
}

/** Lists the entries, and asks for some of their numbers. */
async function askLines({ t }: Cli, entries: ImportedEntry[], question: string): Promise<number[]> {
  if (entries.length === 0) return []
  for (const entry of entries) note(`${String(entry.line).padStart(4)}  ${shown(t, entry)}`)
  for (;;) {
    const reply = await askLine(question)
    if (reply === undefined) throw failedWith('declined', t('confirm.declined'))
    const numbers = numberList(reply)?.filter((number) => entries.some(({ line }) => line === number))
    if (numbers?.length || reply.trim() === '') return numbers ?? []
  }
}

export const importFile: Command = async (cli, [file = ''], options) => {
  const { t } = cli
  const { workspace, dryRun, read, yes } = options
  let { skip, pick } = options
  // The model numbers its rules anew at each reading, so numbers from an earlier one would name other rules.
  if (read && (skip ?? pick))
    throw misuse(t('misuse.conflict', { first: '--read', second: skip ? '--skip' : '--pick' }))
  const given = await fileText(t, file)
  const input = { text: read ? await readByModel(cli, given, file, options) : given, workspace }
  if (!dryRun && !yes && !pick && (read || !options.json) && isInteractive()) {
    const { entries } = await cli.ask('directive-import', { ...input, skip, dryRun: true })
    const asked = entries.filter(({ outcome }) => outcome === (read ? 'added' : 'unclear'))
    if (read) skip = await askLines(cli, asked, t('import.untick'))
    else pick = await askLines(cli, asked, t('import.pick'))
  }
  const answer = await cli.ask('directive-import', { ...input, skip, pick, dryRun })
  return { json: answer, text: importBlocks(t, answer, !read) }
}

export async function addLines(cli: Cli, workspace: string | undefined): Promise<Result> {
  const answer = await cli.attempt('directive-add-lines', { text: await fileText(cli.t, '-'), workspace })
  if (!answer.ok && !('entries' in answer)) throw errorOf(cli.t, answer)
  return { json: answer, text: importBlocks(cli.t, answer as Output<'directive-import'>) }
}

async function exportAgentsMd(cli: Cli, given: string, options: Options): Promise<Result> {
  const { t } = cli
  const { dryRun, sync, workspaceOnly, withGlobal } = options
  const file = absolutePath(given)
  const answer = await cli.ask('agents-md', { file, dryRun, sync, workspaceOnly, withGlobal })
  const { changed, team, checks } = answer
  const outcome = changed ? (dryRun ? 'export.would' : 'export.done') : 'export.same'
  return {
    json: answer,
    text: [
      dryRun && `${answer.block}\n`,
      t(outcome, { count: answer.written, path: answer.path }),
      checks && t('export.checks', { path: checks }),
      sync && !dryRun && t('export.synced'),
      sync && team && t('export.neverAdds'),
      ...(['global', 'personal', 'underTest', 'limited', 'withdrawn'] as const).map(
        (kind) => answer[kind] > 0 && yellow(t(`export.${kind}`, { count: answer[kind] })),
      ),
      sync && !team && !workspaceOnly && answer.global === 0 && yellow(t('export.laterGlobal')),
    ],
  }
}

const sharing =
  (shared: boolean): Command =>
  async (cli, prefixes, { withGlobal }) => {
    const { t } = cli
    const found = await Promise.all(prefixes.map((prefix) => cli.ask('directive-find', { prefix })))
    const ids = [...new Set(found.map(({ directive }) => directive.id))]
    const answer = await cli.ask('directive-share', { ids, shared, cwd: process.cwd(), withGlobal })
    return {
      json: answer,
      text: [
        ...found.flatMap(({ directive }) =>
          directiveBlocks(t, { text: t(shared ? 'done.share' : 'done.unshare'), tone: 'good' }, directive),
        ),
        ...[...new Set(Object.values(answer.files).flat())].map((path) => t('share.file', { path })),
      ],
    }
  }

export const share = sharing(true)
export const unshare = sharing(false)

async function exportJson(cli: Cli, file: string, options: Options): Promise<Result> {
  const { t } = cli
  const answer = await cli.ask('directive-export', {})
  const { format, version, directives } = answer
  const document = toJson({ format, version, directives }, 2)
  if (file === '-') return { json: answer, text: { verbatim: document } }
  const path = absolutePath(file)
  if (!options.dryRun) {
    const old = existsSync(path) && statSync(path).isFile() ? readUserFile(path) : undefined
    if (old?.length && !old.includes(`"${format}"`)) await cli.confirm(t('confirm.overwrite', { path }))
    writeUserFile(path, Buffer.from(`${document}\n`))
  }
  return {
    json: answer,
    text: t(options.dryRun ? 'export.would' : 'export.done', { count: directives.length, path }),
  }
}

export const exportAll: Command = async (cli, [file], options) => {
  if (options.agentsMd && file === '-')
    throw misuse(cli.t('misuse.conflict', { first: '--agents-md', second: '-' }))
  if (!options.agentsMd && (options.sync || options.workspaceOnly || options.withGlobal))
    throw misuse(cli.t('misuse.needsAgentsMd'))
  return options.agentsMd ? exportAgentsMd(cli, file ?? '.', options) : exportJson(cli, file ?? '-', options)
}
