import { within } from '../core/base/deadline.ts'
import type { Tacit } from '../core/context/tacit.ts'
import { allowedJobs, wasCutShort } from '../core/records/queue.ts'

/** A headless harness tears down sooner than this after its turn, and so never starts a call that it cannot finish. */
const SETTLE_MS = 500
/** After an exit has cut a paid call short, a process must first show that it is not as brief. */
const PROVING_MS = 20_000
const SOONEST_RETRY_MS = 5000

/** Works off the queue in the harness's process, one job at a time. Its timer never keeps the process alive. */
export class Background {
  readonly #tacit: Tacit
  #timer: NodeJS.Timeout | undefined
  #working: Promise<void> = Promise.resolve()
  #stopped = false
  #warm = false

  constructor(tacit: Tacit) {
    this.#tacit = tacit
  }

  /** A new process gives the jobs that wait for a retry their next try at once. With none, it lets the boot finish first. */
  start(): void {
    if (allowedJobs(this.#tacit).length === 0) this.wake()
    else if (wasCutShort(this.#tacit)) this.wake(PROVING_MS)
    else this.#work(true)
  }

  wake(afterMs = SETTLE_MS): void {
    clearTimeout(this.#timer)
    if (!this.#stopped) this.#timer = setTimeout(() => this.#work(false), afterMs).unref()
  }

  /** Takes no more jobs, and waits up to `ms` for the one in hand. */
  async stop(ms: number): Promise<void> {
    this.#stopped = true
    clearTimeout(this.#timer)
    await within(ms, this.#working)
  }

  #work(evenIfWaiting: boolean): void {
    const tacit = this.#tacit
    this.#timer = undefined
    const pass = async (): Promise<void> => {
      const [{ drain }, { keepHouse }, { warmUp }] = await Promise.all([
        import('../core/learning/worker.ts'),
        import('../core/review/housekeeping.ts'),
        import('../core/learning/warm-up.ts'),
      ])
      await drain(tacit, evenIfWaiting, () => !this.#stopped)
      if (this.#stopped) return
      await keepHouse(tacit)
      if (!this.#warm) await warmUp(tacit)
      this.#warm = true
      const next = allowedJobs(tacit).reduce((soonest, { dueAt }) => Math.min(soonest, dueAt), Infinity)
      if (next < Infinity && !this.#timer)
        this.wake(Math.min(2 ** 30, Math.max(SOONEST_RETRY_MS, next - tacit.now())))
    }
    this.#working = this.#working.then(pass).catch((error) => tacit.store.report(error))
  }
}
