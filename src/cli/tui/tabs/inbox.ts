import type { InboxItem } from '../../../core/directives/inbox-list.ts'
import type { Input, Success } from '../../../core/operations/table.ts'
import { byWorkspace, editableText } from '../../../core/operations/views/learned.ts'
import { sentences } from '../../../core/operations/views/parts.ts'
import { itemView } from '../../../core/operations/views/teaching.ts'
import type { Cli } from '../../cli.ts'
import type { Block } from '../../render/layout.ts'
import { namerOf } from '../../views/directives.ts'
import { actedBlocks, dismissedBlocks, itemFields } from '../../views/inbox.ts'
import type { Action, Step, Tab } from '../page.ts'
import { forEach, scopeMenu } from './directive-actions.ts'
import { undoLast } from './history.ts'

const LABELS = {
  keep: 'key.keep',
  edit: 'key.keep',
  accept: 'key.accept',
  retry: 'key.retry',
  tell: 'inbox.action.tell',
  dismiss: 'key.keep',
} as const

function actionsOn(cli: Cli, item: InboxItem, state: Success<'state'>): Action[] {
  const { t } = cli
  const act = async (input: Omit<Input<'inbox-act'>, 'id'>): Promise<Block[]> =>
    actedBlocks(t, item, input.action, await cli.ask('inbox-act', { ...input, id: item.id }))
  const draft = editableText(item)
  const reword: Step = {
    ask: t('tui.keepAs'),
    initial: draft ?? '',
    submit: (text) => act({ action: 'keep', text }),
  }
  const move = scopeMenu(t, state, (workspace) => act({ action: 'keep', workspace }))
  const own = item.action === 'edit' ? reword : { run: () => act({ action: 'keep' }) }
  return [
    { key: 'y', label: LABELS[item.action], step: item.action === 'dismiss' ? undefined : own },
    {
      key: 'd',
      label: item.finding ? 'judged.notBroken' : 'key.dismiss',
      step: { run: () => act({ action: 'dismiss' }) },
    },
    { key: 'e', label: 'key.edit', step: draft === undefined ? undefined : reword },
    { key: 'w', label: 'key.keepIn', step: draft && item.action === 'keep' ? move : undefined },
  ]
}

export const inboxTab: Tab = {
  name: 'card.inbox',
  count: ({ inbox }) => inbox,
  async load(cli) {
    const { t } = cli
    const items = byWorkspace((await cli.ask('inbox', {})).items)
    const state = await cli.ask('state', {})
    const nameOfScope = namerOf(t, state.workspaces)
    const keep = async (item: InboxItem): Promise<Block[]> =>
      actedBlocks(t, item, 'keep', await cli.ask('inbox-act', { action: 'keep', id: item.id }))
    return {
      list: {
        title: t('card.inbox'),
        besideFrom: 120,
        detailBelow: true,
        empty: sentences(t, t('inbox.nothing'), t('inbox.about')),
        grid: {
          columns: [
            { title: t('column.scope'), min: 12, keepsEnds: true },
            { title: t('column.directive'), min: 36 },
          ],
          rows: items.map((item) => [nameOfScope(item.scope), itemView(t, item).title]),
        },
        items: items.map((item) => ({
          id: item.id,
          words: [item.id, ...item.tellings.map(({ quote }) => quote)].join(' '),
          title: item.id,
          detail: () => [
            { text: itemView(t, item).title, style: 'bold' },
            { fields: itemFields(t, item, nameOfScope) },
          ],
          actions: actionsOn(cli, item, state),
        })),
        together: (ids) => [
          {
            key: 'y',
            label: 'key.keep',
            step: {
              run: () =>
                forEach(
                  cli,
                  items.filter(({ id }) => ids.includes(id)),
                  keep,
                ),
            },
          },
          {
            key: 'd',
            label: 'key.dismiss',
            step: { run: async () => dismissedBlocks(t, await cli.ask('inbox-dismiss', { ids })) },
          },
        ],
      },
      actions: [undoLast(cli)],
    }
  },
}
