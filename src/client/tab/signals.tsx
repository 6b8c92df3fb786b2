import type { ReactNode } from 'react'
import { tokenCount } from '../../core/base/totals.ts'
import { messyReasons } from '../../core/timeline/digest.ts'
import type { TurnSummary } from '../../core/timeline/digest.ts'
import { Badge } from '../ui/badge.tsx'
import { counted, formatTime, joined, tokenSplit } from '../words/phrases.ts'
import { useT } from '../words/use-t.ts'
import type { Row } from './rows.ts'

export function Signals({ row: { turn, corrected, forgotten } }: { row: Row }): ReactNode {
  const t = useT()
  const reasons = messyReasons(turn).map((reason) => t(`messy.${reason}`))
  return (
    <span className="tc-row tc-grow">
      {turn.endedAt === 0 && <Badge tone="info">{t('runStatus.running')}</Badge>}
      {forgotten && <Badge>{t('forgetting.badge')}</Badge>}
      {corrected && <Badge tone="bad">{t('turn.corrected')}</Badge>}
      {reasons.length > 0 && <Badge tone="warn">{t('turn.messy', { why: reasons.join(t('comma')) })}</Badge>}
      {turn.endReason === 'error' && <Badge>{t('runStatus.failed')}</Badge>}
      {turn.continuation && <Badge>{t('turn.continuation')}</Badge>}
    </span>
  )
}

export function Counters({ turn }: { turn: TurnSummary }): ReactNode {
  const t = useT()
  const counts = [
    ['step', turn.steps],
    ['toolCall', turn.toolCallCount],
    ['toolError', turn.toolErrors],
    ['retry', turn.retries],
    ['compaction', turn.compactions],
  ] as const
  return (
    <p className="tc-hint">
      {joined(
        formatTime(t, turn.startedAt),
        ...counts.map(([noun, count]) => count > 0 && counted(t, noun, count)),
        tokenCount(turn.usage) > 0 && tokenSplit(t, turn.usage),
      )}
    </p>
  )
}
