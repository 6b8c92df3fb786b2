import type { ReactNode } from 'react'
import { formatCount, formatRate, formatSpend } from '../../core/base/i18n/format.ts'
import { describeRecurrence, describeRetirement } from '../../core/operations/views/sentences.ts'
import type { RateChange, Week } from '../../core/review/weekly.ts'
import { POLL_MS, useQuery } from '../api/use-query.ts'
import { Badge } from '../ui/badge.tsx'
import { Group } from '../ui/group.tsx'
import { List } from '../ui/list.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { Table } from '../ui/table.tsx'
import { formatDay } from '../words/phrases.ts'
import { useT } from '../words/use-t.ts'

const TONES = { better: 'good', worse: 'bad', 'within-noise': 'plain', 'too-few': 'plain' } as const

export function Weekly(): ReactNode {
  const t = useT()
  const read = useQuery('weekly', {}, POLL_MS)
  const rate = (name: string, change: RateChange): ReactNode => (
    <>
      {name} <Badge tone={TONES[change]}>{t(`change.${change}`)}</Badge>
    </>
  )
  const item = ({ id, text }: { id: string; text: string }, note: string): ReactNode => (
    <li key={id}>
      <p>{text}</p>
      <p className="tc-hint">{note}</p>
    </li>
  )
  return (
    <Loaded read={read}>
      {({ thisWeek, lastWeek, change, learned, retired, comingBack, zone }) => {
        const both = (figure: (week: Week) => string): string[] => [lastWeek, thisWeek].map(figure)
        return (
          <>
            <div className="tc-stack tc-tight">
              <Table
                label={t('card.weekly')}
                head={['', t('weekly.last'), t('weekly.this')]}
                rows={[
                  [t('weekly.conversations'), ...both((week) => formatCount(week.conversations))],
                  [t('weekly.turns'), ...both((week) => formatCount(week.turns))],
                  [
                    rate(t('rate.corrections'), change.corrections),
                    ...both((week) => formatRate(week.correctionRate)),
                  ],
                  [rate(t('rate.messy'), change.messy), ...both((week) => formatRate(week.messyRate))],
                  [t('weekly.correctedTokens'), ...both((week) => formatCount(week.correctedTokens))],
                  [t('weekly.cost'), ...both((week) => formatSpend(week.cost))],
                ]}
              />
              <p className="tc-hint">
                {t('weekly.span', { from: formatDay(t, thisWeek.from), to: formatDay(t, thisWeek.to), zone })}
              </p>
            </div>
            <Group title={t('weekly.learned')}>
              <List empty={t('weekly.none')}>
                {learned.map((each) => item(each, t(`status.${each.status}`)))}
              </List>
            </Group>
            <Group title={t('receipt.retired')}>
              <List empty={t('weekly.none')}>
                {retired.map((each) => item(each, describeRetirement(t, each.reason)))}
              </List>
            </Group>
            <Group title={t('weekly.comingBack')}>
              <List empty={t('weekly.none')}>
                {comingBack.map((each) => item(each, describeRecurrence(t, each)))}
              </List>
            </Group>
          </>
        )
      }}
    </Loaded>
  )
}
