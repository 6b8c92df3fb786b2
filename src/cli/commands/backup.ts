import { oneLine, plain } from '../../core/base/text/plain.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import type { Command } from '../command.ts'
import { confirm } from '../input.ts'

export const backup: Command = async (cli, [path]) => {
  const answer = await cli.ask('backup', { path })
  return {
    json: answer,
    // The path has a line of its own and is not wrapped, so that it can be copied.
    text: (screen) => [...screen.text(cli.t('backup.done', { files: answer.files })), oneLine(answer.path)],
  }
}

export const restore: Command = async (cli, [path = ''], options) => {
  const { t } = cli
  await confirm(t, options, t('restore.confirm', { path: absolutePath(path) }))
  const answer = await cli.ask('restore', { path })
  const kept = Object.entries(answer.keptSettings).map(
    ([key, value]) => `  ${key}: ${Array.isArray(value) ? value.join(', ') : JSON.stringify(value)}`,
  )
  return {
    json: answer,
    text: (screen) => [
      ...screen.text(t('restore.done', { directives: answer.directives, reports: answer.reports })),
      ...(kept.length > 0 ? [...screen.text(t('restore.kept'), 'yellow'), ...kept.map(plain)] : []),
      ...(answer.pausedForReview ? screen.text(t('restore.paused'), 'yellow') : []),
      ...screen.text(t('restore.replaced')),
      oneLine(answer.replaced),
    ],
  }
}
