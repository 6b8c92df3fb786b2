import { shortSessionId } from '../../core/agents/dsh/short-id.ts'
import type { Receipt, Why } from '../../core/review/receipt.ts'
import type { Success } from '../../core/operations/table.ts'
import { joined } from '../../core/operations/views/parts.ts'
import { receiptFacts, whyView } from '../../core/operations/views/receipt.ts'
import { standingOf } from '../../core/operations/views/standing.ts'
import type { Directive } from '../../core/records/profile/schema.ts'
import type { Cli } from '../cli.ts'
import type { T } from '../i18n/words.ts'
import type { Block } from '../render/blocks.ts'
import type { Grid } from '../render/columns.ts'
import { styled } from '../render/style.ts'
import { formatTime } from '../render/time.ts'

/** The status and the flags as one text, in the colour of the first flag if there is one. */
export function standingCell(t: T, directive: Directive, leftOut = false): ReturnType<typeof styled> {
  const { status, flags } = standingOf(t, directive, leftOut)
  return styled({
    text: [status, ...flags].map(({ text }) => text).join(', '),
    tone: (flags[0] ?? status).tone,
  })
}

export type NameOfScope = (scope: string) => string

/** Names a scope by the label that every screen gives its workspace. */
export function namerOf(t: T, workspaces: Success<'state'>['workspaces']): NameOfScope {
  const labels = new Map(workspaces.map(({ cwd, label }) => [cwd, label]))
  return (scope) => (scope ? (labels.get(scope) ?? scope) : t('scope.global'))
}

export const scopeNamer = async (cli: Cli): Promise<NameOfScope> =>
  namerOf(cli.t, (await cli.ask('state', {})).workspaces)

/** A directive's scope, with the workspaces that the user has made exceptions. */
export function scopeCell(
  t: T,
  directive: Directive,
  exceptions: Success<'directive-list'>['exceptions'],
  nameOfScope: NameOfScope,
): string {
  const except = exceptions[directive.id]?.map(nameOfScope).join(t('comma'))
  return joined(nameOfScope(directive.workspace ?? ''), except && t('directive.exceptIn', { scope: except }))
}

export function directivesGrid(
  t: T,
  { directives, leftOut, exceptions }: Success<'directive-list'>,
  nameOfScope: NameOfScope,
): Grid {
  return {
    columns: [
      { title: 'ID' },
      { title: t('column.status'), min: 9 },
      { title: t('column.scope'), min: 10 },
      { title: t('column.source'), shed: 1 },
      { title: t('column.directive'), min: 40 },
    ],
    rows: directives.map((directive) => [
      directive.id,
      standingCell(t, directive, leftOut.includes(directive.id)),
      scopeCell(t, directive, exceptions, nameOfScope),
      standingOf(t, directive).source,
      directive.text,
    ]),
  }
}

export function receiptBlocks(t: T, receipt: Receipt, trialTurns: number): Block[] {
  const scopeName = receipt.scope || t('scope.global')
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
