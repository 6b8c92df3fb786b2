import { baseName } from '../../../core/base/paths.ts'
import type { Success } from '../../../core/operations/table.ts'
import { brokenView } from '../../../core/operations/views/broken.ts'
import { describeCondition } from '../../../core/operations/views/condition.ts'
import { directiveView, scopeNames, withValidity } from '../../../core/operations/views/directive.ts'
import type { ScopeName } from '../../../core/operations/views/directive.ts'
import { joined, sentences } from '../../../core/operations/views/parts.ts'
import { changeView, itemView } from '../../../core/operations/views/teaching.ts'
import { scopeOf } from '../../../core/records/profile/status.ts'
import type { Cli } from '../../cli.ts'
import { undo } from '../../commands/directives.ts'
import { receipt } from '../../commands/explain.ts'
import type { Key } from '../../i18n/words.ts'
import { formatTime } from '../../render/format.ts'
import type { Block } from '../../render/layout.ts'
import { dim, styled, yellow } from '../../render/style.ts'
import { shorten, widthOf } from '../../render/text.ts'
import { change, historyBlock, scopeNamer, whyBlocks } from '../../views/directives.ts'
import { nextStep, readProgress } from '../../views/status.ts'
import { after, listOf, perform } from '../page.ts'
import type { Action, Load, Page } from '../page.ts'
import { actionsOn } from './directive-actions.ts'

const [OWN_CHANGES, ALL_CHANGES, BROKEN_SHOWN] = [10, 200, 2]

async function detailOf(cli: Cli, id: string, nameOfScope: ScopeName): Promise<Block[]> {
  const { t } = cli
  const { why } = await cli.ask('directive-why', { id })
  const { changes } = await cli.ask('directive-history', { id, limit: OWN_CHANGES })
  return [
    ...[(await perform(cli, receipt, id)()).text].flat(),
    { title: t('why'), blocks: whyBlocks(t, why) },
    { title: t('changes'), blocks: changes.map((each) => historyBlock(t, each, nameOfScope)) },
  ]
}

/** What was broken and caught, and what waits, a line each. It also says so if Tacit is not learning. */
async function leadOf(cli: Cli, { broken, inbox, condition }: Success<'state'>): Promise<Page['head']> {
  const { t } = cli
  const [first] = inbox > 0 ? (await cli.ask('inbox', {})).items : []
  const { text, tone } = describeCondition(t, condition)
  const next = tone !== 'good' && nextStep(t, await readProgress(cli)).replace('\n', t('space'))
  const blocks = (width: number): Block[] => [
    ...broken.slice(0, BROKEN_SHOWN).map((rule) => {
      const { summary } = brokenView(t, rule)
      const name = shorten(withValidity(t, rule), Math.max(width / 2, width - widthOf(summary.text) - 3))
      return styled({ ...summary, text: shorten(joined(name, summary.text), width) })
    }),
    broken.length === 0 && dim(t('broken.none')),
    broken.length > BROKEN_SHOWN && dim(t('tui.brokenMore', { n: broken.length - BROKEN_SHOWN })),
    first && yellow(shorten(t('tui.inboxLead', { n: inbox, first: itemView(t, first).title }), width)),
    next && styled({ text: sentences(t, text, t('next'), next), tone }),
  ]
  return { title: t('broken'), blocks }
}

/** What a new conversation in `folder` would be given. */
async function steeringPage(cli: Cli, folder: string): Promise<Page> {
  const { t } = cli
  const { enabled, text, leftOut, provided } = (await cli.ask('steering', { workspace: folder })).steering
  const blocks = (): Block[] => [
    text || t(enabled ? 'steering.noneThere' : 'steering.off'),
    provided.length > 0 && dim(t('steering.provided', { count: provided.length })),
    ...leftOut.map((rule) => yellow(t('steering.leftOut', { ...rule }))),
  ]
  return {
    head: { title: t('tui.steeringIn', { name: baseName(folder) || t('scope.global') }), blocks },
  }
}

/** The latest changes, any of which can be undone. */
async function historyPage(cli: Cli): Promise<Page> {
  const { t } = cli
  const { changes } = await cli.ask('directive-history', { limit: ALL_CHANGES })
  const nameOfScope = await scopeNamer(cli)
  const list = listOf(
    { title: t('changes'), empty: t('changes.none') },
    changes.map((each) => ({ ...each, ...changeView(t, each, nameOfScope) })),
    [
      { title: t('column.time'), shed: 1, cell: ({ at }) => formatTime(at).slice('YYYY-'.length) },
      { title: t('weekly.change'), min: 16, cell: ({ title, undone }) => (undone ? dim(title) : title) },
      { title: t('column.directive'), min: 24, cell: ({ lines }) => lines.join(' ') },
    ],
    (each) => ({
      id: each.id,
      title: t('weekly.change'),
      detail: () => [historyBlock(t, each, nameOfScope)],
      actions: [
        {
          key: 'u',
          label: 'key.undoThis',
          step: each.undoable && !each.undone && perform(cli, undo, each.id),
        },
      ],
    }),
  )
  return { list }
}

export const undoLast = (cli: Cli): Action => ({
  key: 'u',
  label: 'key.undo',
  rare: true,
  step: perform(cli, undo),
})

export const directivesTab: Load = async (cli, choices, state) => {
  const { t } = cli
  const all = await cli.ask('directive-list', {})
  const nameOfScope = scopeNames(t, state)
  const scopes = [...new Set(all.directives.map(scopeOf))].toSorted()
  const scope = scopes.find((each) => each === choices.scope)
  const rows = all.directives
    .filter((directive) => scope === undefined || scopeOf(directive) === scope)
    .map((directive) => ({ ...directiveView(t, directive, all, state, nameOfScope), directive }))
  const list = listOf(
    {
      title: joined(t('field.directives'), scope !== undefined && nameOfScope(scope)),
      empty: t('tui.noDirectives'),
    },
    rows,
    [
      { title: t('column.status'), min: 9, cell: ({ flags, status }) => styled(flags[0] ?? status) },
      { title: t('column.scope'), min: 12, keepsEnds: true, cell: ({ tags }) => tags[0]?.text ?? '' },
      {
        title: t('column.directive'),
        min: 24,
        // Its limits come first, because a long text is cut at its end.
        cell: ({ tags, text }) => [...tags.slice(1).map((tag) => `[${tag.text}]`), text].join(' '),
      },
      {
        title: t('check'),
        min: 18,
        shed: 1,
        cell: ({ check }) => (check ? styled({ ...check.badge, text: check.text }) : ''),
      },
    ],
    (row) => ({
      id: row.id,
      words: joined(
        row.source,
        ...[row.status, ...row.flags].map(({ text }) => text),
        row.check?.badge.text ?? t('history.noCheck'),
        ...state.broken.map((rule) => rule.id === row.id && brokenView(t, rule).summary.text),
      ),
      title: t('receipt'),
      detail: () => detailOf(cli, row.id, nameOfScope),
      actions: actionsOn(cli, [row], state),
    }),
  )
  const add = (key: string, label: Key, workspace: string | undefined): Action => ({
    key,
    label,
    step: {
      ask: workspace ? t('tui.addHere', { name: baseName(workspace) }) : t('tui.add'),
      submit: (text) => change(cli, { action: 'add', text, workspace }),
    },
  })
  const nextScope = { choose: { scope: after([undefined, ...scopes], scope) } }
  const [folder, hasScopes] = [scope ?? process.cwd(), scopes.length > 1 || scope !== undefined]
  return {
    head: await leadOf(cli, state),
    list,
    together: (ids) =>
      actionsOn(
        cli,
        rows.filter(({ id }) => ids.has(id)),
        state,
      ),
    actions: [
      add('a', 'key.add', scope),
      undoLast(cli),
      { key: 'p', label: 'key.steering', rare: true, step: { open: () => steeringPage(cli, folder) } },
      { key: 'v', label: 'key.history', rare: true, step: { open: historyPage } },
      { key: 's', label: 'key.scopes', rare: true, step: hasScopes && nextScope },
      { ...add('A', 'key.addHere', process.cwd()), rare: true },
    ],
  }
}
