import { keyOfTurn } from '../../../core/records/sources.ts'
import type { Cli } from '../../cli.ts'
import { markAs } from '../../commands/conversations.ts'
import { clear, reportBlock, reportColumns } from '../../commands/reports.ts'
import { fateLines, forgottenLines } from '../../views/privacy.ts'
import { listOf, perform } from '../page.ts'
import type { Load, Work } from '../page.ts'

const LATEST = 500

/** Names the directives that would go with the conversation, since that cannot be undone. */
async function forget(cli: Cli, sessionId: string): ReturnType<Work> {
  const { t } = cli
  const preview = await cli.ask('forget-preview', { sessionId })
  const question = [t('confirm.forget', { subject: sessionId }), t('forgetting.about')]
  await cli.confirm([...question, ...fateLines(t, preview, false)].join('\n'))
  return { text: forgottenLines(t, await cli.ask('forget', { sessionId }), sessionId) }
}

export const reportsTab: Load = async (cli) => {
  const { t } = cli
  const { entries } = await cli.ask('history', { limit: LATEST })
  const title = entries.length === LATEST ? t('tui.latestReports', { count: LATEST }) : t('tab.reports')
  const list = listOf(
    { title, empty: t('reports.none') },
    entries,
    reportColumns(t),
    ({ sessionId, turn, improvedPrompt }) => ({
      id: keyOfTurn({ sessionId, turn }),
      words: improvedPrompt,
      title: t('report'),
      detail: async () => [reportBlock(t, sessionId, (await cli.ask('report', { sessionId, turn })).report)],
      actions: [
        { key: 'm', label: 'key.mark', step: () => markAs(cli, { sessionId, turn, corrected: true }) },
        { key: 'u', label: 'key.unmark', step: () => markAs(cli, { sessionId, turn, corrected: false }) },
        { key: 'f', label: 'key.forget', step: () => forget(cli, sessionId) },
      ],
    }),
  )
  return {
    list,
    actions: [{ key: 'D', label: 'key.clear', step: entries.length > 0 && perform(cli, clear) }],
  }
}
