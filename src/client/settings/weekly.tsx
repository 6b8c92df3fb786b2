import type { ReactNode } from 'react'
import { retiredList, rulesList, waitingList, weeklyRows } from '../../core/operations/views/weekly.ts'
import type { ShortList } from '../../core/operations/views/weekly.ts'
import { POLL_MS, useQuery } from '../api.ts'
import { Badge, Group, List, Table } from '../ui/layout.tsx'
import { Loaded } from '../ui/notices.tsx'
import { formatDay, useT } from '../words/phrases.ts'
import { Broken } from './broken.tsx'
import { useTacitState } from './state.tsx'

/** `card` has all of the list's entries. */
export function Short({ list, card }: { list: ShortList; card: 'inbox' | 'guidance' }): ReactNode {
  const t = useT()
  return (
    <Group title={list.title}>
      <List empty={list.empty}>
        {list.items.map(({ id, text, remark }) => (
          <li key={id}>
            <p>{text}</p>
            <p className="tc-hint">{remark}</p>
          </li>
        ))}
      </List>
      {list.more > 0 && <p className="tc-hint">{t('moreIn', { n: list.more, card: t(`card.${card}`) })}</p>}
    </Group>
  )
}

export function Waiting(): ReactNode {
  const [t, state] = [useT(), useTacitState()]
  const read = useQuery('inbox', {}, POLL_MS)
  return <Loaded read={read}>{({ items }) => <Short list={waitingList(t, state, items)} card="inbox" />}</Loaded>
}

export function Weekly(): ReactNode {
  const [t, state] = [useT(), useTacitState()]
  return (
    <Loaded read={useQuery('weekly', {}, POLL_MS)}>
      {(weekly) => (
        <>
          <Broken rules={weekly.broken} />
          <Waiting />
          <Short list={rulesList(t, state, weekly.learned)} card="guidance" />
          <Short list={retiredList(t, weekly)} card="guidance" />
          <Group title={t('weekly.span', { from: formatDay(t, weekly.thisWeek.from), to: formatDay(t, weekly.thisWeek.to), zone: weekly.zone })}>
            <Table
              label={t('card.weekly')}
              head={['', t('weekly.last'), t('weekly.this')]}
              rows={weeklyRows(t, weekly).map(({ name, change, lastWeek, thisWeek }) => [
                <>
                  {name} {change && <Badge tone={change.tone}>{change.text}</Badge>}
                </>,
                lastWeek,
                thisWeek,
              ])}
            />
          </Group>
        </>
      )}
    </Loaded>
  )
}
