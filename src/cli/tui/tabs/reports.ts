import { nameOf } from '../../../core/operations/views/sentences.ts'
import type { Cli } from '../../cli.ts'
import { formatTime } from '../../render/format.ts'
import { fateLines, forgottenLines } from '../../views/privacy.ts'
import { reportBlock } from '../../views/reports.ts'
import type { Step, Tab } from '../page.ts'

const LATEST = 500

/** Names the directives that would go with the conversation, since that cannot be undone. */
async function askToForget(cli: Cli, sessionId: string): Promise<Step> {
  const { t } = cli
  const preview = await cli.ask('forget-preview', { sessionId })
  return {
    confirm: [t('confirm.forget', { subject: sessionId }), ...fateLines(t, preview, false)].join('\n'),
    run: async () => forgottenLines(t, await cli.ask('forget', { sessionId }), sessionId).join('\n'),
  }
}

export const reportsTab: Tab = {
  name: 'tab.reports',
  async load(cli) {
    const { t } = cli
    const { entries } = await cli.ask('history', { limit: LATEST })
    const clear = async (): Promise<string> =>
      t('reports.cleared', { count: (await cli.ask('clear', {})).removed })
    return {
      list: {
        title: entries.length === LATEST ? t('tui.latestReports', { count: LATEST }) : t('tab.reports'),
        besideFrom: 76,
        empty: t('reports.none'),
        grid: {
          columns: [
            { title: t('by.day') },
            { title: t('by.trigger'), shed: 1 },
            { title: t('column.workspace'), min: 10, shed: 2 },
            { title: t('column.prompt'), min: 28 },
          ],
          rows: entries.map((entry) => [
            formatTime(entry.time).slice(5, 10),
            nameOf(t, 'trigger', entry.trigger),
            entry.sessionLabel,
            entry.promptExcerpt || entry.improvedPrompt,
          ]),
        },
        items: entries.map(({ sessionId, turn, improvedPrompt }) => {
          const mark = (corrected: boolean) => async (): Promise<string> => {
            await cli.ask('mark', { sessionId, turn, corrected })
            return t(corrected ? 'slash.marked' : 'turns.unmarked', { turn })
          }
          return {
            id: `${sessionId}/${turn}`,
            words: `${sessionId} ${improvedPrompt}`,
            title: t('report'),
            async detail() {
              const { report } = await cli.ask('report', { sessionId, turn })
              return [reportBlock(t, sessionId, report)]
            },
            actions: [
              { key: 'm', label: 'key.mark', step: { run: mark(true) } },
              { key: 'u', label: 'key.unmark', step: { run: mark(false) } },
              { key: 'f', label: 'key.forget', step: { run: () => askToForget(cli, sessionId) } },
            ],
          }
        }),
      },
      actions: [
        {
          key: 'D',
          label: 'key.clear',
          step: entries.length > 0 ? { confirm: t('confirm.reports'), run: clear } : undefined,
        },
      ],
    }
  },
}
