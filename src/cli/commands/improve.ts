import { formatUsd } from '../../core/base/i18n/format.ts'
import { plain } from '../../core/base/text/plain.ts'
import { OPERATIONS } from '../../core/operations/table.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import type { Command } from '../command.ts'
import { stdinText } from '../input.ts'
import { note } from '../output.ts'
import { misuse } from '../refusal.ts'
import { spend } from '../spend.ts'

/** Stdout has the rewrite alone, so that it can be piped on. */
export const improve: Command = async (cli, words, { session, workspace = '.', json }) => {
  const { t } = cli
  const draft = (words.length === 0 || words.join() === '-' ? await stdinText(t) : words.join(' ')).trim()
  const input = {
    draft,
    sessionId: session && (await cli.sessionId(session)),
    workspace: absolutePath(workspace),
  }
  // Checked here too, as the harness takes seconds to start.
  if (!(await OPERATIONS.improve.load()).input.shape.draft.safeParse(draft).success)
    throw misuse(t('error.bad-request.draft'), 'draft')
  note(t('improve.estimate', { usd: formatUsd((await cli.ask('estimate', {})).estimate.usd) }))
  const answer = await spend(cli, 'improve', input)
  if (!json) note(answer.unchanged ? t('improve.complete') : answer.rationale)
  return { json: answer, text: () => [plain(answer.improved)] }
}
