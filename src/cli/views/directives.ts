import { shortSessionId } from '../../core/agents/dsh/short-id.ts'
import type { Receipt, Why } from '../../core/review/receipt.ts'
import type { Success } from '../../core/operations/table.ts'
import { joined } from '../../core/operations/views/parts.ts'
import { receiptFacts, whyView } from '../../core/operations/views/receipt.ts'
import { directiveView } from '../../core/operations/views/directive.ts'
import type { DirectiveView, RowSetting, ScopeName, Standing } from '../../core/operations/views/directive.ts'
import type { Cli } from '../cli.ts'
import type { T } from '../i18n/words.ts'
import type { Block } from '../render/blocks.ts'
import type { Grid } from '../render/columns.ts'
import { styled } from '../render/style.ts'
import { formatTime } from '../render/time.ts'

/** The status and the flags as one text, in the colour of the first flag if there is one. */
export function standingCell({ status, flags }: Standing): ReturnType<typeof styled> {
  return styled({
    text: [status, ...flags].map(({ text }) => text).join(', '),
    tone: (flags[0] ?? status).tone,
  })
}

export const tagsCell = ({ tags }: DirectiveView): string => joined(...tags.map(({ text }) => text))

/** Names a scope by the label that every screen gives its workspace. */
export function namerOf(t: T, workspaces: Success<'state'>['workspaces']): ScopeName {
  const labels = new Map(workspaces.map(({ cwd, label }) => [cwd, label]))
  return (scope) => (scope ? (labels.get(scope) ?? scope) : t('scope.global'))
}

export const scopeNamer = async (cli: Cli): Promise<ScopeName> =>
  namerOf(cli.t, (await cli.ask('state', {})).workspaces)

export async function rowSetting(cli: Cli, list: Success<'directive-list'>): Promise<RowSetting> {
  const state = await cli.ask('state', {})
  return { list, state, scopeName: namerOf(cli.t, state.workspaces) }
}

export async function directivesGrid(cli: Cli, list: Success<'directive-list'>): Promise<Grid> {
  const { t } = cli
  const setting = await rowSetting(cli, list)
  const views = list.directives.map((directive) => directiveView(t, directive, setting))
  return {
    columns: [
      { title: 'ID' },
      { title: t('column.status'), min: 9 },
      { title: t('column.scope'), min: 10 },
      { title: t('column.source'), shed: 1 },
      { title: t('column.directive'), min: 40 },
    ],
    rows: views.map((view) => [view.id, standingCell(view), tagsCell(view), view.source, view.text]),
  }
}

export function receiptBlocks(t: T, receipt: Receipt, trialTurns: number): Block[] {
  const scopeName: ScopeName = (scope) => scope || t('scope.global')
  return [
    { text: receipt.text, style: 'bold' },
    { blocks: [{ fields: receiptFacts(t, receipt, { scopeName, trialTurns, formatTime }) }] },
  ]
}

export function whyBlocks(t: T, why: Why): Block[] {
  const { quotes, note } = whyView(t, why, formatTime)
  return [
    ...quotes.map(({ sessionId, turn, about, facts }): Block => ({
      blocks: [
        { text: joined(about, t('turnOf', { session: shortSessionId(sessionId), turn })), style: 'dim' },
        { fields: facts },
      ],
    })),
    { blocks: [{ text: note }] },
  ]
}
