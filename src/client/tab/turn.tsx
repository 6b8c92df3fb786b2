import { useEffect, useState } from 'react'
import type { ReactNode } from 'react'
import { tokenCount } from '../../core/base/totals.ts'
import { describeNoReport } from '../../core/operations/views/privacy.ts'
import { messyReasons } from '../../core/timeline/digest.ts'
import type { TurnSummary } from '../../core/timeline/digest.ts'
import { onSuccess, useAction, useOnChange } from '../api.ts'
import { Button, LineForm } from '../ui/controls.tsx'
import { Badge, Disclosure, Facts, Hint } from '../ui/layout.tsx'
import { Failed, Waiting } from '../ui/notices.tsx'
import { ReportView } from '../ui/report-view.tsx'
import { costOfRun, counted, formatTime, joined, t, tokenSplit } from '../words/phrases.ts'
import { analyseOne, dropFailure, voicesOf } from './rows.ts'
import type { Analysis, Row } from './rows.ts'

function Signals({ row: { turn, corrected, forgotten } }: { row: Row }): ReactNode {
  const reasons = messyReasons(turn).map((reason) => t(`messy.${reason}`))
  return (
    <span className="tc-row tc-grow">
      {turn.endedAt === 0 && <Badge tone="info" text={t('runStatus.running')} />}
      {forgotten && <Badge text={t('forgetting.badge')} />}
      {corrected && <Badge tone="bad" text={t('turn.corrected')} />}
      {reasons.length > 0 && <Badge tone="warn" text={t('turn.messy', { why: reasons.join(t('comma')) })} />}
      {turn.endReason === 'error' && <Badge text={t('runStatus.failed')} />}
      {turn.continuation && <Badge text={t('turn.continuation')} />}
    </span>
  )
}

function Counters({ turn }: { turn: TurnSummary }): ReactNode {
  const counts = [
    ['step', turn.steps],
    ['toolCall', turn.toolCallCount],
    ['toolError', turn.toolErrors],
    ['retry', turn.retries],
    ['compaction', turn.compactions],
  ] as const
  return (
    <Hint>
      {joined(
        formatTime(turn.startedAt),
        ...counts.map(([noun, count]) => count > 0 && counted(t, noun, count)),
        tokenCount(turn.usage) > 0 && tokenSplit(turn.usage),
      )}
    </Hint>
  )
}

/** What the checks told the agent in one turn, and what they saw broken without a word. */
function Checked({ row: { reminders, breaches } }: { row: Row }): ReactNode {
  const remarks = [
    ...reminders.map((each) => ({ ...each, kind: each.heeded ? 'heeded' : 'overridden' }) as const),
    ...breaches.map((each) => ({ ...each, kind: each.judged ? 'judged' : 'watched', count: 1 }) as const),
  ]
  return remarks.map(({ id, text, kind, count }) => (
    <p key={id + kind} className="tc-remark" data-tone={kind === 'heeded' ? 'good' : 'warn'}>
      {t(`reminder.${kind}`, { text: text || t('reminder.gone') })}
      {count > 1 && ` ×${count}`}
    </p>
  ))
}

/** What is the same for every turn of the tab. */
export interface TabProps {
  sessionId: string
  halted: boolean
  putInComposer: (text: string) => void
}

interface TurnProps extends TabProps {
  row: Row
  selected: boolean
  /** Absent when the turn cannot join a batch. */
  onToggle: (() => void) | undefined
  analysis: Analysis | undefined
  hasNewestReport: boolean
}

export function Turn({ sessionId, row, analysis, putInComposer, ...props }: TurnProps): ReactNode {
  const { failure, run } = analysis ?? {}
  const pending = Boolean(analysis?.pending)
  const mark = useAction('mark')
  const [asking, setAsking] = useState(false)
  // A newer report must not collapse the one that the user is reading.
  const [shown, setShown] = useState(false)
  if ((props.hasNewestReport || run) && !shown) setShown(true)

  const { turn, report, corrected, usable } = row
  // An analysis that failed is old news once another action succeeds, or the turn gets a report after all.
  useEffect(() => onSuccess(() => dropFailure(sessionId, turn.turn)), [sessionId, turn.turn])
  useOnChange(String(report?.time), () => dropFailure(sessionId, turn.turn))
  const title = t('turn', { n: turn.turn })
  const marked = (row.journal?.marked ?? null) !== null
  const voices = voicesOf(row)
  const say = (word: boolean | null, note?: string): Promise<unknown> =>
    mark.run({ sessionId, turn: turn.turn, corrected: word, note }, () => setAsking(false))
  return (
    <article className="tc-box tc-stack tc-tight" aria-label={title}>
      <div className="tc-row">
        <input
          type="checkbox"
          aria-label={t('turn.select', { n: turn.turn })}
          checked={props.selected}
          disabled={!props.onToggle}
          onChange={() => props.onToggle?.()}
        />
        <h4>{title}</h4>
        <Signals row={row} />
        {usable && (
          <Button
            kind="quiet"
            busy={mark.pending && !asking}
            onClick={() => (marked ? say(null) : corrected ? say(false) : setAsking(!asking))}
          >
            {t(marked ? 'mark.undo' : corrected ? 'mark.no' : 'mark.yes')}
          </Button>
        )}
        {usable && !turn.continuation && (
          <Button busy={pending} onClick={() => analyseOne(sessionId, turn.turn, Boolean(report))}>
            {t(pending ? 'turn.analyzing' : report ? 'turn.analyzeAgain' : 'turn.analyze')}
          </Button>
        )}
      </div>
      <p className="tc-text tc-prompt">{turn.prompt}</p>
      <Counters turn={turn} />
      <Checked row={row} />
      {voices.length > 0 && (
        <p className="tc-remark" data-tone={corrected ? 'bad' : 'plain'}>
          {voices.join(t('space'))}
        </p>
      )}
      <Facts
        facts={[
          [t('marking.reason'), row.reasons.filter((reason) => reason !== report?.followUp).join('\n')],
          [t('turn.note'), turn.enrichment],
        ]}
      />
      <Hint>{row.noReport && !report && !pending && describeNoReport(t, row.noReport)}</Hint>
      {asking && (
        <LineForm
          draftKey={`${sessionId}/${turn.turn}`}
          label={t('mark.why')}
          submit={t('mark.submit')}
          busy={mark.pending}
          onSubmit={(note) => say(true, note)}
          onCancel={() => setAsking(false)}
        />
      )}
      <Failed failure={mark.failure ?? failure} />
      {row.queued && (props.halted ? <Hint>{t('turn.queued')}</Hint> : <Waiting>{t('turn.queued')}</Waiting>)}
      {report && (
        <Disclosure
          startOpen={shown}
          summary={joined(t('report'), counted(t, 'problem', report.problems.length), costOfRun(run))}
        >
          <ReportView report={report}>
            <Button onClick={() => putInComposer(report.improvedPrompt)}>{t('report.use')}</Button>
          </ReportView>
        </Disclosure>
      )}
    </article>
  )
}
