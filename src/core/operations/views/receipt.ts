import { hookAgentOf } from '../../agents/names.ts'
import { formatUsd } from '../../base/i18n/format.ts'
import type { Receipt } from '../../review/receipt.ts'
import type { Output } from '../table.ts'
import { checkFacts } from './check.ts'
import { counted, joined, sentences } from './parts.ts'
import type { Fact, FormatTime, T } from './parts.ts'
import { describeRecurrence, describeRetirement, describeTrial, nameOf } from './sentences.ts'
import { describeTags, testResult } from './directive.ts'
import type { ScopeName } from './directive.ts'

export type Why = Output<'directive-why'>['why']

function progressOf(
  t: T,
  { status, source, flagged, trial, evaluatedAt }: Receipt,
  trialTurns: number,
): string {
  if (status === 'queued')
    return t(source === 'user' ? `inbox.reason.${flagged ?? 'approval'}` : 'receipt.queued')
  if (status === 'candidate')
    return trial ? sentences(t, describeTrial(t, trial, trialTurns), t('receipt.trialLimit')) : ''
  const passed = status === 'active' && source === 'distilled' && evaluatedAt > 0
  // A finished trial keeps its own length, whatever the setting is now.
  return sentences(t, trial && describeTrial(t, trial, trial.turns), passed && t('trial.passed'))
}

/** A receipt as it is shown and copied. It has none of the user's messages, so it is safe to share. */
export function receiptFacts(
  t: T,
  receipt: Receipt,
  scopeName: ScopeName,
  trialTurns: number,
  formatTime: FormatTime,
): Fact[] {
  const { status, test, evidence, cost } = receipt
  const when = (time: number): string => (time > 0 ? formatTime(time) : '')
  const triggers = Object.entries(receipt.triggers).map(
    ([name, count]) => `${nameOf(t, 'trigger', name)} ×${count}`,
  )
  const result = test && testResult(t, test)
  return [
    [t('receipt.id'), joined(receipt.id, t('receipt.version', { n: receipt.version }))],
    [
      t('column.status'),
      joined(
        t(`status.${status}`),
        !receipt.enabled && status !== 'retired' && t('directive.off'),
        t(`source.${receipt.origin ?? receipt.source}`),
      ),
    ],
    [t('column.scope'), describeTags(t, receipt, scopeName)],
    [t('receipt.created'), when(receipt.createdAt)],
    [t('receipt.changed'), receipt.version > 1 ? when(receipt.updatedAt) : ''],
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
    [t('receipt.tellings'), receipt.tellings.map(({ saidAt }) => formatTime(saidAt)).join('\n')],
    [t('receipt.progress'), progressOf(t, receipt, trialTurns)],
    [t('receipt.retired'), describeRetirement(t, receipt.retirement, receipt.retiredReason)],
    [
      t('receipt.recurrence'),
      // A check's counts are the one account of a directive that has one.
      sentences(
        t,
        !receipt.check && describeRecurrence(t, receipt.recurrence),
        receipt.notWorking && t('receipt.notWorking'),
      ),
    ],
    ...(receipt.check ? checkFacts(t, receipt.check, receipt.recurrence.times) : []),
    [t('holdBack'), result ? [result.verdict.text, ...result.figures].join('\n') : ''],
    [
      t(receipt.origin === 'said' ? 'receipt.listeningCost' : 'receipt.cost'),
      cost.usd === null
        ? cost.runId && t('receipt.costUnknown')
        : joined(formatUsd(cost.usd), counted(t, 'call', cost.calls)),
    ],
  ]
}

export interface WhyView {
  /** Each time that the user said something that the directive rests on. */
  quotes: { sessionId: string; turn: number; about: string; facts: Fact[] }[]
  /** What has been deleted since, or why there is no quote. */
  note: string
}

export function whyView(t: T, { source, quotes, tellings, missing }: Why, formatTime: FormatTime): WhyView {
  const said = tellings.map(({ sessionId, turn, saidAt, quote, correction, agent }) => {
    const how = t(correction ? 'trigger.correction' : 'source.said')
    const about = joined(how, hookAgentOf(agent) && nameOf(t, 'agent', agent), formatTime(saidAt))
    return { sessionId, turn, about, facts: [[t('why.said'), quote]] satisfies Fact[] }
  })
  const distilled = quotes.map(({ sessionId, turn, time, trigger, prompt, correction, lesson }) => {
    const facts: Fact[] = [
      [t('why.prompt'), prompt],
      [t('report.correction'), correction],
      [t('report.lesson'), lesson],
    ]
    return { sessionId, turn, about: joined(nameOf(t, 'trigger', trigger), formatTime(time)), facts }
  })
  return {
    quotes: [...said, ...distilled],
    note:
      missing > 0
        ? t('why.missing', { count: counted(t, 'report', missing) })
        : quotes.length + tellings.length === 0
          ? t(`why.${source}`)
          : '',
  }
}
