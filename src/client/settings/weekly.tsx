import type { ReactNode } from 'react'
import { retiredList, rulesList, weeklyRows } from '../../core/operations/views/weekly.ts'
import type { ShortList } from '../../core/operations/views/weekly.ts'
import { POLL_MS, useQuery } from '../api.ts'
import { Badge, Group, Hint, List, Table } from '../ui/layout.tsx'
import { Loaded } from '../ui/notices.tsx'
import { formatDay, t } from '../words/phrases.ts'
import { Broken } from './broken.tsx'
import { Waiting } from './inbox.tsx'
import { useTacitState } from './state.tsx'

export function Short({ list }: { list: ShortList }): ReactNode {
  return (
    <Group title={list.title}>
      <List empty={list.empty} more={{ n: list.more, card: t('card.guidance') }}>
        {list.items.map(({ id, text, remark }) => (
          <li key={id}>
            <p>{text}</p>
            <Hint>{remark}</Hint>
          </li>
        ))}
      </List>
    </Group>
  )
}

export function Weekly(): ReactNode {
  const state = useTacitState()
  return (
    <Loaded read={useQuery('weekly', {}, POLL_MS)}>
      {(weekly) => (
        <>
          <Broken rules={weekly.broken} />
          <Waiting />
          <Short list={rulesList(t, state, weekly.learned)} />
          <Short list={retiredList(t, weekly)} />
          <Group
            title={t('weekly.title', {
              from: formatDay(weekly.thisWeek.from),
              to: formatDay(weekly.thisWeek.to),
              zone: weekly.zone,
            })}
          >
            <Table
              label={t('card.weekly')}
              head={['', t('weekly.last'), t('weekly.this')]}
              rows={weeklyRows(t, weekly).map(({ name, change, lastWeek, thisWeek }) => [
                <>
                  {name} {change && <Badge {...change} />}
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
