import { shortSessionId } from '../../core/agents/dsh/short-id.ts'
import type { Success } from '../../core/operations/table.ts'
import {
  checkFacts,
  describeBacktest,
  describePastMatch,
  describeTry,
} from '../../core/operations/views/check.ts'
import { sentences } from '../../core/operations/views/parts.ts'
import type { T } from '../i18n/words.ts'
import type { Block } from '../render/blocks.ts'
import type { Screen } from '../render/screen.ts'
import { styled } from '../render/style.ts'
import { formatTime } from '../render/time.ts'

export function savedBlocks(t: T, { changeId, check, testStopped }: Success<'check-set'>): Block[] {
  if (!changeId) return []
  return [
    {
      text: sentences(t, t(check ? 'check.saved' : 'check.cleared'), t('check.undo', { id: changeId })),
      style: 'green',
    },
    { text: testStopped ? t('check.testStopped') : undefined, style: 'yellow' },
  ]
}

export function checkBlocks(t: T, { text, check }: Success<'directive-check'>): Block[] {
  return [{ text, style: 'bold' }, { fields: check ? checkFacts(t, check) : [] }]
}

export const triedBlock = (t: T, { match }: Success<'check-try'>): Block => styled(describeTry(t, match))

export function backtestLines(screen: Screen, { backtest }: Success<'check-backtest'>): string[] {
  const { t } = screen
  const table = screen.table({
    columns: [
      { title: t('column.time'), shed: 2 },
      { title: t('column.conversation'), shed: 1 },
      { title: t('column.turn'), right: true, shed: 1 },
      { title: t('backtest.match'), min: 18 },
      { title: t('backtest.then'), min: 13 },
    ],
    rows: backtest.matches.map((match) => {
      const { what, outcome } = describePastMatch(t, match)
      return [formatTime(match.time), shortSessionId(match.sessionId), match.turn, what, styled(outcome)]
    }),
  })
  return [...(backtest.matches.length > 0 ? table : []), ...screen.text(describeBacktest(t, backtest))]
}
