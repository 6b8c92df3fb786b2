import type { Target } from '../../core/upkeep/forget.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import type { Cli } from '../cli.ts'
import type { Command, Options } from '../command.ts'
import { confirm } from '../input.ts'
import { note } from '../output.ts'
import { misuse } from '../refusal.ts'
import { fateLines, forgottenLines } from '../views/forget.ts'

/** Also returns the target's name for the screen. */
async function targetOf(cli: Cli, { session, workspace, directive }: Options): Promise<[Target, string]> {
  if ([session, workspace, directive].filter(Boolean).length !== 1) throw misuse(cli.t('misuse.forget'))
  if (workspace) return [{ workspace }, absolutePath(workspace)]
  if (session) {
    const sessionId = await cli.sessionId(session)
    return [{ sessionId }, sessionId]
  }
  // A directive that is only in the history is not found by a prefix, so its id must be whole.
  const found = await cli.attempt('directive-find', { prefix: directive ?? '' })
  const directiveId =
    !found.ok && found.code === 'unknown-directive'
      ? (directive ?? '')
      : await cli.directiveId(directive ?? '')
  return [{ directiveId }, directiveId]
}

export const forget: Command = async (cli, _args, options) => {
  const { t } = cli
  const [target, subject] = await targetOf(cli, options)
  const input = { ...target, withDirectives: options.withDirectives }
  if (!options.yes) {
    const { directives } = await cli.ask('forget-preview', input)
    if (!options.json) for (const line of fateLines(t, directives, false)) note(line)
    await confirm(
      t,
      options,
      t(options.directive ? 'confirm.forgetDirective' : 'confirm.forget', { subject }),
    )
  }
  const answer = await cli.ask('forget', input)
  const lines = forgottenLines(t, answer, subject)
  return { json: answer, text: (screen) => lines.flatMap((line) => screen.text(line)) }
}
