import { setTimeout as sleep } from 'node:timers/promises'
import { DAY_MS } from '../base/calendar.ts'
import { asFailure } from '../base/failure.ts'
import type { Code, Failure } from '../base/failure.ts'
import { addTotals, zeroTotals } from '../base/totals.ts'
import type { Totals } from '../base/totals.ts'
import type { Progress, Tacit } from '../context/tacit.ts'
import { endedByExit, reaches } from '../model/call.ts'
import { isClaimed, withClaim } from '../records/claims.ts'
import { isBackingOff } from '../records/failing-calls.ts'
import { readFact, writeFact } from '../records/facts.ts'
import { MAX_TRIES, reschedule } from '../records/messages.ts'
import type { QueueTable, Schedule } from '../records/messages.ts'
import { settingsOf } from '../records/settings/settings.ts'
import type { Transaction } from '../store/store.ts'
import { currentLimits, shortfall } from '../usage/limits.ts'
import type { OpenRun } from '../usage/open-run.ts'

export const CLAIM_POLL_MS = 100

/** The back-off, indexed by the number of tries used. */
const RETRY_AFTER_MS = [30_000, 30_000, 300_000]

/** The work is not at fault, so it waits this long instead of backing off. */
const POSTPONED_MS: Partial<Record<Code, number>> = {
  busy: 5000,
  paused: 0,
  'excluded-workspace': 0,
  forgotten: 0,
  'no-llm': 60_000,
  // Sooner if the limit gets room: see `dueTest`.
  'budget-exceeded': 600_000,
  'damaged-settings': 60_000,
}

const STOPS: Code[] = [
  'no-llm',
  'no-api-key',
  'no-credit',
  'rate-limited',
  'budget-exceeded',
  'damaged-settings',
  'disk-full',
  'store-read-only',
  'damaged-database',
]

/** Whether the next call would fail in the same way, so that work on many items should stop. */
export const stopsWork = (code: Code): boolean => STOPS.includes(code)

/** Whether a process exited in the middle of a paid call, and no work has been finished since. */
export const wasCutShort = ({ store }: Tacit): boolean => Boolean(readFact(store, 'cutShort'))

/** An item may go only to its own provider. */
type Work = Schedule & { provider: string }

/** Items that are worked on together, in one run of the ledger. */
export interface Task<Item> {
  items: readonly Item[]
  open(): OpenRun
  /** Removes the items from their queue, or throws. */
  work(run: OpenRun): Promise<void>
}

/** One kind of stored work. */
export interface Queue<Item extends Work = Work> {
  /** The items that the settings allow now, in the order in which they run. */
  allowed(): Item[]
  claimOf(item: Item): string
  /** While another process has an item's claim, wait for it. Otherwise the item is passed over. */
  inOrder: boolean
  /** Runs under the claim of `due`, which is one of `waiting`. Undefined if it removed items instead. */
  taskFor(due: Item, waiting: readonly Item[]): Task<Item> | Promise<Task<Item> | undefined>
  table: QueueTable
  /** `spent`: it made a call that may be billed. `postponed`: the work was not at fault. */
  usesTry(failure: { code: Code; spent: boolean; postponed: boolean }): boolean
  /** Failures that are no problem to count or report. */
  expected: readonly Code[]
  /** For an item with no tries left. Without it the item stays stored, and `allowed` must leave it out. */
  drop?(item: Item, cause: string): Promise<void>
  onProgress?(progress: Progress): void
}

export interface PassOptions {
  /** Also runs what waits for a retry, for money or for others to share its call. */
  evenIfWaiting?: boolean
  /** Asked before each task. */
  goOn?: () => boolean
}

export interface Pass {
  failed: number
  /** The latest failure. */
  failure: Failure | undefined
  totals: Totals
}

/** An item is due when its wait is over, or when a limit refused it and now has room. */
function dueTest(tacit: Tacit): (item: Schedule) => boolean {
  const now = tacit.now()
  let limits: ReturnType<typeof currentLimits> | undefined
  return ({ dueAt, neededUsd }) => {
    // No wait is as long as a day, so such a time was set by a clock that was ahead.
    if (dueAt <= now || dueAt > now + DAY_MS) return true
    return neededUsd !== null && !shortfall((limits ??= currentLimits(tacit)), neededUsd)
  }
}

async function attempt(tacit: Tacit, queue: Queue, task: Task<Work>, pass: Pass): Promise<void> {
  const { store } = tacit
  const putBack = (tx: Transaction, used: number, code: Code, waitMs?: number, needed?: number): void => {
    for (const item of task.items) {
      const tries = item.tries + used
      const dueAt = tacit.now() + (waitMs ?? RETRY_AFTER_MS[tries] ?? 0)
      reschedule(tx, queue.table, { id: item.id, tries, dueAt, neededUsd: needed ?? null }, code)
    }
  }
  const clearCutShort = async (): Promise<void> => {
    if (wasCutShort(tacit)) await store.write((tx) => writeFact(tx, 'cutShort', ''))
  }
  const dropIfOutOfTries = async (used: number, cause: string): Promise<boolean> => {
    if (!queue.drop || task.items.some(({ tries }) => tries + used < MAX_TRIES)) return false
    for (const item of task.items) await queue.drop(item, cause)
    await clearCutShort()
    return true
  }

  if (await dropIfOutOfTries(0, 'interrupted')) return
  // The try is counted first, so that work that keeps killing its process cannot be billed without limit.
  await store.write((tx) => putBack(tx, 1, 'timeout'))
  const run = task.open()
  const failure = await task.work(run).then(() => undefined, asFailure)
  await run.close()
  addTotals(pass.totals, run.totals)
  if (!failure) return clearCutShort()

  const { code } = failure
  const exiting = endedByExit(tacit, failure)
  if (!queue.expected.includes(code)) {
    pass.failed++
    pass.failure = failure
    if (!exiting) store.report(failure)
  }
  const waitMs = tacit.signal.aborted ? 0 : POSTPONED_MS[code]
  const used = Number(queue.usesTry({ code, spent: run.spent, postponed: waitMs !== undefined }))
  if (await dropIfOutOfTries(used, exiting ? 'interrupted' : code)) return
  const { needed }: { needed?: number } = failure.fields
  await store.write((tx) => {
    putBack(tx, used, code, waitMs, needed)
    if (exiting && run.spent) writeFact(tx, 'cutShort', 'yes')
  })
}

/** Returns a function that takes on the queue's next due item, or returns false if there is none. */
function stepper(tacit: Tacit, queue: Queue, evenIfWaiting: boolean, pass: Pass): () => Promise<boolean> {
  const tried = new Set<number>()
  const untried = (): Work[] =>
    queue.allowed().filter(({ id, provider }) => !tried.has(id) && reaches(tacit, provider))
  const dueOf = (items: Work[]): Work[] => (evenIfWaiting ? items : items.filter(dueTest(tacit)))

  async function underClaim(claim: string): Promise<boolean> {
    // Read again: another process may have done the work meanwhile.
    const waiting = untried()
    const due = dueOf(waiting).find((item) => queue.claimOf(item) === claim)
    const task = due && (await queue.taskFor(due, waiting))
    for (const { id } of task?.items ?? []) tried.add(id)
    if (task) await attempt(tacit, queue, task, pass)
    return true
  }

  return async () => {
    const giveUpAt = performance.now() + 2 * settingsOf(tacit).callTimeoutSeconds * 1000
    while (!tacit.signal.aborted && performance.now() < giveUpAt) {
      const due = dueOf(untried())
      queue.onProgress?.({ done: tried.size, total: tried.size + due.length })
      if (!due[0]) break
      const claim = queue.claimOf(due[0])
      const work = (): Promise<boolean> => underClaim(claim)
      if (!isClaimed(tacit, claim) && (await withClaim(tacit, claim, work, () => false))) return true
      if (queue.inOrder) await sleep(CLAIM_POLL_MS)
      else tried.add(due[0].id)
    }
    return false
  }
}

/** Runs what is due, each item at most once, and returns. A later queue gets its turn only while the earlier have nothing due. */
export async function runQueues(
  tacit: Tacit,
  queues: readonly Queue[],
  { evenIfWaiting = false, goOn = () => true }: PassOptions,
): Promise<Pass> {
  const pass: Pass = { failed: 0, failure: undefined, totals: zeroTotals() }
  const steps = queues.map((queue) => stepper(tacit, queue, evenIfWaiting, pass))
  const stepOnce = async (): Promise<boolean> => {
    for (const step of steps) if (await step()) return true
    return false
  }
  const mayCall = (): boolean => evenIfWaiting || !isBackingOff(tacit)
  while (goOn() && mayCall() && !tacit.signal.aborted && !(pass.failure && stopsWork(pass.failure.code)))
    if (!(await stepOnce())) break
  return pass
}
