import { useState } from 'react'
import type { ReactNode } from 'react'
import { formatCount, formatSpend } from '../../core/base/i18n/format.ts'
import { inputTokensOf } from '../../core/base/totals.ts'
import type { Totals } from '../../core/base/totals.ts'
import type { Success } from '../../core/operations/table.ts'
import { nameOf } from '../../core/operations/views/sentences.ts'
import { attemptFacts, bucketsOf, selectionFacts } from '../../core/operations/views/usage.ts'
import type { RunItem } from '../../core/records/usage/day-index.ts'
import type { Selection } from '../../core/usage/report.ts'
import { POLL_MS, useQuery } from '../api.ts'
import { Button, Segmented } from '../ui/controls.tsx'
import { Badge, Disclosure, Facts, Group, Hint, List, Table } from '../ui/layout.tsx'
import { Loaded } from '../ui/notices.tsx'
import { counted, formatTime, joined, t, tokenSplit } from '../words/phrases.ts'

const KINDS = ['type', 'model', 'provider', 'trigger', 'workspace'] as const

const figuresOf = (totals: Totals): string[] => [
  formatCount(totals.attempts),
  formatCount(inputTokensOf(totals.tokens)),
  formatCount(totals.tokens.outputTokens),
  formatSpend(totals),
]

export function Breakdown({ selected }: { selected: Selection }): ReactNode {
  const [kind, setKind] = useState<(typeof KINDS)[number]>('type')
  const rows = bucketsOf(t, selected, kind).map(({ name, totals }) => [name, ...figuresOf(totals)])
  return (
    <>
      <Segmented
        label={t('usage.breakdown')}
        value={kind}
        options={KINDS.map((each) => [each, t(`by.${each}`)])}
        onChange={setKind}
      />
      <Table
        label={t('usage.breakdown')}
        head={[t(`by.${kind}`), t('column.calls'), t('column.input'), t('column.output'), t('column.cost')]}
        rows={[...rows, [<strong key="total">{t('total')}</strong>, ...figuresOf(selected.totals)]]}
      />
      <Facts facts={selectionFacts(t, selected, kind)} />
    </>
  )
}

function Attempts({ runId, running }: { runId: string; running: boolean }): ReactNode {
  const read = useQuery('usage-run', { runId }, POLL_MS)
  return (
    <div className="tc-stack tc-inset">
      <Loaded read={read}>
        {({ run: { attempts } }) => (
          <>
            {attempts.map((attempt, index) => (
              <Group key={index} title={t('attempt', { n: index + 1 })}>
                <Facts facts={attemptFacts(t, attempt)} />
              </Group>
            ))}
            <Hint>{attempts.length === 0 && t(running ? 'attempt.notYet' : 'attempt.none')}</Hint>
          </>
        )}
      </Loaded>
    </div>
  )
}

interface RunsProps {
  usage: Success<'usage'>
  page: number
  pages: number
  onPage: (page: number) => void
}

const TONES = { running: 'info', partial: 'warn', failed: 'bad' } as const

/** `zone` is the harness's, in which the card counts its days. */
function Summary({ run, zone }: { run: RunItem; zone: string }): ReactNode {
  return (
    <>
      <span className="tc-row">
        {nameOf(t, 'run', run.type)}
        {run.status !== 'success' && <Badge tone={TONES[run.status]} text={t(`runStatus.${run.status}`)} />}
        <span className="tc-grow" />
        {run.attempts > 0 ? formatSpend(run) : '–'}
      </span>
      <span className="tc-hint">
        {joined(
          formatTime(run.startedAt, zone),
          nameOf(t, 'trigger', run.trigger),
          run.workspace,
          run.billedCalls > 0 && tokenSplit(run.tokens),
        )}
      </span>
    </>
  )
}

export function Runs({ usage: { runs, zone }, page, pages, onPage }: RunsProps): ReactNode {
  const pager = pages > 1 && (
    <>
      <span className="tc-hint" role="status">
        {t('runs.page', { page, pages })}
      </span>
      <Button repeats disabled={page <= 1} onClick={() => onPage(page - 1)}>
        {t('runs.newer')}
      </Button>
      <Button repeats disabled={page >= pages} onClick={() => onPage(page + 1)}>
        {t('runs.older')}
      </Button>
    </>
  )
  return (
    <Group title={counted(t, 'run', runs.total)} aside={pager}>
      <List empty={t('runs.empty')}>
        {runs.items.map((run) => (
          <li key={run.runId}>
            <Disclosure summary={<Summary run={run} zone={zone} />}>
              <Attempts runId={run.runId} running={run.status === 'running'} />
            </Disclosure>
          </li>
        ))}
      </List>
    </Group>
  )
}
