import { absolutePath } from '../../core/store/workspaces.ts'
import type { Command } from '../command.ts'
import { confirm } from '../input.ts'
import { misuse } from '../refusal.ts'

export const forget: Command = async (cli, _args, options) => {
  const { t } = cli
  const { session, workspace } = options
  if (!session === !workspace) throw misuse(t('misuse.forget'))
  const subject = session ? await cli.sessionId(session) : absolutePath(workspace ?? '')
  await confirm(t, options, t('confirm.forget', { subject }))
  const answer = await cli.ask('forget', session ? { sessionId: subject } : { workspace: workspace ?? '' })
  const nothing = Object.values(answer.removed).every((count) => count === 0)
  return {
    json: answer,
    text: (screen) =>
      screen.text(t(nothing ? 'forget.nothing' : 'forget.done', { ...answer.removed, subject })),
  }
}
