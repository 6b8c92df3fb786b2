import { formatCount, formatRate, formatSpend } from '../../base/i18n/format.ts'
import type { RateChange, Week, Weekly } from '../../review/weekly.ts'
import type { T, Toned } from './parts.ts'
import { describeRetirement } from './sentences.ts'

export interface WeeklyView {
  /** `change` is given for a rate, and says whether the two weeks differ by more than noise. */
  rows: { name: string; thisWeek: string; lastWeek: string; change: Toned | undefined }[]
  lists: { title: string; items: { id: string; text: string; remark: string }[] }[]
}

const CHANGE_TONES = { better: 'good', worse: 'bad', 'within-noise': 'plain', 'too-few': 'plain' } as const

export function weeklyView(t: T, weekly: Weekly): WeeklyView {
  const row = (
    name: string,
    figure: (week: Week) => string,
    change?: RateChange,
  ): WeeklyView['rows'][number] => ({
    name,
    thisWeek: figure(weekly.thisWeek),
    lastWeek: figure(weekly.lastWeek),
    change: change && { text: t(`change.${change}`), tone: CHANGE_TONES[change] },
  })
  const list = <Item extends { id: string; text: string }>(
    title: string,
    items: Item[],
    remark: (item: Item) => string,
  ): WeeklyView['lists'][number] => ({
    title,
    items: items.map((item) => ({ id: item.id, text: item.text, remark: remark(item) })),
  })
  return {
    rows: [
      row(t('weekly.conversations'), (week) => formatCount(week.conversations)),
      row(t('weekly.turns'), (week) => formatCount(week.turns)),
      row(t('rate.corrections'), (week) => formatRate(week.correctionRate), weekly.change.corrections),
      row(t('rate.messy'), (week) => formatRate(week.messyRate), weekly.change.messy),
      row(t('weekly.caught'), (week) => formatCount(week.caught)),
      row(t('weekly.correctedTokens'), (week) => formatCount(week.correctedTokens)),
      row(t('weekly.cost'), (week) => formatSpend(week.cost)),
    ],
    lists: [
      list(t('weekly.learned'), weekly.learned, ({ status }) => t(`status.${status}`)),
      list(t('receipt.retired'), weekly.retired, ({ retirement, reason }) =>
        describeRetirement(t, retirement, reason),
      ),
    ],
  }
}
