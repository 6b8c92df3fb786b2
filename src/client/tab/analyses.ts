import type { Totals } from '../../core/base/totals.ts'
import type { Explained } from '../../core/operations/views/sentences.ts'
import { change } from '../api/change.ts'
import { perConversation } from '../per-conversation.ts'

/** The analyses that the user asked for in one conversation. */
export interface Analyses {
  pending: number[]
  failures: Record<number, Explained | undefined>
  /** What each turn that was analysed by itself cost. */
  runs: Record<number, Totals | null | undefined>
  batch?: { done: number; total: number; run: Totals | null }
}

export const NO_ANALYSES: Analyses = { pending: [], failures: {}, runs: {} }
export const analyses = perConversation<Analyses>()

function update(sessionId: string, edit: (next: Analyses) => void): void {
  const next = structuredClone(analyses.get(sessionId) ?? NO_ANALYSES)
  edit(next)
  analyses.set(sessionId, next)
}

function begin(sessionId: string, turns: number[]): void {
  update(sessionId, (next) => {
    next.pending.push(...turns)
    next.batch = undefined
    for (const turn of turns) next.failures[turn] = next.runs[turn] = undefined
  })
}

/** `force` replaces the turn's report. */
export async function analyseOne(sessionId: string, turn: number, force: boolean): Promise<void> {
  begin(sessionId, [turn])
  const reply = await change('analyze', { sessionId, turn, force })
  update(sessionId, (next) => {
    next.pending = next.pending.filter((each) => each !== turn)
    if (reply.ok) next.runs[turn] = reply.run
    else next.failures[turn] = reply
  })
}

export async function analyseMany(sessionId: string, turns: number[]): Promise<void> {
  begin(sessionId, turns)
  const reply = await change('analyze-batch', { sessionId, turns })
  update(sessionId, (next) => {
    next.pending = next.pending.filter((each) => !turns.includes(each))
    for (const turn of turns) {
      const outcome = reply.ok ? reply.results.find((result) => result.turn === turn) : reply
      if (outcome && !outcome.ok) next.failures[turn] = outcome
    }
    if (reply.ok)
      next.batch = { done: reply.results.filter(({ ok }) => ok).length, total: turns.length, run: reply.run }
  })
}
