import type { InboxItem } from '../../../core/directives/inbox-list.ts'
import { brokenView } from '../../../core/operations/views/broken.ts'
import { describeCondition } from '../../../core/operations/views/condition.ts'
import { directiveView } from '../../../core/operations/views/directive.ts'
import type { RowSetting, ScopeName } from '../../../core/operations/views/directive.ts'
import { joined, sentences } from '../../../core/operations/views/parts.ts'
import { itemView } from '../../../core/operations/views/teaching.ts'
import { scopeOf } from '../../../core/records/profile/status.ts'
import { workspaceName } from '../../../core/store/workspaces.ts'
import type { Cli } from '../../cli.ts'
import type { Key, T } from '../../i18n/words.ts'
import type { Block } from '../../render/layout.ts'
import { TONE_STYLES, styled } from '../../render/style.ts'
import { shorten } from '../../render/text.ts'
import { historyBlock, receiptBlocks, rowSetting, tagsCell, whyBlocks } from '../../views/directives.ts'
import { nextStep, readStatus } from '../../views/status.ts'
import { after } from '../page.ts'
import type { Action, Page, Tab } from '../page.ts'
import { actionsOn, change, commonActions } from './directive-actions.ts'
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

const BROKEN_SHOWN = 2

/** What was broken and caught, and what waits, a line each. It also says so if Tacit is not learning. */
function leadOf(
  t: T,
  { broken, inbox, condition }: RowSetting['state'],
  first: InboxItem | undefined,
  next: string,
): NonNullable<Page['head']> {
  const { text: halted, tone } = describeCondition(t, condition)
  const blocks = (width: number): Block[] => [
    ...broken.slice(0, BROKEN_SHOWN).map((rule): Block => {
      const { summary } = brokenView(t, rule)
      return {
        ...styled(summary),
        text: shorten(`${shorten(rule.text, width / 2)} · ${summary.text}`, width),
      }
    }),
    { text: broken.length === 0 ? t('broken.none') : '', style: 'dim' },
    {
      text: broken.length > BROKEN_SHOWN ? t('tui.brokenMore', { n: broken.length - BROKEN_SHOWN }) : '',
      style: 'dim',
    },
    {
      text: first ? shorten(t('tui.inboxLead', { n: inbox, first: itemView(t, first).title }), width) : '',
      style: 'yellow',
    },
    { text: tone === 'good' ? '' : sentences(t, halted, next), style: TONE_STYLES[tone] },
  ]
  return { title: t('broken'), blocks }
}

/** What a new conversation in `folder` would be given. */
async function steeringPage(cli: Cli, folder: string): Promise<Page> {
  const { t } = cli
  const { enabled, text, leftOut, provided } = (await cli.ask('steering', { workspace: folder })).steering
  const blocks = (): Block[] => [
    { text: text || t(enabled ? 'steering.noneThere' : 'steering.off') },
    { text: provided.length > 0 ? t('steering.provided', { count: provided.length }) : '', style: 'dim' },
    ...leftOut.map((rule): Block => ({ text: t('steering.leftOut', { ...rule }), style: 'yellow' })),
  ]
  return {
    head: {
      title: t('tui.steeringIn', { name: folder ? workspaceName(folder) : t('scope.global') }),
      blocks,
    },
    actions: [{ key: 'p', label: 'key.directives', step: { choose: { steering: false } } }],
  }
}

export const directivesTab: Tab = {
  name: 'tab.directives',
  async load(cli, choices) {
    if (choices.history) return historyPage(cli)
    if (choices.steering) return steeringPage(cli, choices.scope ?? process.cwd())
    const { t } = cli
    const list = await cli.ask('directive-list', {})
    const setting = await rowSetting(cli, list)
    const nameOfScope = setting.scopeName
    const all = list.directives
    const scopes = [...new Set(all.map(scopeOf))].toSorted()
    const scope = scopes.find((each) => each === choices.scope)
    const { state } = setting
    const brokenAs = (id: string): string => {
      const rule = state.broken.find((each) => each.id === id)
      return rule ? brokenView(t, rule).summary.text : ''
    }
    const first = state.inbox > 0 ? (await cli.ask('inbox', {})).items[0] : undefined
    const isLearning = describeCondition(t, state.condition).tone === 'good'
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
      head: leadOf(t, state, first, isLearning ? '' : nextStep(t, await readStatus(cli))),
      list: {
        title: scope === undefined ? t('tab.directives') : `${t('tab.directives')} · ${nameOfScope(scope)}`,
        besideFrom: 120,
        detailBelow: true,
        empty: t('tui.noDirectives'),
        grid: {
          columns: [
            { title: t('column.status'), min: 9 },
            { title: t('column.scope'), min: 12, keepsEnds: true },
            { title: t('column.directive'), min: 24 },
            { title: t('check'), min: 18, shed: 1 },
          ],
          rows: rows.map(({ view }) => [
            styled(view.flags[0] ?? view.status),
            tagsCell(view),
            view.text,
            view.check ? styled({ ...view.check.badge, text: view.check.text }) : '',
          ]),
        },
        items: rows.map(({ directive, view }) => ({
          id: directive.id,
          words: joined(
            directive.id,
            ...[view.status, ...view.flags].map(({ text }) => text),
            view.source,
            view.check?.badge.text ?? t('history.noCheck'),
            brokenAs(directive.id),
          ),
          title: t('receipt'),
          detail: () => detailOf(cli, directive.id, nameOfScope),
          actions: actionsOn(cli, { directive, view }, setting),
        })),
        together: (ids) =>
          Object.values(
            commonActions(
              cli,
              rows.filter(({ view }) => ids.includes(view.id)),
              setting,
            ),
          ),
      },
      actions: [
        add('a', 'key.add', scope),
        undoLast(cli),
        { key: 'p', label: 'key.steering', rare: true, step: { choose: { steering: true } } },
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
