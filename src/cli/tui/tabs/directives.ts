import { directiveView } from '../../../core/operations/views/directive.ts'
import type { ScopeName } from '../../../core/operations/views/directive.ts'
import { scopeOf } from '../../../core/records/profile/status.ts'
import { workspaceName } from '../../../core/store/workspaces.ts'
import type { Cli } from '../../cli.ts'
import type { Key } from '../../i18n/words.ts'
import type { Block } from '../../render/layout.ts'
import { styled } from '../../render/style.ts'
import { historyBlock, receiptBlocks, rowSetting, tagsCell, whyBlocks } from '../../views/directives.ts'
import { after } from '../page.ts'
import type { Action, Tab } from '../page.ts'
import { actionsOn, change } from './directive-actions.ts'
import { historyPage, undoLast } from './history.ts'

const LATEST_CHANGES = 10

async function detailOf(cli: Cli, id: string, nameOfScope: ScopeName): Promise<Block[]> {
  const { t } = cli
  const { receipt } = await cli.ask('directive-receipt', { id })
  const { why } = await cli.ask('directive-why', { id })
  const { config } = await cli.ask('settings', {})
  const { changes } = await cli.ask('directive-history', { id, limit: LATEST_CHANGES })
  return [
    ...receiptBlocks(t, receipt, config.directiveTrialTurns),
    { title: t('why'), blocks: whyBlocks(t, why) },
    { title: t('changes'), blocks: changes.map((each) => historyBlock(t, each, nameOfScope)) },
  ]
}

export const directivesTab: Tab = {
  name: 'tab.directives',
  async load(cli, choices) {
    if (choices.history) return historyPage(cli)
    const { t } = cli
    const list = await cli.ask('directive-list', {})
    const setting = await rowSetting(cli, list)
    const nameOfScope = setting.scopeName
    const all = list.directives
    const scopes = [...new Set(all.map(scopeOf))].toSorted()
    const scope = scopes.find((each) => each === choices.scope)
    const rows = all
      .filter((directive) => scope === undefined || scopeOf(directive) === scope)
      .map((directive) => ({ directive, view: directiveView(t, directive, setting) }))
    const add = (key: string, label: Key, workspace: string | undefined): Action => ({
      key,
      label,
      step: {
        ask: workspace ? t('tui.addHere', { name: workspaceName(workspace) }) : t('tui.add'),
        initial: '',
        submit: (text) => change(cli, { action: 'add', text, workspace }),
      },
    })
    return {
      list: {
        title: scope === undefined ? t('tab.directives') : `${t('tab.directives')} · ${nameOfScope(scope)}`,
        besideFrom: 120,
        detailBelow: true,
        empty: t('tui.noDirectives'),
        grid: {
          columns: [
            { title: t('column.status'), min: 9 },
            { title: t('column.scope'), min: 12, keepsEnds: true },
            { title: t('column.directive'), min: 36 },
          ],
          rows: rows.map(({ view }) => [styled(view.flags[0] ?? view.status), tagsCell(view), view.text]),
        },
        items: rows.map(({ directive, view }) => ({
          id: directive.id,
          words: `${directive.id} ${t(`status.${directive.status}`)} ${view.source}`,
          title: t('receipt'),
          detail: () => detailOf(cli, directive.id, nameOfScope),
          actions: actionsOn(cli, directive, view),
        })),
      },
      actions: [
        add('a', 'key.add', scope),
        undoLast(cli),
        { key: 'v', label: 'key.history', rare: true, step: { choose: { history: true } } },
        add('A', 'key.addHere', process.cwd()),
        {
          key: 's',
          label: 'key.scopes',
          rare: true,
          step:
            scopes.length > 1 || scope !== undefined
              ? { choose: { scope: after([undefined, ...scopes], scope) } }
              : undefined,
        },
      ],
    }
  },
}
