import { setTimeout as sleep } from 'node:timers/promises'
import { turnKey, wordsKey } from '../../agents/messages.ts'
import { hookAgentOf } from '../../agents/names.ts'
import { Failure } from '../../base/failure.ts'
import type { Code } from '../../base/failure.ts'
import type { Tacit } from '../../context/tacit.ts'
import { workspaceAt } from '../../directives/scopes.ts'
import { CLAIM_POLL_MS } from '../../queue/scheduler.ts'
import type { Queue } from '../../queue/scheduler.ts'
import { isClaimed } from '../../records/claims.ts'
import { forgottenTest } from '../../records/forgotten.ts'
import { allowedMessages, deleteMessages, recordHeard } from '../../records/messages.ts'
import type { Message, WaitingMessage } from '../../records/messages.ts'
import { readProfile } from '../../records/profile/profile.ts'
import { isExcluded, settingsOf } from '../../records/settings/settings.ts'
import { sourceOf } from '../../records/tellings.ts'
import type { Transaction } from '../../store/transaction.ts'
import { OpenRun } from '../../usage/open-run.ts'
import { listenTo } from './listen.ts'
import { prepare } from './prepare.ts'
import type { Ready } from './prepare.ts'

/** After a failure the batch is smaller, so that a message that the model fails on does not block the others. */
const MESSAGES_BY_TRIES = [20, 5, 1]
const MAX_BATCH_CHARS = 16_000

/** The first of `messages` that fit in one call; at least one. */
export function fitBatch<Each extends { text: string }>(messages: readonly Each[], most: number): Each[] {
  let chars = 0
  return messages
    .slice(0, most)
    .filter(({ text }, at) => (chars += text.length) <= MAX_BATCH_CHARS || at === 0)
}

/** The keys of the turns that these messages opened, so that `tacit listen` does not read them again. */
export function promptKeys(messages: readonly Message[]): string[] {
  return messages.flatMap(({ agent, sessionId, turn, repliesTo, text }) => {
    if (hookAgentOf(agent)) return wordsKey(agent, sessionId, text)
    return repliesTo < turn ? turnKey(agent, sessionId, turn) : []
  })
}

function done(tx: Transaction, heard: readonly Message[]): void {
  deleteMessages(tx, heard)
  recordHeard(tx, promptKeys(heard))
}

/** One process listens at a time, so that teachings take effect in the order in which they were said. */
const CLAIM = 'listening'
/** The user has barred the text since it was stored. */
const BARRED: Code[] = ['excluded-workspace', 'forgotten', 'paused']

/** Deletes the messages whose workspace was excluded, or whose turn was forgotten. Returns whether there were any. */
async function deleteBarred(tacit: Tacit, waiting: readonly Message[]): Promise<boolean> {
  const [settings, forgotten] = [settingsOf(tacit), forgottenTest(tacit)]
  const barred = waiting.filter(
    (message) => isExcluded(settings, message.cwd) || forgotten(sourceOf(message)),
  )
  if (barred.length > 0) await tacit.store.write((tx) => deleteMessages(tx, barred))
  return barred.length > 0
}

/** The oldest waiting messages in the workspace of `due` that share a route. */
async function batchAround(tacit: Tacit, due: Message, waiting: readonly WaitingMessage[]): Promise<Ready[]> {
  const profile = readProfile(tacit)
  const workspace = workspaceAt(profile, due.cwd)
  const near = waiting.filter(({ cwd }) => cwd === due.cwd || workspaceAt(profile, cwd) === workspace)
  const batch: Ready[] = []
  for (const message of fitBatch(near, MESSAGES_BY_TRIES[near[0]?.tries ?? 0] ?? 1)) {
    const ready = await prepare(tacit, message)
    const { provider, model } = batch[0] ?? ready
    if (ready.provider === provider && ready.model === model) batch.push(ready)
  }
  return batch
}

/** The messages that wait for listening. It adds those that it listens to, and their teachings, to `counts`. */
export function messageQueue(tacit: Tacit, counts = { listened: 0, taught: 0 }): Queue<WaitingMessage> {
  return {
    allowed: () => allowedMessages(tacit),
    claimOf: () => CLAIM,
    inOrder: true,
    table: 'messages',
    // A provider's refusal uses no try, so that a missing key sends no message to the inbox.
    usesTry: ({ code, spent }) => code === 'no-session' || (spent && !BARRED.includes(code)),
    expected: [...BARRED, 'no-session'],
    async taskFor(due, waiting) {
      if (await deleteBarred(tacit, waiting)) return undefined
      const items = await batchAround(tacit, due, waiting)
      const [{ provider, model, cwd, sessionId } = due] = items
      const oneSession = items.every((message) => message.sessionId === sessionId)
      return {
        items,
        open: () =>
          new OpenRun(tacit, { type: 'listening', trigger: 'auto', cwd, ...(oneSession && { sessionId }) }),
        async work(run) {
          // The default route may be another provider than the conversation's.
          if (!provider) throw new Failure('no-session')
          await listenTo(tacit, items, { run, route: { provider, model }, past: false, done })
          counts.listened += items.length
          counts.taught += run.results['teachings'] ?? 0
        },
      }
    },
  }
}

/** Waits up to `ms` while a message with a cue is being listened to, or is about to be. */
export async function waitForCued(tacit: Tacit, ms: number, signal: AbortSignal): Promise<void> {
  const until = performance.now() + ms
  const isUnderWay = (): boolean =>
    allowedMessages(tacit).some(
      ({ cued, dueAt, neededUsd }) =>
        cued && neededUsd === null && (dueAt <= tacit.now() || isClaimed(tacit, CLAIM)),
    )
  while (performance.now() < until && !signal.aborted && isUnderWay()) await sleep(CLAIM_POLL_MS)
}
