import { hash } from 'node:crypto'
import type { Route } from '../../base/route.ts'
import type { Tacit } from '../../context/tacit.ts'
import { isForgotten } from '../../records/forgotten.ts'
import { addMessage, isListening, noteGoingOn, noteOpening } from '../../records/messages.ts'
import type { Message } from '../../records/messages.ts'
import { noteProviders } from '../../records/providers.ts'
import { isExcluded, settingsOf } from '../../records/settings/settings.ts'
import { sourceOf } from '../../records/tellings.ts'
import type { Transaction } from '../../store/transaction.ts'
import { branchAt } from '../../store/workspaces.ts'
import type { Conversation } from '../../timeline/digest.ts'
import { classify } from '../../timeline/signals/classify.ts'
import { pointsAtAnswer, statesStandingRule } from '../../timeline/signals/standing-rule.ts'
import { typedWords } from '../../timeline/signals/typed-words.ts'
import { queueProposals } from '../proposals/wanted.ts'

/** A message with no cue waits for others to share its call. With the time to start the call, that is under a minute. */
const BATCH_WAIT_MS = 55_000

export interface Sent {
  turn: number
  text: string
  /** A `prompt` opens `turn`. A `mid-turn` message, and a `note` on a mark or a thumbs-down, are about `turn` itself. */
  kind: 'prompt' | 'mid-turn' | 'note'
  /** Where the agent sent it, and so the only place where Tacit may. Absent if its step was stopped before that. */
  route?: Route | undefined
  log?: Pick<Message, 'logPath' | 'logTurn'> | undefined
}

const isHeard = (tacit: Tacit, { subagent, cwd }: Conversation): boolean =>
  isListening(tacit) && !subagent && !isExcluded(settingsOf(tacit), cwd)

/** Keeps a message that a person sent, until it has been listened to. */
export function keepMessage(tacit: Tacit, tx: Transaction, conversation: Conversation, sent: Sent): void {
  const { turn, text, kind, route, log = { logPath: '', logTurn: '' } } = sent
  const place = { sessionId: conversation.id, turn, cwd: conversation.cwd, saidAt: tacit.now() }
  if (!isHeard(tacit, conversation) || isForgotten(tacit, sourceOf(place))) return
  const opens = turn === 1 && kind === 'prompt'
  if (!opens) noteGoingOn(tx, place.sessionId, place.saidAt + BATCH_WAIT_MS)

  const reading = classify(text)
  const words = reading.continuation ? '' : typedWords(text)
  const correction = kind === 'note' || (reading.correction && !opens)
  const cued = correction || statesStandingRule(text)
  if (words === '' || (settingsOf(tacit).listen === 'cued' && !cued)) return
  const isScript =
    opens && conversation.oneShot && noteOpening(tacit, tx, place, hash('sha256', words, 'base64url'))
  addMessage(tx, {
    ...place,
    ...log,
    agent: conversation.agent,
    provider: route?.provider ?? '',
    model: route?.model ?? '',
    text: words,
    branch: branchAt(place.cwd),
    lastAnswer: !opens && pointsAtAnswer(text) ? '' : null,
    repliesTo: kind === 'prompt' ? turn - 1 : turn,
    correction: correction ? 1 : 0,
    cued: cued ? 1 : 0,
    dueAt: isScript ? null : place.saidAt + (cued ? 0 : BATCH_WAIT_MS),
  })
}

export async function hear(tacit: Tacit, conversation: Conversation, sent: Sent): Promise<void> {
  // Checked before the write too, so that a store is not created for nothing.
  if (!isHeard(tacit, conversation)) return
  await tacit.store.write((tx) => {
    keepMessage(tacit, tx, conversation, sent)
    if (!sent.route) return
    noteProviders(tacit, tx, conversation.cwd, [sent.route])
    // A rule that was typed or imported has had no route until now.
    queueProposals(tacit, tx, conversation.cwd, sent.route)
  })
}
