import { shortSessionId } from '../../core/agents/dsh/short-id.ts'
import { formatUsd } from '../../core/base/i18n/format.ts'
import type { Receipt, Why } from '../../core/directives/receipt.ts'
import type { Success } from '../../core/operations/table.ts'
import {
  describeRecurrence,
  describeRetirement,
  describeTest,
  describeTrial,
  nameOf,
} from '../../core/operations/views/sentences.ts'
import type { Directive, HoldBackTest } from '../../core/records/profile/schema.ts'
import { isLive, isUnderTest } from '../../core/records/profile/status.ts'
import { labelWorkspaces } from '../../core/store/workspaces.ts'
import type { T } from '../i18n/words.ts'
import type { Grid } from '../render/columns.ts'
import type { Screen } from '../render/screen.ts'
import type { Style } from '../render/style.ts'
import { formatTime } from '../render/time.ts'

export function standingOf(
  t: T,
  directive: Directive,
  leftOut = false,
): { text: string; style: Style; flags: string[] } {
  const { status, enabled, notWorking } = directive
  const live = isLive(directive)
  const flags = [
    live && !enabled && t('directive.off'),
    live && notWorking && t('directive.notWorking'),
    isUnderTest(directive) && t('directive.underTest'),
    leftOut && t('directive.leftOut'),
  ].filter((flag) => flag !== false && flag !== undefined)
  const style =
    !live || !enabled || status === 'queued'
      ? 'dim'
      : notWorking || leftOut
        ? 'yellow'
        : status === 'active'
          ? 'green'
          : 'cyan'
  return { text: [t(`status.${status}`), ...flags].join(', '), style, flags }
}

export function directivesGrid(t: T, { directives, leftOut }: Success<'directive-list'>): Grid {
  const labels = labelWorkspaces(directives.flatMap(({ workspace }) => workspace ?? []))
  return {
    columns: [
      { title: 'ID' },
      { title: t('column.status'), min: 9 },
      { title: t('column.scope'), min: 10, cut: true },
      { title: t('column.source'), shed: 1 },
      { title: t('column.directive'), min: 40 },
    ],
    rows: directives.map((directive) => [
      directive.id,
      standingOf(t, directive, leftOut.includes(directive.id)),
      labels.get(directive.workspace ?? '') ?? t('scope.global'),
      t(`source.${directive.source}`),
      directive.text,
    ]),
  }
}

function trialLines(
  t: T,
  { status, source, trial, retiredReason, evaluatedAt }: Receipt,
  length: number,
): string[] {
  if (status === 'retired') return [describeRetirement(t, retiredReason)]
  if (status === 'candidate' && trial) return [describeTrial(t, trial, length)]
  if (status === 'queued') return [t('receipt.queued')]
  return status === 'active' && source === 'distilled' && evaluatedAt > 0 ? [t('trial.passed')] : []
}

/** The verdict alone while there is nothing to count. */
export const testLines = (t: T, test: HoldBackTest): string[] =>
  describeTest(t, test).slice(0, test.with.turns + test.without.turns > 0 ? undefined : 1)

export function receiptView(screen: Screen, receipt: Receipt, trialLength: number): string[] {
  const { t } = screen
  const { evidence, cost, test, status, enabled } = receipt
  const triggers = Object.entries(receipt.triggers).map(
    ([trigger, count]) => `${nameOf(t, 'trigger', trigger)} ${count}`,
  )
  const standing = [
    t(`status.${status}`),
    !enabled && status !== 'retired' && t('directive.off'),
    t(`source.${receipt.source}`),
  ]
  const fared = [...trialLines(t, receipt, trialLength), describeRecurrence(t, receipt.recurrence)]
  return [
    ...screen.text(receipt.text, 'bold'),
    '',
    ...screen.fields([
      ['ID', receipt.id],
      [t('column.status'), standing.filter(Boolean).join(' · ')],
      [t('column.scope'), receipt.scope || t('scope.global')],
      [t('field.created'), receipt.createdAt > 0 && formatTime(receipt.createdAt)],
      [t('field.version'), receipt.version > 1 && `${receipt.version} (${formatTime(receipt.updatedAt)})`],
      [
        t('field.evidence'),
        evidence.turns > 0 &&
          t('receipt.evidence', { turns: evidence.turns, conversations: evidence.conversations }),
        triggers.join(' · '),
      ],
      [
        t('column.cost'),
        cost.calls > 0 && t('receipt.cost', { usd: cost.usd === null ? '?' : formatUsd(cost.usd) }),
      ],
    ]),
    ...screen.section(t('receipt.fared'), [
      ...fared.flatMap((line) => screen.text(line)),
      ...(receipt.notWorking ? screen.text(t('receipt.notWorking'), 'yellow') : []),
    ]),
    ...screen.section(
      t('receipt.test'),
      test
        ? testLines(t, test).flatMap((line, index) => screen.text(line, index > 0 ? 'dim' : undefined))
        : [],
    ),
  ]
}

export function whyView(screen: Screen, { source, quotes, missing }: Why): string[] {
  const { t } = screen
  const blocks = quotes.map(({ sessionId, turn, time, prompt, correction, lesson }) => [
    ...screen.text(
      `${formatTime(time)} · ${t('turnOf', { session: shortSessionId(sessionId), turn })}`,
      'dim',
    ),
    ...screen.fields([
      [t('why.asked'), prompt],
      [t('why.then'), correction && { text: correction, style: 'yellow' }],
      [t('why.lesson'), lesson],
    ]),
  ])
  if (missing > 0) blocks.push(screen.text(t('why.missing', { count: missing }), 'dim'))
  if (blocks.length === 0) blocks.push(screen.text(t(source === 'user' ? 'why.typed' : 'why.none')))
  return blocks.flatMap((block) => ['', ...block]).slice(1)
}
