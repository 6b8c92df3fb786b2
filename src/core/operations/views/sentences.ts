import type { Cause } from '../../base/failure.ts'
import type { CommonKey } from '../../base/i18n/common.ts'
import { formatRate } from '../../base/i18n/format.ts'
import type { Recurrence } from '../../records/journal/held-turns.ts'
import { nextLook } from '../../evidence/trial.ts'
import type { HoldBackTest, Retirement, Trial } from '../../records/profile/schema.ts'
import { counted, present, sentences } from './parts.ts'
import type { T } from './parts.ts'

/** A translator returns an unknown key as it is. Asking it keeps the catalogues out of the browser's bundle. */
const isKey = (t: T, key: string): key is CommonKey => t(key as CommonKey) !== key

/** The word for a stored value in a group of keys, such as a run's type. One from a later Tacit is shown as it is. */
export function nameOf(t: T, group: string, value: string, otherwise = value): string {
  const key = `${group}.${value}`
  return isKey(t, key) ? t(key) : otherwise
}

export interface Explained extends Omit<Cause, 'code'> {
  code: string
  expected?: string
}

/** One of core's failures, or a front end's own, such as `unreachable` when no route answered. */
export type FailedAnswer = Explained & { ok: false }

/** What went wrong and what to do, for a failed operation or a recorded problem. */
export function explainFailure(
  t: T,
  { code, detail, reason, expected, setting = 'costLimitDailyUsd' }: Explained,
): string {
  const values = { detail, setting, expected: expected ?? '' }
  if (expected) return t('error.bad-setting', values)
  const key =
    [`error.${reason}`, `error.${code}.${detail}`, `error.${code}`].find((each) => isKey(t, each)) ??
    'error.internal'
  return t(key, values)
}

/** What a change to a directive did beside what was asked. */
export function sideEffects(
  t: T,
  change: {
    duplicate?: boolean
    noFolder?: boolean
    leftOut: readonly { text: string }[]
    unchecked?: readonly { text: string }[]
  },
): string[] {
  return present(
    change.duplicate && t('directive.duplicate'),
    change.noFolder && t('note.no-folder'),
    ...change.leftOut.map(({ text }) => t('directive.pushedOut', { text })),
    ...(change.unchecked ?? []).map(({ text }) => t('directive.unchecked', { text })),
  )
}

/** `setting` is `directiveTrialTurns`, which an extended trial goes beyond. */
export function describeTrial(t: T, trial: Trial, setting: number): string {
  const length = nextLook(trial, setting)
  const progress = sentences(
    t,
    t('trial.progress', { turns: Math.min(trial.turns, length), length }),
    trial.extendedAt !== undefined && t('trial.extended'),
  )
  if (trial.turns === 0) return progress
  const rate = formatRate(trial.corrected / trial.turns)
  const baseline = trial.baselineCorrectionRate
  return `${progress} ${baseline < 0 ? t('trial.noBaseline', { rate }) : t('trial.rates', { rate, baseline: formatRate(baseline) })}`
}

/** Tacit 0.x stored only an English sentence, which is shown as it is. */
export function describeRetirement(t: T, retirement: Retirement | null | undefined, stored: string): string {
  if (!retirement) return stored
  const { by, measure, from, to } = retirement
  return t(by === 'test' ? 'retired.byTest' : 'retired.byTrial', {
    rate: t(`retired.${measure}`),
    from: formatRate(from),
    to: formatRate(to),
  })
}

export function describeRecurrence(t: T, { times, turns }: Omit<Recurrence, 'lastAt'>): string {
  if (turns === 0) return t('recurrence.unseen')
  const span = counted(t, 'turn', turns)
  return t(times === 0 ? 'recurrence.never' : times === 1 ? 'recurrence.once' : 'recurrence.times', {
    times,
    span,
  })
}

/** The verdict with what to do about it, then the figures behind it. */
export function describeTest(t: T, test: HoldBackTest): string[] {
  const open = test.stopped ? 'stopped' : test.endedAt > 0 ? 'undecided' : 'running'
  const arm = (key: 'with' | 'without'): string => {
    const { turns, answered = turns, mistakes, corrections, conversations } = test[key]
    return t('test.arm', {
      side: t(`test.${key}`),
      rate: formatRate(mistakes / turns),
      mistakes,
      turns,
      conversations,
      all: formatRate(corrections / answered),
    })
  }
  // A verdict rests on the range being clear of zero, so a bound just clear of it must not read as 0.
  const points = (rate: number): string =>
    `${rate > 0 ? '+' : ''}${Math.round(rate * 100) || Number((rate * 100).toPrecision(1))}`
  const { interval } = test
  const verdict = test.verdict === 'not-enough-evidence' ? open : test.verdict
  return [
    t(verdict === 'harms' && test.harmIn === 'corrections' ? 'test.harmsOverall' : `test.${verdict}`),
    arm('with'),
    arm('without'),
    interval
      ? t('test.interval', {
          estimate: points(interval.estimate),
          low: points(interval.low),
          high: points(interval.high),
        })
      : t('test.noInterval'),
    ...(test.outcome === 'check' ? [t('test.byCheck')] : []),
  ]
}
