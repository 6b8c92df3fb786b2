import type { Tacit } from '../context/tacit.ts'
import { recurrenceOf } from '../records/journal/held-turns.ts'
import type { Recurrence } from '../records/journal/held-turns.ts'
import { readProfile } from '../records/profile/profile.ts'
import { partFor } from '../records/profile/schema.ts'
import type {
  Directive,
  EvidenceRef,
  FieldFor,
  HoldBackTest,
  Retirement,
  Trial,
} from '../records/profile/schema.ts'
import { scopeOf, withExceptionsIn } from '../records/profile/status.ts'
import { tellingsOf } from '../records/tellings.ts'
import type { Telling } from '../records/tellings.ts'
import { findRun } from '../usage/runs.ts'
import { summariseCheck } from '../checks/counts.ts'
import type { CheckSummary } from '../checks/counts.ts'

/** Where a directive came from, how it fared and what it cost. It holds no text but the directive's own. */
export interface Receipt extends Pick<Directive, FieldFor<'receipt' | 'tag'>> {
  scope: string
  trial: Trial | null
  retiredReason: string
  retirement: Retirement | null
  /** When and where the user said it, newest first. `why` has their words. */
  tellings: Pick<Telling, 'sessionId' | 'turn' | 'saidAt'>[]
  triggers: Record<string, number>
  evidence: { turns: number; conversations: number; items: EvidenceRef[] }
  cost: { runId: string; calls: number; usd: number | null }
  notWorking: boolean
  recurrence: Recurrence
  test: HoldBackTest | null
  check: CheckSummary | null
}

export function receiptOf(tacit: Tacit, directive: Directive): Receipt {
  const { id, evidence } = directive
  const tellings = tellingsOf(tacit, 'directive', id)
  const runId = directive.distillationRunId || (directive.origin === 'said' && tellings.at(-1)?.runId) || ''
  const calls =
    (runId ? findRun(tacit, runId)?.attempts : undefined)?.filter(
      ({ op }) => op === 'directive-distillation' || op.startsWith('listening'),
    ) ?? []
  const prices = calls.flatMap(({ priced }) => priced?.usd ?? [])
  const triggers = Map.groupBy(evidence, ({ trigger }) => trigger)
  return {
    ...partFor('receipt', directive),
    ...partFor('tag', withExceptionsIn(readProfile(tacit).directives)(directive)),
    scope: scopeOf(directive),
    trial: directive.trial ?? null,
    retiredReason: directive.retiredReason ?? '',
    retirement: directive.retirement ?? null,
    tellings: tellings.map(({ sessionId, turn, saidAt }) => ({ sessionId, turn, saidAt })),
    triggers: Object.fromEntries([...triggers].map(([trigger, refs]) => [trigger, refs.length])),
    evidence: {
      turns: evidence.length,
      conversations: new Set(evidence.map(({ sessionId }) => sessionId)).size,
      items: evidence,
    },
    cost: {
      runId,
      calls: calls.length,
      usd: prices.length > 0 ? prices.reduce((sum, usd) => sum + usd) : null,
    },
    notWorking: directive.notWorking ?? false,
    recurrence: recurrenceOf(tacit, directive),
    test: directive.test ?? null,
    check: summariseCheck(tacit, directive),
  }
}
