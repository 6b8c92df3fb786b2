import { setTimeout as sleep } from 'node:timers/promises'
import { DAY_MS } from '../../base/calendar.ts'
import { Failure, asFailure } from '../../base/failure.ts'
import { zeroTotals } from '../../base/totals.ts'
import type { Totals } from '../../base/totals.ts'
import type { Tacit } from '../../context/tacit.ts'
import { workspaceAt } from '../../directives/scopes.ts'
import { endedByExit } from '../../model/call.ts'
import { isClaimed, withClaim } from '../../records/claims.ts'
import { writeFact } from '../../records/facts.ts'
import { forgottenTest } from '../../records/forgotten.ts'
import { recordHeard } from '../../records/heard.ts'
import { allowedMessages, deleteMessages, rescheduleMessage } from '../../records/messages.ts'
import type { Message } from '../../records/messages.ts'
import { readProfile } from '../../records/profile/profile.ts'
import { isExcluded, settingsOf } from '../../records/settings/settings.ts'
import { sourceOf } from '../../records/tellings.ts'
import { shortfall } from '../../usage/limits.ts'
import { OpenRun } from '../../usage/open-run.ts'
import { currentLimits } from '../../usage/room.ts'
import { fitBatch, prepare, promptKeys } from './batch.ts'
import type { Ready } from './batch.ts'
import { listenTo } from './listen.ts'

const CLAIM = 'listening'
const CLAIM_POLL_MS = 100
/** Indexed by the number of tries used. A call that the provider refused uses no try. */
const RETRY_AFTER_MS = [30_000, 30_000, 300_000]

export interface Listened {
  messages: number
  teachings: number
  totals: Totals
  failure: Failure | undefined
}

const nothing = (): Listened => ({ messages: 0, teachings: 0, totals: zeroTotals(), failure: undefined })

/** Deletes the messages whose workspace was excluded, or whose turn was forgotten, while they waited. */
async function sendable(tacit: Tacit): Promise<(Message & { dueAt: number })[]> {
  const [settings, forgotten] = [settingsOf(tacit), forgottenTest(tacit)]
  const all = allowedMessages(tacit)
  const barred = all.filter((message) => isExcluded(settings, message.cwd) || forgotten(sourceOf(message)))
  if (barred.length > 0) await tacit.store.write((tx) => deleteMessages(tx, barred))
  return all.filter((message) => !barred.includes(message))
}

/** The oldest waiting messages in the workspace of `due` that share a route. Those with no known route are rescheduled. */
async function batchAround(
  tacit: Tacit,
  due: Message,
  waiting: readonly Message[],
  tried: Set<number>,
): Promise<Ready[]> {
  const profile = readProfile(tacit)
  const workspace = workspaceAt(profile, due.cwd)
  const near = waiting.filter(({ cwd }) => cwd === due.cwd || workspaceAt(profile, cwd) === workspace)
  const batch: Ready[] = []
  for (const message of fitBatch(near, near[0]?.tries)) {
    const ready = await prepare(tacit, message)
    const { provider, model } = ready.message
    const first = batch[0]?.message ?? ready.message
    if (provider && provider === first.provider && model === first.model) batch.push(ready)
    if (provider) continue
    tried.add(message.id)
    const tries = message.tries + 1
    const dueAt = tacit.now() + (RETRY_AFTER_MS[tries] ?? 0)
    await tacit.store.write((tx) => rescheduleMessage(tx, message.id, tries, dueAt, 'no-session'))
  }
  return batch
}

async function listenToBatch(tacit: Tacit, batch: readonly Ready[]): Promise<Listened> {
  const messages = batch.map(({ message }) => message)
  const [first] = messages
  if (!first) return nothing()
  const putBack = (used: number, failure: string, wait?: number, needed?: number): Promise<void> =>
    tacit.store.write((tx) => {
      for (const { id, tries } of messages)
        rescheduleMessage(
          tx,
          id,
          tries + used,
          tacit.now() + (wait ?? RETRY_AFTER_MS[tries + used] ?? 0),
          failure,
          needed,
        )
    })
  // The try is counted first, so that a process that keeps dying during the call cannot be billed without limit.
  await putBack(1, 'timeout')
  const isOne = messages.every(({ sessionId }) => sessionId === first.sessionId)
  const run = new OpenRun(tacit, {
    type: 'listening',
    trigger: 'auto',
    cwd: first.cwd,
    ...(isOne && { sessionId: first.sessionId }),
  })
  const outcome = await listenTo(
    tacit,
    batch.map(({ said }) => said),
    {
      run,
      route: { provider: first.provider, model: first.model },
      automatic: true,
      done(tx) {
        deleteMessages(tx, messages)
        recordHeard(tx, promptKeys(messages))
        writeFact(tx, 'cutShort', '')
      },
    },
  ).catch(asFailure)
  await run.close()
  if (!(outcome instanceof Failure))
    return { ...nothing(), messages: messages.length, teachings: outcome.length, totals: run.totals }

  const isBarred = ['excluded-workspace', 'forgotten', 'paused'].includes(outcome.code)
  const soon = isBarred || tacit.signal.aborted || outcome.code === 'budget-exceeded'
  const { needed }: { needed?: number } = outcome.fields
  await putBack(Number(run.spent && !isBarred), outcome.code, soon ? 0 : undefined, needed)
  const exiting = endedByExit(tacit, outcome)
  if (exiting && run.spent) await tacit.store.write((tx) => writeFact(tx, 'cutShort', 'yes'))
  if (!isBarred && !exiting) tacit.store.report(outcome)
  return { ...nothing(), totals: run.totals, failure: isBarred ? undefined : outcome }
}

function hasWaited(tacit: Tacit, { dueAt, neededUsd }: Message & { dueAt: number }): boolean {
  if (neededUsd !== null) return !shortfall(currentLimits(tacit), neededUsd)
  // No wait is as long as a day, so such a time was set by a clock that was ahead.
  return dueAt <= tacit.now() || dueAt > tacit.now() + DAY_MS
}

/**
 * Listens to the next batch that is due, or to any with `evenIfWaiting`. Undefined when there is none. One
 * process listens at a time, so that teachings take effect in the order in which they were said.
 */
export async function listenToNext(
  tacit: Tacit,
  tried: Set<number>,
  evenIfWaiting: boolean,
): Promise<Listened | undefined> {
  const isDue = (message: Message & { dueAt: number }): boolean =>
    !tried.has(message.id) && (evenIfWaiting || hasWaited(tacit, message))
  const work = async (): Promise<Listened> => {
    const waiting = (await sendable(tacit)).filter(({ id }) => !tried.has(id))
    const due = waiting.find(isDue)
    const batch = due ? await batchAround(tacit, due, waiting, tried) : []
    for (const { message } of batch) tried.add(message.id)
    return listenToBatch(tacit, batch)
  }
  const giveUpAt = performance.now() + 2 * settingsOf(tacit).callTimeoutSeconds * 1000
  while (allowedMessages(tacit).some(isDue) && !tacit.signal.aborted && performance.now() < giveUpAt) {
    const listened = isClaimed(tacit, CLAIM)
      ? undefined
      : await withClaim<Listened | undefined>(tacit, CLAIM, work, () => undefined)
    if (listened) return listened
    await sleep(CLAIM_POLL_MS)
  }
  return undefined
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
