import { changeView } from '../../../core/operations/views/teaching.ts'
import type { Cli } from '../../cli.ts'
import { formatTime } from '../../render/format.ts'
import type { Block } from '../../render/layout.ts'
import { historyBlock, scopeNamer, undoBlocks } from '../../views/directives.ts'
import type { Action, Page } from '../page.ts'

const LATEST = 200

const undo = async (cli: Cli, id?: string): Promise<Block[]> =>
  undoBlocks(cli.t, await cli.ask('undo', { id }), await scopeNamer(cli))

export const undoLast = (cli: Cli): Action => ({
  key: 'u',
  label: 'key.undo',
  rare: true,
  step: { run: () => undo(cli) },
})

/** The Directives tab's other page: the latest changes, any of which can be undone. */
export async function historyPage(cli: Cli): Promise<Page> {
  const { t } = cli
  const { changes } = await cli.ask('directive-history', { limit: LATEST })
  const nameOfScope = await scopeNamer(cli)
  return {
    list: {
      title: t('changes'),
      besideFrom: 120,
      detailBelow: true,
      empty: t('changes.none'),
      grid: {
        columns: [
          { title: t('column.time'), shed: 1 },
          { title: t('weekly.change'), min: 16 },
          { title: t('column.directive'), min: 24 },
        ],
        rows: changes.map((change) => {
          const { title, lines } = changeView(t, change, nameOfScope)
          return [
            formatTime(change.at).slice('YYYY-'.length),
            { text: title, style: change.undone ? 'dim' : undefined },
            lines.join(' '),
          ]
        }),
      },
      items: changes.map((change) => ({
        id: change.id,
        words: change.id,
        title: t('weekly.change'),
        detail: () => [historyBlock(t, change, nameOfScope)],
        actions: [
          {
            key: 'u',
            label: 'key.undoThis',
            step: change.undoable && !change.undone ? { run: () => undo(cli, change.id) } : undefined,
          },
        ],
      })),
    },
    actions: [{ key: 'v', label: 'key.directives', step: { choose: { history: false } } }],
  }
}
