import { existsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Input, Output } from '../../core/operations/table.ts'
import { needsReading, outcomeOf } from '../../core/operations/views/import.ts'
import { sideEffects } from '../../core/operations/views/sentences.ts'
import { readUserFile, writeUserFile } from '../../core/store/user-files.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import type { Cli, Command, Result } from '../cli.ts'
import { errorOf, failedWith, misuse } from '../errors.ts'
import { askLine, confirm, fileText, isInteractive } from '../input.ts'
import { numberList } from '../options.ts'
import type { Options } from '../options.ts'
import { note, toJson } from '../output.ts'
import type { Screen } from '../render/screen.ts'
import { styled } from '../render/style.ts'

/** `isFromFile` means that the lines are the file's own, not the model's reading of it. */
function importView(screen: Screen, answer: Output<'directive-import'>, isFromFile = false): string[] {
  const { t } = screen
  const { entries, added, skipped, dryRun } = answer
  if (entries.length === 0) return screen.text(t('import.empty'))
  return [
    ...screen.table({
      columns: [
        { title: t('column.line'), right: true },
        { title: t('column.outcome'), min: 12 },
        { title: t('column.directive'), min: 30 },
      ],
      rows: entries.map((entry) => [entry.line, styled(outcomeOf(t, entry, Boolean(dryRun))), entry.text]),
    }),
    ...screen.text(t(dryRun ? 'import.dryRun' : 'import.done', { added, skipped })),
    ...sideEffects(t, answer).flatMap((line) => screen.text(line, 'yellow')),
    ...(isFromFile && dryRun && added > 0 ? screen.text(t('import.skipHint'), 'dim') : []),
    ...(isFromFile && needsReading(entries) ? screen.text(t('import.readHint'), 'dim') : []),
  ]
}

/** The model's reading of a document, as a list to import. */
async function readByModel(cli: Cli, text: string, file: string, options: Options): Promise<string> {
  await confirm(cli.t, options, cli.t('confirm.read', { file }))
  const { spend } = await import('../spend.ts')
  // The file's own folder decides whether it is excluded.
  const workspace = file === '-' ? (options.workspace ?? '.') : dirname(absolutePath(file))
  const { rules, unusable } = await spend(cli, 'directive-read', { text, workspace: absolutePath(workspace) })
  if (unusable > 0) note(cli.t('import.unverified', { count: unusable }))
  return JSON.stringify(rules.map((rule) => rule.text))
}

/** Shows what would be added, and asks which lines to leave out. */
async function untick(cli: Cli, input: Input<'directive-import'>): Promise<number[]> {
  const { t } = cli
  const { entries, added } = await cli.ask('directive-import', { ...input, dryRun: true })
  if (added === 0) return []
  for (const { line, text } of entries.filter(({ outcome }) => outcome === 'added'))
    note(`${String(line).padStart(4)}  ${text}`)
  for (;;) {
    const reply = await askLine(t('import.untick'))
    if (reply === undefined) throw failedWith('declined', t('confirm.declined'))
    const numbers = numberList(reply)
    if (numbers) return numbers
  }
}

export const importFile: Command = async (cli, [file = ''], options) => {
  const { workspace, dryRun, read, yes } = options
  // The model numbers its rules anew at each reading, so numbers from an earlier one would leave out other rules.
  if (read && options.skip) throw misuse(cli.t('misuse.conflict', { first: '--read', second: '--skip' }))
  const given = await fileText(cli.t, file)
  const input = { text: read ? await readByModel(cli, given, file, options) : given, workspace }
  const asks = read && !dryRun && !yes && isInteractive()
  const skip = options.skip ?? (asks ? await untick(cli, input) : [])
  const answer = await cli.ask('directive-import', { ...input, skip, dryRun })
  return { json: answer, text: (screen) => importView(screen, answer, !read) }
}

export async function addLines(cli: Cli, workspace: string | undefined): Promise<Result> {
  const answer = await cli.attempt('directive-add-lines', { text: await fileText(cli.t, '-'), workspace })
  if (!answer.ok && !('entries' in answer)) throw errorOf(cli.t, answer)
  return { json: answer, text: (screen) => importView(screen, answer as Output<'directive-import'>) }
}

async function exportAgentsMd(
  cli: Cli,
  given: string,
  { dryRun, sync, workspaceOnly }: Options,
): Promise<Result> {
  const { t } = cli
  const answer = await cli.ask('agents-md', { file: absolutePath(given), dryRun, sync, workspaceOnly })
  const outcome = answer.changed ? (dryRun ? 'export.would' : 'export.done') : 'export.same'
  return {
    json: answer,
    text: (screen) => [
      ...(dryRun ? [...screen.text(answer.block), ''] : []),
      ...screen.text(t(outcome, { count: answer.written, path: answer.path })),
      ...(sync && !dryRun ? screen.text(t('export.synced')) : []),
      ...(answer.global > 0 ? screen.text(t('export.global', { count: answer.global }), 'yellow') : []),
      ...(sync && !workspaceOnly && answer.global === 0
        ? screen.text(t('export.laterGlobal'), 'yellow')
        : []),
      ...(answer.underTest > 0
        ? screen.text(t('export.underTest', { count: answer.underTest }), 'yellow')
        : []),
    ],
  }
}

async function exportJson(cli: Cli, file: string, options: Options): Promise<Result> {
  const { t } = cli
  const answer = await cli.ask('directive-export', {})
  const { format, version, directives } = answer
  const document = toJson({ format, version, directives }, 2)
  if (file === '-') return { json: answer, text: () => [document] }
  const path = absolutePath(file)
  if (!options.dryRun) {
    const old = existsSync(path) && statSync(path).isFile() ? readUserFile(path) : undefined
    if (old?.length && !old.includes(`"${format}"`))
      await confirm(t, options, t('confirm.overwrite', { path }))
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
  if (!options.agentsMd && (options.sync || options.workspaceOnly))
    throw misuse(cli.t('misuse.needsAgentsMd'))
  return options.agentsMd ? exportAgentsMd(cli, file ?? '.', options) : exportJson(cli, file ?? '-', options)
}
