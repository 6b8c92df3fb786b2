import type { ReactNode } from 'react'
import { formatSpend } from '../../../core/base/i18n/format.ts'
import { nameOf } from '../../../core/operations/views/sentences.ts'
import type { RunItem } from '../../../core/records/usage/day-index.ts'
import { Badge } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Disclosure } from '../../ui/disclosure.tsx'
import { Group } from '../../ui/group.tsx'
import { List } from '../../ui/list.tsx'
import { counted, formatTime, joined, tokenSplit } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'
import { Attempts } from './attempts.tsx'

interface Props {
  runs: RunItem[]
  total: number
  page: number
  pages: number
  onPage: (page: number) => void
}

const TONES = { running: 'info', partial: 'warn', failed: 'bad' } as const

function Summary({ run }: { run: RunItem }): ReactNode {
  const t = useT()
  return (
    <>
      <span className="tc-row">
        {nameOf(t, 'run', run.type)}
        {run.status !== 'success' && <Badge tone={TONES[run.status]}>{t(`runStatus.${run.status}`)}</Badge>}
        <span className="tc-grow" />
        {run.attempts > 0 ? formatSpend(run) : '–'}
      </span>
      <span className="tc-hint">
        {joined(
          formatTime(t, run.startedAt),
          nameOf(t, 'trigger', run.trigger),
          run.workspace,
          run.billedCalls > 0 && tokenSplit(t, run.tokens),
        )}
      </span>
    </>
  )
}

export function Runs({ runs, total, page, pages, onPage }: Props): ReactNode {
  const t = useT()
  const pager = pages > 1 && (
    <>
      <span className="tc-hint" role="status">
        {t('runs.page', { page, pages })}
      </span>
      <Button disabled={page <= 1} onClick={() => onPage(page - 1)}>
        {t('runs.newer')}
      </Button>
      <Button disabled={page >= pages} onClick={() => onPage(page + 1)}>
        {t('runs.older')}
      </Button>
    </>
  )
  return (
    <Group title={counted(t, 'run', total)} aside={pager}>
      <List empty={t('runs.empty')}>
        {runs.map((run) => (
          <li key={run.runId}>
            <Disclosure summary={<Summary run={run} />}>
              <Attempts runId={run.runId} running={run.status === 'running'} />
            </Disclosure>
          </li>
        ))}
      </List>
    </Group>
  )
}
