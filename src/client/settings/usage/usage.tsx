import { useState } from 'react'
import type { ReactNode } from 'react'
import { POLL_MS, useQuery } from '../../api/use-query.ts'
import { Group } from '../../ui/group.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { useT } from '../../words/use-t.ts'
import { Breakdown } from './breakdown.tsx'
import { DailyChart } from './daily-chart.tsx'
import { FilterBar } from './filter-bar.tsx'
import type { Filters } from './filter-bar.tsx'
import { Runs } from './runs.tsx'
import { Totals } from './totals.tsx'

const PAGE_SIZE = 10

export function Usage(): ReactNode {
  const t = useT()
  const [filters, setFilters] = useState<Filters>({ range: '30d' })
  const [page, setPage] = useState(1)
  const read = useQuery('usage', { ...filters, page, pageSize: PAGE_SIZE }, POLL_MS)
  // The current page may no longer exist, as after the usage is cleared.
  const pages = Math.max(1, Math.ceil((read.data?.runs.total ?? 0) / PAGE_SIZE))
  if (read.data && page > pages) setPage(pages)
  return (
    <Loaded read={read}>
      {(usage) => (
        <>
          <Totals usage={usage} />
          <DailyChart usage={usage} />
          <Group title={t('usage.details')}>
            <FilterBar
              usage={usage}
              filters={filters}
              onChange={(changed) => {
                setFilters({ ...filters, ...changed })
                setPage(1)
              }}
            />
            <div className="tc-stack" aria-busy={read.stale}>
              {(usage.selected.totals.attempts > 0 || usage.selected.incomplete) && (
                <Breakdown selected={usage.selected} />
              )}
              <Runs
                runs={usage.runs.items}
                total={usage.runs.total}
                page={page}
                pages={pages}
                onPage={setPage}
              />
            </div>
          </Group>
        </>
      )}
    </Loaded>
  )
}
