import type { InboxItem } from '../../../core/directives/inbox-list.ts'
import type { Success } from '../../../core/operations/table.ts'
import { scopeNames } from '../../../core/operations/views/directive.ts'
import { byWorkspace, editableText } from '../../../core/operations/views/learned.ts'
import { sentences } from '../../../core/operations/views/parts.ts'
import { itemView } from '../../../core/operations/views/teaching.ts'
import type { Cli } from '../../cli.ts'
import type { Key } from '../../i18n/words.ts'
import { bold } from '../../render/style.ts'
import { act, dismissAll, itemFields } from '../../views/inbox.ts'
import { listOf } from '../page.ts'
import type { Action, Load, Question, Work } from '../page.ts'
import { forEach, scopeMenu } from './directive-actions.ts'
import { undoLast } from './directives.ts'

/** The actions that are not called keeping. */
const LABELS: Record<string, Key> = { accept: 'key.accept', retry: 'key.retry', tell: 'inbox.action.tell' }

function actionsOn(cli: Cli, item: InboxItem, state: Success<'state'>): Action[] {
  const { t } = cli
  const keep = (as: { text?: string; workspace?: string } = {}): ReturnType<Work> =>
    act(cli, item, { action: 'keep', ...as })
  const draft = editableText(item)
  const reword: Question = { ask: t('tui.keepAs'), initial: draft ?? '', submit: (text) => keep({ text }) }
  const move = scopeMenu(t, state, (workspace) => keep({ workspace }))
  const dismiss: Work = () => act(cli, item, { action: 'dismiss' })
  return [
    {
      key: 'y',
      label: LABELS[item.action] ?? 'key.keep',
      step: item.action === 'edit' ? reword : item.action !== 'dismiss' && keep,
    },
    { key: 'd', label: item.finding ? 'judged.notBroken' : 'key.dismiss', step: dismiss },
    { key: 'e', label: 'key.edit', step: draft !== undefined && reword },
    { key: 'w', label: 'key.keepIn', step: Boolean(draft) && item.action === 'keep' && move },
  ]
}

export const inboxTab: Load = async (cli, _choices, state) => {
  const { t } = cli
  const items = byWorkspace((await cli.ask('inbox', {})).items)
  const nameOfScope = scopeNames(t, state)
  const list = listOf(
    { title: t('card.inbox'), empty: sentences(t, t('inbox.nothing'), t('inbox.about')) },
    items,
    [
      { title: t('column.scope'), min: 12, keepsEnds: true, cell: ({ scope }) => nameOfScope(scope) },
      { title: t('column.directive'), min: 36, cell: (item) => itemView(t, item).title },
    ],
    (item) => ({
      id: item.id,
      words: item.tellings.map(({ quote }) => quote).join(' '),
      title: item.id,
      detail: () => [bold(itemView(t, item).title), { fields: itemFields(t, item, nameOfScope(item.scope)) }],
      actions: actionsOn(cli, item, state),
    }),
  )
  const together = (ids: ReadonlySet<string>): Action[] => {
    const chosen = items.filter(({ id }) => ids.has(id))
    const keep: Work = () => forEach(cli, chosen, (item) => act(cli, item, { action: 'keep' }))
    return [
      { key: 'y', label: 'key.keep', step: keep },
      { key: 'd', label: 'key.dismiss', step: () => dismissAll(cli, chosen) },
    ]
  }
  return { list, together, actions: [undoLast(cli)] }
}
