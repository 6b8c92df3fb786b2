import { shortSessionId } from '../../core/base/ids.ts'
import type { ShownChange } from '../../core/operations/history.ts'
import type { Input, Output, Success } from '../../core/operations/table.ts'
import { describeTags, directiveView, standingOf } from '../../core/operations/views/directive.ts'
import type { DirectiveView, RowSetting, ScopeName, Standing } from '../../core/operations/views/directive.ts'
import { outcomeView } from '../../core/operations/views/outcome.ts'
import { joined } from '../../core/operations/views/parts.ts'
import type { Toned } from '../../core/operations/views/parts.ts'
import { receiptFacts, whyView } from '../../core/operations/views/receipt.ts'
import { sideEffects } from '../../core/operations/views/sentences.ts'
import { changeView } from '../../core/operations/views/teaching.ts'
import type { Directive } from '../../core/records/profile/schema.ts'
import type { Receipt, Why } from '../../core/review/receipt.ts'
import type { Cli } from '../cli.ts'
import type { T } from '../i18n/words.ts'
import { formatTime } from '../render/format.ts'
import type { Block, Grid } from '../render/layout.ts'
import { TONE_STYLES, styled } from '../render/style.ts'

/** The status and the flags as one text, in the colour of the first flag if there is one. */
function standingCell({ status, flags }: Standing): ReturnType<typeof styled> {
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

/** What was done to a directive, and how it stands now. */
export function directiveBlocks(t: T, done: Toned, directive: Directive | null): Block[] {
  const about = directive
    ? ` ${directive.id} (${standingCell(standingOf(t, directive)).text} · ${describeTags(t, directive, (scope) => scope || t('scope.global'))})`
    : ''
  return [
    { text: done.text + about, style: TONE_STYLES[done.tone] },
    { lead: '  ', text: directive?.text },
  ]
}

export function changeBlocks(t: T, input: Input<'directives'>, result: Output<'directives'>): Block[] {
  const { done, notes } = outcomeView(t, input, result)
  return [...directiveBlocks(t, done, result.directive), ...notes.map((text) => ({ text }))]
}

export const undoHint = (t: T, change: string | null): Block => ({
  text: change ? t('undo.hint', { id: change }) : '',
  style: 'dim',
})

export type Rewording = Extract<Input<'directives'>, { action: 'edit' | 'rescope' }>

/** What an edit or a move would cost the directive, such as its test. Throws if the change would be refused. */
export async function warningsFor(cli: Cli, input: Rewording): Promise<string[]> {
  const { warnings } = await cli.ask('directives', { ...input, dryRun: true })
  return warnings.map((warning) => cli.t(`warning.${warning}`))
}

const bullets = (lines: string[]): Block[] => lines.map((text) => ({ lead: '  • ', text }))

export function historyBlock(t: T, change: ShownChange, nameOfScope: ScopeName): Block {
  const { title, lines } = changeView(t, change, nameOfScope)
  return {
    blocks: [
      {
        lead: `${change.id}  `,
        leadStyle: 'cyan',
        text: joined(formatTime(change.at), title),
        style: change.undone ? 'dim' : 'bold',
      },
      ...bullets(lines),
    ],
  }
}

/** Which change was undone, and what that did to each directive. */
export function undoBlocks(t: T, result: Output<'undo'>, nameOfScope: ScopeName): Block[] {
  const { undone, change } = result
  const was = undone && changeView(t, { ...undone, undone: false }, nameOfScope)
  const now = change && changeView(t, change, nameOfScope)
  return [
    { text: joined(t('history.why.undone', { id: undone?.id ?? '' }), was?.title), style: 'green' },
    ...bullets(now?.lines.length ? now.lines : (was?.lines ?? [])),
    ...sideEffects(t, result).map((text) => ({ text, style: 'yellow' as const })),
  ]
}
