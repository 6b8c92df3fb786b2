import type { Route } from '../../base/route.ts'
import type { Tacit } from '../../context/tacit.ts'
import { editDirectives } from '../../directives/settle.ts'
import type { Editing } from '../../directives/recorder.ts'
import { teach } from '../../directives/teach.ts'
import type { Taught } from '../../directives/teaching/match.ts'
import { callModel } from '../../model/call.ts'
import { passGate } from '../../model/gate.ts'
import type { Transaction } from '../../store/transaction.ts'
import { OpenRun } from '../../usage/open-run.ts'
import { queueProposals } from '../proposals/wanted.ts'
import { LISTEN } from './prompt.ts'
import { requestFor } from './request.ts'
import type { Said } from './request.ts'
import { verify } from './verify.ts'
import type { Verified } from './verify.ts'

export interface Listening {
  run: OpenRun
  route: Route | undefined
  automatic: boolean
  /** The messages are old, so all that they teach goes to the inbox. */
  past?: boolean
  /** Runs in the transaction that stores the answer, to record that the batch has been heard. */
  done(tx: Transaction): void
}

/** Applies the teachings in order. One may name earlier ones, which have an id only once they are stored. */
function teachAll(editing: Editing, teachings: readonly Verified[], past: boolean): Taught[] {
  const stored = new Map<string, string | undefined>()
  const idOf = (name: string): string => stored.get(name) ?? name
  return teachings.map(({ key, sameAs, replaces, ...teaching }) => {
    const named = { sameAs: sameAs && idOf(sameAs), replaces: replaces.map(idOf) }
    const taught = teach(editing, { ...teaching, ...named }, past)
    stored.set(key, taught && ('item' in taught ? taught.item : taught.directive))
    return taught
  })
}

/** One call for a batch of messages from one workspace, oldest first. Returns where each teaching went. */
export async function listenTo(
  tacit: Tacit,
  batch: readonly Said[],
  listening: Listening,
): Promise<Taught[]> {
  const { run, route, automatic, past = false } = listening
  const { input, sources } = requestFor(tacit, batch)
  const origin = { sources, automatic }
  const sessions = new Set(batch.map(({ sessionId }) => sessionId))
  const sessionId = sessions.size === 1 && !past ? batch[0]?.sessionId : undefined
  const { answer } = await callModel(tacit, LISTEN, { run, input, origin, route, sessionId })
  const teachings = verify(answer.teachings, input, batch, run.id)
  run.results['messages'] = (run.results['messages'] ?? 0) + batch.length
  run.results['teachings'] = (run.results['teachings'] ?? 0) + teachings.length

  const placed = await tacit.store.write((tx) => {
    passGate(tacit, origin)
    listening.done(tx)
    if (teachings.length === 0) return []
    return editDirectives(tacit, tx, (_profile, editing) => teachAll(editing, teachings, past))
  })
  const cwd = batch[0]?.cwd ?? ''
  if (placed.length > 0 && !past) await tacit.store.write((tx) => queueProposals(tacit, tx, cwd, route))
  return placed
}
