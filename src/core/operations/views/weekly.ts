import { formatCount, formatRate, formatSpend } from '../../base/i18n/format.ts'
import type { InboxItem } from '../../directives/inbox-list.ts'
import { isSteering, withExceptionsIn } from '../../records/profile/status.ts'
import type { RateChange, Week, Weekly } from '../../review/weekly.ts'
import { checkLine } from './check.ts'
import { scopeNames, withValidity } from './directive.ts'
import type { State } from './directive.ts'
import { joined } from './parts.ts'
import type { T, Toned } from './parts.ts'
import { describeRetirement } from './sentences.ts'
import { itemView } from './teaching.ts'

/** The first entries of a list, and how many it has beside them. */
export interface ShortList {
  title: string
  empty: string
  items: { id: string; text: string; remark: string }[]
  more: number
}

const SHOWN = 5

export function waitingList(t: T, state: State, items: readonly InboxItem[]): ShortList {
  const scopeName = scopeNames(t, state)
  return {
    title: t('inbox.waiting'),
    empty: t('inbox.nothing'),
    items: items.slice(0, SHOWN).map((item) => {
      const { title, reason } = itemView(t, item)
      const text = withValidity(t, { ...item, text: title })
      return { id: item.id, text, remark: joined(scopeName(item.scope), reason) }
    }),
    more: Math.max(0, items.length - SHOWN),
  }
}

/** The latest rules that steer, each with its check. All that were `learned` this week are among them. */
export function rulesList(t: T, { profile, config }: State, learned: Weekly['learned'] = []): ShortList {
  const isLearned = ({ id }: { id: string }): boolean => learned.some((each) => each.id === id)
  const all = profile.directives.filter((each) => isSteering(each) || isLearned(each)).toReversed()
  const shown = all.filter((each, index) => index < SHOWN || isLearned(each))
  const withExceptions = withExceptionsIn(profile.directives)
  return {
    title: t('rules'),
    empty: t('rules.none'),
    items: shown.map((rule) => ({
      id: rule.id,
      text: withValidity(t, withExceptions(rule)),
      remark: joined(
        isLearned(rule) && t('weekly.learned'),
        rule.enabled ? rule.status !== 'active' && t(`status.${rule.status}`) : t('directive.off'),
        checkLine(t, rule, config.armChecks)?.text ?? t('history.noCheck'),
      ),
    })),
    more: all.length - shown.length,
  }
}

export const retiredList = (t: T, { retired }: Weekly): ShortList => ({
  title: t('receipt.retired'),
  empty: t('weekly.none'),
  items: retired.map(({ id, text, scope, retirement, reason }) => ({
    id,
    text: withValidity(t, { text, workspace: scope }),
    remark: describeRetirement(t, retirement, reason),
  })),
  more: 0,
})

/** A rate has a `change`, which says whether the two weeks differ by more than noise. */
export type WeeklyRow = Record<'name' | 'thisWeek' | 'lastWeek', string> & { change: Toned | undefined }

const CHANGE_TONES = { better: 'good', worse: 'bad', 'within-noise': 'plain', 'too-few': 'plain' } as const

export function weeklyRows(t: T, weekly: Weekly): WeeklyRow[] {
  const row = (name: string, figure: (week: Week) => string, change?: RateChange): WeeklyRow => ({
    name,
    thisWeek: figure(weekly.thisWeek),
    lastWeek: figure(weekly.lastWeek),
    change: change && { text: t(`change.${change}`), tone: CHANGE_TONES[change] },
  })
  return [
    row(t('weekly.conversations'), (week) => formatCount(week.conversations)),
    row(t('column.turns'), (week) => formatCount(week.turns)),
    row(t('rate.corrections'), (week) => formatRate(week.correctionRate), weekly.change.corrections),
    row(t('rate.messy'), (week) => formatRate(week.messyRate), weekly.change.messy),
    row(t('weekly.caught'), (week) => formatCount(week.caught)),
    row(t('weekly.correctedTokens'), (week) => formatCount(week.correctedTokens)),
    row(t('weekly.cost'), (week) => formatSpend(week.cost)),
  ]
}
