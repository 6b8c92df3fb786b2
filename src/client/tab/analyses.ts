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
  /** How many batches this page is waiting for. */
  batches: number
}

export const NO_ANALYSES: Analyses = { pending: [], failures: {}, runs: {}, batches: 0 }
export const analyses = perConversation<Analyses>()

function update(sessionId: string, edit: (next: Analyses) => void): void {
  const next = structuredClone(analyses.get(sessionId) ?? NO_ANALYSES)
  edit(next)
  analyses.set(sessionId, next)
}

function begin(sessionId: string, turns: number[]): void {
  update(sessionId, (next) => {
    next.pending.push(...turns)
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
  update(sessionId, (next) => {
    next.batches++
  })
  const reply = await change('analyze-batch', { sessionId, turns })
  update(sessionId, (next) => {
    next.pending = next.pending.filter((each) => !turns.includes(each))
    next.batches--
    // The turns that the batch never reached have no failure of their own. Its notice says why it stopped.
    const outcomes = reply.ok
      ? reply.results.slice(0, reply.bulk.done)
      : turns.map((turn) => ({ ...reply, turn }))
    for (const outcome of outcomes) if (!outcome.ok) next.failures[outcome.turn] = outcome
  })
}
