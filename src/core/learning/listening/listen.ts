import { asFailure, causeOf } from '../../base/failure.ts'
import type { Route } from '../../base/route.ts'
import type { Tacit } from '../../context/tacit.ts'
import { editDirectives } from '../../directives/settle.ts'
import type { Editing } from '../../directives/recorder.ts'
import { workspaceAt } from '../../directives/scopes.ts'
import { bounded, teach } from '../../directives/teach.ts'
import type { Taught } from '../../directives/teaching/match.ts'
import { callModel, passGate } from '../../model/call.ts'
import { addItem } from '../../records/inbox.ts'
import { readProfile } from '../../records/profile/profile.ts'
import { addTelling, sourceOf } from '../../records/tellings.ts'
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
  /** Runs in the transaction that stores the answer, to record that this part of the batch has been heard. */
  done(tx: Transaction, part: readonly Said[]): void
}

/** Applies the teachings in order. One may name earlier ones, which have an id only once they are stored. */
function teachAll(editing: Editing, teachings: readonly Verified[], past: boolean): Taught[] {
  const stored = new Map<string, string | undefined>()
  const idOf = (name: string): string => stored.get(name) ?? name
  return bounded(editing, teachings).map(({ key, sameAs, replaces, ...teaching }) => {
    const named = { sameAs: sameAs && idOf(sameAs), replaces: replaces.map(idOf) }
    const taught = teach(editing, { ...teaching, ...named }, past)
    stored.set(key, taught && ('item' in taught ? taught.item : taught.directive))
    return taught
  })
}

async function askAbout(tacit: Tacit, batch: readonly Said[], listening: Listening): Promise<Taught[]> {
  const { run, route, automatic, past = false } = listening
  // The user has agreed to the provider of old messages, whatever their workspace has used.
  const { input, sources } = requestFor(tacit, batch, past ? undefined : route?.provider)
  const origin = { sources, automatic }
  const sessions = new Set(batch.map(({ sessionId }) => sessionId))
  const sessionId = sessions.size === 1 && !past ? batch[0]?.sessionId : undefined
  const { answer } = await callModel(tacit, LISTEN, { run, input, origin, route, sessionId })
  const teachings = verify(answer.teachings, input, batch, run.id)
  run.results['messages'] = (run.results['messages'] ?? 0) + batch.length
  run.results['teachings'] = (run.results['teachings'] ?? 0) + teachings.length

  const placed = await tacit.store.write((tx) => {
    passGate(tacit, origin)
    listening.done(tx, batch)
    if (teachings.length === 0) return []
    return editDirectives(tacit, tx, (_profile, editing) => teachAll(editing, teachings, past))
  })
  const cwd = batch[0]?.cwd ?? ''
  if (placed.length > 0 && !past) await tacit.store.write((tx) => queueProposals(tacit, tx, cwd, route))
  return placed
}

/** The provider would refuse the message every time, so it goes to the inbox. */
function giveUpOn(tacit: Tacit, message: Said, listening: Listening): Promise<void> {
  const { run, automatic, past } = listening
  return tacit.store.write((tx) => {
    passGate(tacit, { sources: [sourceOf(message)], automatic })
    listening.done(tx, [message])
    const scope = workspaceAt(readProfile(tacit), message.cwd)
    const { id } = addItem(tacit, tx, { reason: 'refused', text: '', scope, replaces: [], past })
    addTelling(tx, { ...message, quote: message.text, text: '', runId: run.id, directive: null, item: id })
  })
}

/**
 * One call for a batch of messages from one workspace, oldest first. Returns where each teaching went.
 * A batch that is refused for its content, which costs nothing, is halved until the message is found.
 */
export async function listenTo(
  tacit: Tacit,
  batch: readonly Said[],
  listening: Listening,
): Promise<Taught[]> {
  try {
    return await askAbout(tacit, batch, listening)
  } catch (error) {
    if (causeOf(asFailure(error)).reason !== 'content-refused') throw error
  }
  const [first, second] = batch
  if (first && !second) return giveUpOn(tacit, first, listening).then(() => [])
  const half = Math.ceil(batch.length / 2)
  return [
    ...(await listenTo(tacit, batch.slice(0, half), listening)),
    ...(await listenTo(tacit, batch.slice(half), listening)),
  ]
}
