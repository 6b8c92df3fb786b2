import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { Output } from '../../core/operations/table.ts'
import { readUserFile, writeUserFile } from '../../core/store/user-files.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import type { Cli } from '../cli.ts'
import type { Command, Options, Result } from '../command.ts'
import { confirm, fileText } from '../input.ts'
import { toJson } from '../output.ts'
import { misuse, refusalOf } from '../refusal.ts'
import type { Screen } from '../render/screen.ts'

function importView(
  screen: Screen,
  { entries, added, skipped, dryRun }: Output<'directive-import'>,
): string[] {
  const { t } = screen
  if (entries.length === 0) return screen.text(t('import.empty'))
  return [
    ...screen.table({
      columns: [
        { title: t('column.line'), right: true },
        { title: t('column.outcome'), min: 12 },
        { title: t('column.directive'), min: 30 },
      ],
      rows: entries.map(({ line, outcome, text }) => [
        line,
        {
          text: t(`import.${outcome}`),
          style: outcome === 'added' ? 'green' : outcome === 'duplicate' ? 'dim' : 'yellow',
        },
        text,
      ]),
    }),
    ...screen.text(t(dryRun ? 'import.dryRun' : 'import.done', { added, skipped })),
  ]
}

export const importFile: Command = async (cli, [file = ''], { workspace, dryRun }) => {
  const answer = await cli.ask('directive-import', { text: await fileText(cli.t, file), workspace, dryRun })
  return { json: answer, text: (screen) => importView(screen, answer) }
}

export async function addLines(cli: Cli, workspace: string | undefined): Promise<Result> {
  const answer = await cli.attempt('directive-add-lines', { text: await fileText(cli.t, '-'), workspace })
  if (!answer.ok && !('entries' in answer)) throw refusalOf(cli.t, answer)
  return { json: answer, text: (screen) => importView(screen, answer as Output<'directive-import'>) }
}

async function exportAgentsMd(cli: Cli, given: string, dryRun: boolean): Promise<Result> {
  const { t } = cli
  const path = absolutePath(given)
  const file = existsSync(path) && statSync(path).isDirectory() ? join(path, 'AGENTS.md') : path
  const answer = await cli.ask('agents-md', { file, dryRun })
  const outcome = answer.changed ? (dryRun ? 'export.would' : 'export.done') : 'export.same'
  return {
    json: answer,
    text: (screen) => [
      ...(dryRun ? [...screen.text(answer.block), ''] : []),
      ...screen.text(t(outcome, { count: answer.written, path: answer.path })),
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
    text: (screen) =>
      screen.text(t(options.dryRun ? 'export.would' : 'export.done', { count: directives.length, path })),
  }
}

export const exportAll: Command = async (cli, [file], options) => {
  if (options.agentsMd && file === '-')
    throw misuse(cli.t('misuse.conflict', { first: '--agents-md', second: '-' }))
  return options.agentsMd
    ? exportAgentsMd(cli, file ?? '.', options.dryRun ?? false)
    : exportJson(cli, file ?? '-', options)
}
