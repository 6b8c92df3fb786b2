import { asFailure, causeOf } from '../../base/failure.ts'
import type { Route } from '../../base/route.ts'
import type { Tacit } from '../../context/tacit.ts'
import { editDirectives } from '../../directives/settle.ts'
import type { Editing } from '../../directives/recorder.ts'
import { workspaceAt } from '../../directives/scopes.ts'
import { bounded, teach } from '../../directives/teach.ts'
import type { Taught } from '../../directives/teaching/match.ts'
import { callModel, writeGated } from '../../model/call.ts'
import { addItem } from '../../records/inbox.ts'
import { readProfile } from '../../records/profile/profile.ts'
import { addTelling, sourceOf } from '../../records/tellings.ts'
import type { Transaction } from '../../store/transaction.ts'
import type { OpenRun } from '../../usage/open-run.ts'
import { queueProposals } from '../proposals/wanted.ts'
import { LISTEN } from './prompt.ts'
import { requestFor } from './request.ts'
import type { Said } from './request.ts'
import { verify } from './verify.ts'
import type { Verified } from './verify.ts'

export interface Listening<Each> {
  run: OpenRun
  route: Route | undefined
  /** The user asked for these old messages to be read. All that they teach goes to the inbox. */
  past: boolean
  /** Runs in the transaction that stores the answer, to record that this part of the batch has been heard. */
  done(tx: Transaction, part: Each[]): void
}

/** Applies the teachings in order. One may name earlier ones, which have an id only once they are stored. */
function teachAll(editing: Editing, teachings: Verified[], past: boolean): void {
  const stored = new Map<string, Taught>()
  const idOf = (name: string): string => stored.get(name) ?? name
  for (const { key, sameAs, replaces, ...teaching } of bounded(editing, teachings)) {
    const named = { sameAs: sameAs && idOf(sameAs), replaces: replaces.map(idOf) }
    stored.set(key, teach(editing, { ...teaching, ...named }, past))
  }
}

async function askAbout<T extends Said>(tacit: Tacit, batch: T[], listening: Listening<T>): Promise<void> {
  const { run, route, past } = listening
  // The user has agreed to the provider of old messages, whatever their workspace has used.
  const { input, sources } = requestFor(tacit, batch, past ? undefined : route?.provider)
  const origin = { sources, automatic: !past }
  const sessions = new Set(batch.map(({ sessionId }) => sessionId))
  const sessionId = sessions.size === 1 && !past ? batch[0]?.sessionId : undefined
  const { answer } = await callModel(tacit, LISTEN, { run, input, origin, route, sessionId })
  const teachings = verify(answer.teachings, input, batch, run.id)
  run.results['messages'] = (run.results['messages'] ?? 0) + batch.length
  run.results['teachings'] = (run.results['teachings'] ?? 0) + teachings.length

  await writeGated(tacit, origin, (tx) => {
    listening.done(tx, batch)
    if (teachings.length === 0) return
    editDirectives(tacit, tx, (editing) => {
      teachAll(editing, teachings, past)
      // In the same commit, so that the queue never looks empty while a new rule lacks its check.
      if (!past) queueProposals(tacit, tx, batch[0]?.cwd ?? '', route, editing.profile)
    })
  })
}

/** The provider would refuse the message every time, so it goes to the inbox. */
function giveUpOn<T extends Said>(tacit: Tacit, message: T, listening: Listening<T>): Promise<void> {
  const { run, past } = listening
  return writeGated(tacit, { sources: [sourceOf(message)], automatic: !past }, (tx) => {
    listening.done(tx, [message])
    const scope = workspaceAt(readProfile(tacit), message.cwd)
    const { id } = addItem(tacit, tx, { reason: 'refused', text: '', scope, replaces: [], past })
    addTelling(tx, { ...message, quote: message.text, text: '', runId: run.id, directive: null, item: id })
  })
}

const SMALLEST_SPLIT = 10

/**
 * One call for a batch of messages from one workspace, oldest first. The run's results count its teachings.
 * A batch that is refused for its content, which costs nothing, is halved until the message is found.
 * So is a large one of past messages whose answer is unusable, since that may only have been cut off.
 */
export async function listenTo<T extends Said>(
  tacit: Tacit,
  batch: T[],
  how: Listening<NoInfer<T>>,
): Promise<void> {
  try {
    return await askAbout(tacit, batch, how)
  } catch (error) {
    const { code, reason } = causeOf(asFailure(error))
    const mayBeCutOff = how.past && code === 'empty-response' && batch.length > SMALLEST_SPLIT
    if (reason !== 'content-refused' && !mayBeCutOff) throw error
  }
  const [first, second] = batch
  if (first && !second) return giveUpOn(tacit, first, how)
  const half = Math.ceil(batch.length / 2)
  for (const part of [batch.slice(0, half), batch.slice(half)]) await listenTo(tacit, part, how)
}
