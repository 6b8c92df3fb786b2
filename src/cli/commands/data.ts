import { constants } from 'node:os'
import { oneLine } from '../../core/base/text/plain.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import type { Target } from '../../core/upkeep/forget.ts'
import type { Cli, Command } from '../cli.ts'
import { errorOf, misuse } from '../errors.ts'
import { onSignal } from '../input.ts'
import type { Options } from '../options.ts'
import { note } from '../output.ts'
import { yellow } from '../render/style.ts'
import { fateLines, forgottenLines } from '../views/privacy.ts'

/** A signal's default is to kill the process, which would leave core's working copy of a backup behind. */
const exit = (signal: NodeJS.Signals): never => process.exit(128 + constants.signals[signal])

export const backup: Command = async (cli, [path]) => {
  const answer = await cli.ask('backup', { path })
  return {
    json: answer,
    text: [cli.t('backup.done', { files: answer.files }), { verbatim: oneLine(answer.path) }],
  }
}

export const restore: Command = async (cli, [path = '']) => {
  const { t } = cli
  await cli.confirm(t('restore.confirm', { path: absolutePath(path) }))
  const answer = await onSignal(exit, () => cli.ask('restore', { path }))
  const kept = Object.entries(answer.keptSettings).map(
    ([key, value]) => `  ${key}: ${Array.isArray(value) ? value.join(', ') : JSON.stringify(value)}`,
  )
  return {
    json: answer,
    text: [
      t('restore.done', { directives: answer.directives, reports: answer.reports }),
      kept.length > 0 && yellow(t('restore.kept')),
      { verbatim: kept.join('\n') },
      answer.pausedForReview && yellow(t('restore.paused')),
      t('restore.replaced'),
      { verbatim: oneLine(answer.replaced) },
    ],
  }
}

/** Also returns the target's name for the screen. */
async function targetOf(
  cli: Cli,
  { session, workspace, directive = '' }: Options,
): Promise<[Target, string]> {
  if ([session, workspace, directive].filter(Boolean).length !== 1) throw misuse(cli.t('misuse.forget'))
  if (workspace) return [{ workspace }, absolutePath(workspace)]
  if (session) {
    const sessionId = await cli.sessionId(session)
    return [{ sessionId }, sessionId]
  }
  // A directive that is only in the history is not found by a prefix, so its id must be whole.
  const found = await cli.attempt('directive-find', { prefix: directive })
  if (!found.ok && found.code !== 'unknown-directive') throw errorOf(cli.t, found)
  const directiveId = found.ok ? found.directive.id : directive
  return [{ directiveId }, directiveId]
}

export const forget: Command = async (cli, _args, options) => {
  const { t } = cli
  const [target, subject] = await targetOf(cli, options)
  const input = { ...target, withDirectives: options.withDirectives }
  if (!options.yes) {
    const preview = await cli.ask('forget-preview', input)
    if (!options.json && !options.directive) note(t('forgetting.about'))
    if (!options.json) for (const line of fateLines(t, preview, false)) note(line)
    await cli.confirm(t(options.directive ? 'confirm.forgetDirective' : 'confirm.forget', { subject }))
  }
  const answer = await onSignal(exit, () => cli.ask('forget', input))
  return { json: answer, text: forgottenLines(t, answer, subject) }
}
