import type { Tacit } from '../context/tacit.ts'
import { drain } from '../learning/worker.ts'
import { allowedJobs, queuedJobs, wasCutShort } from '../records/queue.ts'
import { keepHouse } from '../review/housekeeping.ts'

/** A headless harness exits sooner than this after its turn, so it never starts a call that it cannot finish. */
const SETTLE_MS = 500
/** If the last process exited during a paid call, wait this long, so that short headless runs do not pay for it again and again. */
const AFTER_CUT_SHORT_MS = 20_000
/** How often a queue that has jobs is checked. Another process can release a job, resume Tacit or raise a limit. */
const LOOK_AGAIN_MS = 3000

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
      if (this.#timer || queuedJobs(tacit).length === 0) return
      const waits = allowedJobs(tacit).flatMap(({ dueAt }) =>
        dueAt > startedAt ? [dueAt - tacit.now()] : [],
      )
      this.#schedule(
        Math.max(
          1,
          waits.reduce((a, b) => Math.min(a, b), LOOK_AGAIN_MS),
        ),
      )
    }
    this.#passes = this.#passes.then(pass).catch((error) => tacit.store.report(error))
  }
}
