import type { Tacit } from '../context/tacit.ts'
import { messageQueue } from '../learning/listening/waiting.ts'
import { runDue } from '../learning/run-due.ts'
import { runQueues, wasCutShort } from '../queue/scheduler.ts'
import { allowedJudgements } from '../records/judgements.ts'
import { isBackingOff } from '../records/failing-calls.ts'
import { isParked, waitingMessages } from '../records/messages.ts'
import { allowedWork, queuedJobs } from '../records/queue.ts'
import { keepHouse } from '../upkeep/housekeeping.ts'
import { noteRestart } from '../upkeep/upgrade.ts'

/** A headless harness exits sooner than this after its turn, so it never starts a call that it cannot finish. */
const SETTLE_MS = 500
/** If the last process exited during a paid call, wait this long, so that short headless runs do not pay for it again and again. */
const AFTER_CUT_SHORT_MS = 20_000
/** How often waiting work is checked. Another process can release a job, resume Tacit or raise a limit. */
const LOOK_AGAIN_MS = 3000

const hasWaitingWork = (tacit: Tacit): boolean =>
  queuedJobs(tacit).length + allowedJudgements(tacit).length > 0 ||
  waitingMessages(tacit).some((message) => !isParked(message))

/** The time until the first work is due, of what was not due yet at `since`. It is `LOOK_AGAIN_MS` at most. */
function soonest(tacit: Tacit, since: number): number {
  const waits = allowedWork(tacit).flatMap(({ dueAt }) =>
    dueAt > since ? [Math.max(1, dueAt - tacit.now())] : [],
  )
  return waits.reduce((a, b) => Math.min(a, b), LOOK_AGAIN_MS)
}

/** One pass, for a process that was started for it. */
export async function workOff(tacit: Tacit): Promise<void> {
  await runDue(tacit)
  await keepHouse(tacit)
  await tacit.store.close()
}

/** Works off the queue and the waiting messages while the harness runs. Its timers never keep the process alive. */
export class Background {
  readonly #tacit: Tacit
  #timer: NodeJS.Timeout | undefined
  /** Passes over the queue, one after another. */
  #passes: Promise<void> = Promise.resolve()
  /** Listening to urgent messages, beside the passes: it must not wait for a slow analysis. */
  #urgent: Promise<void> = Promise.resolve()
  #stopped = false

  constructor(tacit: Tacit) {
    this.#tacit = tacit
  }

  /** A new process takes waiting work at once, even if it is not due yet. */
  start(): void {
    noteRestart(this.#tacit).catch((error) => this.#tacit.store.report(error))
    if (allowedWork(this.#tacit).length === 0) this.#schedule(SETTLE_MS)
    else if (wasCutShort(this.#tacit)) this.#schedule(AFTER_CUT_SHORT_MS)
    else this.#pass(true)
  }

  /** There may be new work. If it is `urgent`, the messages that are due are listened to now. */
  wake(urgent: boolean): void {
    this.#schedule(SETTLE_MS)
    if (urgent) this.#listenNow()
  }

  /** Takes no more jobs, and resolves when those in hand have ended. */
  async stop(): Promise<void> {
    this.#stopped = true
    clearTimeout(this.#timer)
    await Promise.all([this.#passes, this.#urgent])
  }

  #schedule(afterMs: number): void {
    clearTimeout(this.#timer)
    if (!this.#stopped) this.#timer = setTimeout(() => this.#pass(false), afterMs).unref()
  }

  #listenNow(): void {
    const tacit = this.#tacit
    const listen = async (): Promise<void> => {
      await runQueues(tacit, [messageQueue(tacit)], { goOn: () => !this.#stopped })
      if (!this.#timer) this.#schedule(SETTLE_MS)
    }
    this.#urgent = this.#urgent.then(listen).catch((error) => tacit.store.report(error))
  }

  #pass(evenIfWaiting: boolean): void {
    const tacit = this.#tacit
    this.#timer = undefined
    const pass = async (): Promise<void> => {
      const startedAt = tacit.now()
      await runDue(tacit, { evenIfWaiting, goOn: () => !this.#stopped && !isBackingOff(tacit) })
      if (this.#stopped) return
      await keepHouse(tacit)
      if (!this.#timer && hasWaitingWork(tacit)) this.#schedule(soonest(tacit, startedAt))
    }
    this.#passes = this.#passes.then(pass).catch((error) => tacit.store.report(error))
  }
}
