import type { ReactNode } from 'react'
import { weeklyView } from '../../core/operations/views/weekly.ts'
import { POLL_MS, useQuery } from '../api.ts'
import { Badge, Group, List, Table } from '../ui/layout.tsx'
import { Loaded } from '../ui/notices.tsx'
import { formatDay, useT } from '../words/phrases.ts'
import { Broken } from './broken.tsx'

export function Weekly(): ReactNode {
  const t = useT()
  const read = useQuery('weekly', {}, POLL_MS)
  return (
    <Loaded read={read}>
      {(weekly) => {
        const { rows, lists } = weeklyView(t, weekly)
        const { from, to } = weekly.thisWeek
        return (
          <>
            <Broken rules={weekly.broken} />
            <div className="tc-stack tc-tight">
              <Table
                label={t('card.weekly')}
                head={['', t('weekly.last'), t('weekly.this')]}
                rows={rows.map(({ name, change, lastWeek, thisWeek }) => [
                  <>
                    {name} {change && <Badge tone={change.tone}>{change.text}</Badge>}
                  </>,
                  lastWeek,
                  thisWeek,
                ])}
              />
              <p className="tc-hint">
                {t('weekly.span', { from: formatDay(t, from), to: formatDay(t, to), zone: weekly.zone })}
              </p>
            </div>
            {lists.map(({ title, items }) => (
              <Group key={title} title={title}>
                <List empty={t('weekly.none')}>
                  {items.map(({ id, text, remark }) => (
                    <li key={id}>
                      <p>{text}</p>
                      <p className="tc-hint">{remark}</p>
                    </li>
                  ))}
                </List>
              </Group>
            ))}
          </>
        )
      }}
    </Loaded>
  )
}
