import { formatUsd } from '../../../core/base/i18n/format.ts'
import type { Receipt } from '../../../core/directives/receipt.ts'
import {
  describeRecurrence,
  describeRetirement,
  describeTest,
  describeTrial,
  nameOf,
} from '../../../core/operations/views/sentences.ts'
import type { Fact } from '../../ui/facts.tsx'
import { counted, formatTime, joined } from '../../words/phrases.ts'
import type { T } from '../../words/words.ts'

/** A receipt as it is shown and copied. It has no prompt and no path, so it is safe to share. */
export function receiptFacts(t: T, receipt: Receipt, scopeName: string, trialTurns: number): Fact[] {
  const { status, trial, test, evidence, cost } = receipt
  const when = (time: number): string => (time > 0 ? formatTime(t, time) : '')
  const triggers = Object.entries(receipt.triggers).map(
    ([name, count]) => `${nameOf(t, 'trigger', name)} ×${count}`,
  )
  // A trial that is over had the length of its time, whatever the setting is now.
  const length = status === 'candidate' ? trialTurns : (trial?.turns ?? 0)
  return [
    [t('receipt.id'), joined(receipt.id, t('receipt.version', { n: receipt.version }))],
    [
      t('status'),
      joined(
        t(`status.${status}`),
        t(`source.${receipt.source}`),
        scopeName,
        !receipt.enabled && t('directive.off'),
        receipt.notWorking && t('directive.notWorking'),
      ),
    ],
    [t('receipt.created'), when(receipt.createdAt)],
    [t('receipt.approved'), when(receipt.approvedAt)],
    [t('receipt.evaluated'), when(receipt.evaluatedAt)],
    [
      t('receipt.evidence'),
      evidence.turns > 0
        ? joined(
            counted(t, 'turn', evidence.turns),
            counted(t, 'conversation', evidence.conversations),
            ...triggers,
          )
        : '',
    ],
    [
      t('receipt.progress'),
      trial ? describeTrial(t, trial, length) + t('space') + t('receipt.trialLimit') : '',
    ],
    [t('receipt.retired'), describeRetirement(t, receipt.retiredReason)],
    [t('receipt.recurrence'), describeRecurrence(t, receipt.recurrence)],
    [t('holdBack'), test ? describeTest(t, test).join('\n') : ''],
    [
      t('receipt.cost'),
      cost.usd === null
        ? cost.runId && t('receipt.costUnknown')
        : joined(formatUsd(cost.usd), counted(t, 'call', cost.calls)),
    ],
  ]
}
