import { formatUsd } from '../../base/i18n/format.ts'
import type { Condition, Drift } from '../../upkeep/condition.ts'
import { sentences } from './parts.ts'
import type { T } from './parts.ts'
import { explainFailure } from './sentences.ts'

export interface ConditionView {
  tone: 'good' | 'warn' | 'bad'
  /** A word or two, for a title bar. */
  badge: string
  /** What is the matter, and what to do about it. */
  text: string
}

const BAD: Condition['kind'][] = [
  'bad-store',
  'damaged-settings',
  'broken',
  'outdated',
  'needs-restart',
  'refused',
  'failing',
  'drift',
]

export function describeDrift(t: T, { profile, version, features }: Drift): string {
  return t('condition.drift', {
    profile,
    version: version || t('drift.unknown'),
    features: features.map((feature) => t(`drift.${feature}`)).join(t('drift.separator')),
  })
}

const unpricedNote = (t: T, model = ''): string => model && t('condition.unpriced', { model })

function textOf(t: T, condition: Condition): string {
  switch (condition.kind) {
    case 'bad-store':
    case 'refused':
    case 'failing':
      return t(`condition.${condition.kind}`, { cause: explainFailure(t, condition) })
    case 'damaged-profile':
      return t(`condition.damaged-profile.${condition.using}`, { file: condition.file })
    case 'learning':
      return sentences(
        t,
        condition.agents && t('condition.learningWith', { places: condition.agents.join(', ') }),
        !!condition.profiles?.length &&
          t('condition.learningIn', { profiles: condition.profiles.join(', ') }),
        !condition.profiles && t('condition.learning'),
        unpricedNote(t, condition.unpriced),
      )
    case 'drift':
      return describeDrift(t, condition)
    case 'auto-off':
      return t(`condition.auto-off.${condition.setting}`)
    case 'at-limit':
      return sentences(
        t,
        t(`condition.at-limit.${condition.setting}`, {
          limit: formatUsd(condition.limit),
          spent: formatUsd(condition.spent),
          needed: formatUsd(condition.needed),
        }),
        unpricedNote(t, condition.unpriced),
      )
    case 'capped':
      return sentences(
        t,
        t('condition.capped', { budget: condition.budget }),
        condition.listening && t('condition.capped.listening'),
      )
    default:
      return t(`condition.${condition.kind}`, { ...condition })
  }
}

export function describeCondition(t: T, condition: Condition): ConditionView {
  const { kind } = condition
  return {
    tone: kind === 'learning' ? 'good' : BAD.includes(kind) ? 'bad' : 'warn',
    badge: t(`condition.badge.${kind}`),
    text: textOf(t, condition),
  }
}

/** Whether queued work waits for the condition to end. Under the others it is still tried. */
export const holdsQueue = ({ kind }: Condition): boolean =>
  !['learning', 'refused', 'failing', 'damaged-profile', 'drift', 'capped'].includes(kind)
