import type { CommonKey } from '../../base/i18n/common.ts'
import { formatUsd } from '../../base/i18n/format.ts'
import type { Translate } from '../../base/i18n/translate.ts'
import type { Condition } from '../../review/condition.ts'
import { explainFailure } from './sentences.ts'

export interface ConditionView {
  tone: 'good' | 'warn' | 'bad'
  /** A word or two, for a title bar. */
  badge: string
  /** What is the matter, and what to do about it. */
  text: string
}

const BAD: Condition['kind'][] = ['bad-store', 'damaged-settings', 'broken', 'refused', 'failing']

function textOf(t: Translate<CommonKey>, condition: Condition): string {
  switch (condition.kind) {
    case 'bad-store':
    case 'refused':
    case 'failing':
      return t(`condition.${condition.kind}`, { cause: explainFailure(t, condition) })
    case 'damaged-profile':
      return t(`condition.damaged-profile.${condition.using}`, { file: condition.file })
    case 'auto-off':
      return t(`condition.auto-off.${condition.setting}`)
    case 'at-limit':
      return t(`condition.at-limit.${condition.setting}`, {
        limit: formatUsd(condition.limit),
        spent: formatUsd(condition.spent),
        needed: formatUsd(condition.needed),
      })
    default:
      return t(`condition.${condition.kind}`, { ...condition })
  }
}

export function describeCondition(t: Translate<CommonKey>, condition: Condition): ConditionView {
  const { kind } = condition
  return {
    tone: kind === 'learning' ? 'good' : BAD.includes(kind) ? 'bad' : 'warn',
    badge: t(`condition.badge.${kind}`),
    text: textOf(t, condition),
  }
}

/** Whether queued work waits for the condition to end. Under the others it is still tried. */
export const holdsQueue = ({ kind }: Condition): boolean =>
  !['learning', 'refused', 'failing', 'damaged-profile', 'capped'].includes(kind)
