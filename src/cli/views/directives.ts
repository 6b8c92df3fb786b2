import { shortSessionId } from '../../core/agents/dsh/short-id.ts'
import type { Receipt, Why } from '../../core/directives/receipt.ts'
import type { Success } from '../../core/operations/table.ts'
import { joined } from '../../core/operations/views/parts.ts'
import { receiptFacts, whyView } from '../../core/operations/views/receipt.ts'
import { standingOf } from '../../core/operations/views/standing.ts'
import type { Directive } from '../../core/records/profile/schema.ts'
import { labelWorkspaces } from '../../core/store/workspaces.ts'
import type { T } from '../i18n/words.ts'
import type { Grid } from '../render/columns.ts'
import type { Screen } from '../render/screen.ts'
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

export function directivesGrid(t: T, { directives, leftOut }: Success<'directive-list'>): Grid {
  const labels = labelWorkspaces(directives.flatMap(({ workspace }) => workspace ?? []))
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
      labels.get(directive.workspace ?? '') ?? t('scope.global'),
      standingOf(t, directive).source,
      directive.text,
    ]),
  }
}

export function receiptLines(screen: Screen, receipt: Receipt, trialTurns: number): string[] {
  const { t } = screen
  const scopeName = receipt.scope || t('scope.global')
  return [
    ...screen.text(receipt.text, 'bold'),
    '',
    ...screen.fields(receiptFacts(t, receipt, { scopeName, trialTurns, formatTime })),
  ]
}

export function whyLines(screen: Screen, why: Why): string[] {
  const { t } = screen
  const { quotes, note } = whyView(t, why, formatTime)
  const blocks = quotes.map(({ sessionId, turn, about, facts }) => [
    ...screen.text(joined(about, t('turnOf', { session: shortSessionId(sessionId), turn })), 'dim'),
    ...screen.fields(facts),
  ])
  return [...blocks, ...(note ? [screen.text(note)] : [])].flatMap((block) => ['', ...block]).slice(1)
}
