import type { Tacit } from '../context/tacit.ts'
import { drain } from '../learning/worker.ts'
import { allowedJobs, wasCutShort } from '../records/queue.ts'
import { keepHouse } from '../review/housekeeping.ts'

/** A headless harness exits sooner than this after its turn, so it never starts a call that it cannot finish. */
const SETTLE_MS = 500
/** If the last process exited during a paid call, wait this long, so that short headless runs do not pay for it again and again. */
const AFTER_CUT_SHORT_MS = 20_000
/** For a job that was due and is still queued, as when another process has it. */
const LOOK_AGAIN_MS = 5000

/** Works off the queue while the harness runs. Its timer never keeps the process alive. */
export class Background {
  readonly #tacit: Tacit
  #timer: NodeJS.Timeout | undefined
  /** Passes over the queue, one after another. */
  #passes: Promise<void> = Promise.resolve()
  /** Urgent jobs, one after another, beside the passes: they must not wait for a slow analysis. */
  #urgent: Promise<void> = Promise.resolve()
  #stopped = false

  constructor(tacit: Tacit) {
    this.#tacit = tacit
  }

  /** A new process takes waiting jobs at once, even those that are not due yet. */
  start(): void {
    if (allowedJobs(this.#tacit).length === 0) this.#schedule(SETTLE_MS)
    else if (wasCutShort(this.#tacit)) this.#schedule(AFTER_CUT_SHORT_MS)
    else this.#pass(true)
  }

  /** The queue may have new work. If it is `urgent`, the first job that is due starts now. */
  wake(urgent: boolean): void {
    this.#schedule(SETTLE_MS)
    if (!urgent) return
    this.#urgent = this.#urgent
      .then(async () => {
        let jobs = 0
        await drain(this.#tacit, false, () => !this.#stopped && jobs++ === 0)
        // The job may have been put back with a later due time.
        if (!this.#timer) this.#schedule(SETTLE_MS)
      })
      .catch((error) => this.#tacit.store.report(error))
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

  #pass(evenIfWaiting: boolean): void {
    const tacit = this.#tacit
    this.#timer = undefined
    const pass = async (): Promise<void> => {
      const startedAt = tacit.now()
      await drain(tacit, evenIfWaiting, () => !this.#stopped)
      if (this.#stopped) return
      await keepHouse(tacit)
      const waits = allowedJobs(tacit).map(({ dueAt }) => (dueAt > startedAt ? dueAt - tacit.now() : LOOK_AGAIN_MS))
      const soonest = waits.reduce((a, b) => Math.min(a, b), 2 ** 30)
      if (waits.length > 0 && !this.#timer) this.#schedule(Math.max(1, soonest))
    }
    this.#passes = this.#passes.then(pass).catch((error) => tacit.store.report(error))
  }
}
