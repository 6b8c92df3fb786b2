import type { Success } from '../../core/operations/table.ts'
import { describeMove } from '../../core/operations/views/privacy.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import type { Cli } from '../cli.ts'
import type { Command, Result } from '../command.ts'
import { missingFolderText, shellWord } from '../views/folders.ts'

function show({ t }: Cli, answer: Success<'exclusions'>, asked: boolean): Result {
  const { added, removed, excludedWorkspaces, missing } = answer
  const changes = [
    ...added.map((path) => t('exclude.added', { path, quoted: shellWord(path) })),
    ...removed.map((path) => t('exclude.removed', { path })),
  ]
  const list =
    excludedWorkspaces.length === 0
      ? [t('exclude.none')]
      : [...(asked ? [t('exclude.unchanged')] : []), ...excludedWorkspaces]
  return {
    json: answer,
    text: (screen) => [
      ...(changes.length > 0 ? changes : list).flatMap((line) => screen.text(line)),
      ...missing
        .filter(({ excluded }) => excluded)
        .flatMap((folder) => screen.text(missingFolderText(t, folder), 'yellow')),
    ],
  }
}

export const exclude: Command = async (cli, folders) =>
  show(cli, await cli.ask('exclusions', { add: folders.map(absolutePath) }), folders.length > 0)

export const unexclude: Command = async (cli, folders) =>
  show(cli, await cli.ask('exclusions', { remove: folders.map(absolutePath) }), true)

export const move: Command = async (cli, [from = '', to = '']) => {
  const answer = await cli.ask('move-workspace', { from, to })
  return { json: answer, text: (screen) => screen.text(describeMove(cli.t, answer)) }
}
