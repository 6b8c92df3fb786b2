import { useState } from 'react'
import type { ReactNode } from 'react'
import { nameOf } from '../../core/operations/views/sentences.ts'
import { POLL_MS, useQuery } from '../api.ts'
import { Button } from '../ui/controls.tsx'
import { Disclosure, List } from '../ui/layout.tsx'
import { Loaded } from '../ui/notices.tsx'
import { ReportView } from '../ui/report-view.tsx'
import { formatTime, joined, t } from '../words/phrases.ts'

const FIRST = 10
const MORE = 30

function StoredReport({ sessionId, turn }: { sessionId: string; turn: number }): ReactNode {
  const read = useQuery('report', { sessionId, turn })
  return <Loaded read={read}>{({ report }) => <ReportView report={report} />}</Loaded>
}

export function History(): ReactNode {
  const [limit, setLimit] = useState(FIRST)
  // Asks for one extra entry, to learn whether there are more.
  const read = useQuery('history', { limit: limit + 1 }, POLL_MS)
  return (
    <Loaded read={read}>
      {({ entries }) => (
        <div className="tc-stack tc-tight">
          <List empty={t('history.empty')}>
            {entries
              .slice(0, limit)
              .map(({ sessionId, turn, time, trigger, promptExcerpt, sessionLabel }) => (
                <li key={`${sessionId}/${turn}`}>
                  <Disclosure
                    summary={
                      <>
                        <span className="tc-clip">{promptExcerpt}</span>
                        <span className="tc-hint">
                          {joined(
                            formatTime(time),
                            sessionLabel,
                            t('turn', { n: turn }),
                            nameOf(t, 'trigger', trigger),
                          )}
                        </span>
                      </>
                    }
                  >
                    <StoredReport sessionId={sessionId} turn={turn} />
                  </Disclosure>
                </li>
              ))}
          </List>
          {(entries.length > limit || read.stale) && (
            <Button busy={read.stale} onClick={() => setLimit(limit + MORE)}>
              {t('history.more')}
            </Button>
          )}
        </div>
      )}
    </Loaded>
  )
}
