import { useState } from 'react'
import type { ReactNode } from 'react'
import { HARNESS } from '../../core/agents/names.ts'
import type { LiveAgent } from '../../core/agents/names.ts'
import { DAY_MS } from '../../core/base/calendar.ts'
import { describeFindings, previewLines } from '../../core/operations/views/log-listening.ts'
import type { BulkRun } from '../../core/records/bulk-runs.ts'
import { useAction, useBulkRun, useQuery } from '../api.ts'
import { Button, Select } from '../ui/controls.tsx'
import { Disclosure, Hint, Lines } from '../ui/layout.tsx'
import { BulkNotice, Failed, Loaded, Notice, unrecorded } from '../ui/notices.tsx'
import { t } from '../words/phrases.ts'

const isListening = ({ type }: BulkRun): boolean => type === 'listening'

/** No history is read until the user has named it, and nothing is sent until they have seen the count. */
function Offer({ agents }: { agents: LiveAgent[] }): ReactNode {
  const [from, setFrom] = useState<LiveAgent>(HARNESS)
  const preview = useAction('past-preview')
  const listening = useAction('past-listen')
  const run = useBulkRun(isListening, listening.pending)
  const counted = preview.result
  const canListen = counted && counted.messages > 0
  const choose = (source: LiveAgent): void => {
    setFrom(source)
    preview.reset()
  }
  const listen = async (): Promise<void> => {
    await listening.run({ from, providers: counted?.providers.map(({ provider }) => provider) ?? [] })
    preview.reset()
  }
  const formatDay = (time: number): string => new Date(time).toLocaleDateString(t('locale'))
  return (
    <div className="tc-stack tc-tight">
      <Hint>{t('past.about')}</Hint>
      <div className="tc-row">
        <Select
          label={t('past.source')}
          value={from}
          options={([HARNESS, ...agents] as const).map((agent) => [agent, t(`agent.${agent}`)])}
          onChange={choose}
        />
        <span className="tc-grow" />
        <Button
          kind="primary"
          busy={(canListen ? listening : preview).pending || run?.running}
          onClick={canListen ? listen : () => preview.run({ from })}
        >
          {t(canListen ? 'past.listen' : 'past.count')}
        </Button>
      </div>
      {counted && (
        <Notice>
          <div>
            <Lines lines={previewLines(t, counted, formatDay)} />
          </div>
        </Notice>
      )}
      {run && (run.running || run.cause ? <BulkNotice run={run} /> : <Findings run={run} />)}
      <Failed failure={preview.failure ?? unrecorded(listening.failure)} />
    </div>
  )
}

function Findings({ run }: { run: BulkRun }): ReactNode {
  return (
    <Loaded read={useQuery('inbox', {})}>
      {({ items }) => (
        <Notice tone="good">
          {describeFindings(
            t,
            run,
            items.filter(({ reason }) => reason === 'found'),
          )}
        </Notice>
      )}
    </Loaded>
  )
}

function Section({ agents, listenedBefore }: { agents: LiveAgent[]; listenedBefore: boolean }): ReactNode {
  // It is open at first, during a run, and for a day after one, whichever page or process paid for that.
  const run = useBulkRun(isListening, false)
  const [openedAt] = useState(Date.now)
  const [isFirstVisit] = useState(!listenedBefore)
  return isFirstVisit || (run && (run.running || run.startedAt > openedAt - DAY_MS)) ? (
    <section className="tc-box tc-stack tc-tight" aria-label={t('past.title')}>
      <p>
        <strong>{t('past.title')}</strong>
      </p>
      <Offer agents={agents} />
    </section>
  ) : (
    <Disclosure summary={t('past.title')}>
      <Offer agents={agents} />
    </Disclosure>
  )
}

export function PastMessages(): ReactNode {
  return <Loaded read={useQuery('past-sources', {})}>{(sources) => <Section {...sources} />}</Loaded>
}
