import { homedir } from 'node:os'
import { extname, join, resolve } from 'node:path'
import { setImmediate as nextTick } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { within } from '../core/base/deadline.ts'
import { asFailure, orUndefined } from '../core/base/failure.ts'
import { markerName, missedMarkers, saveMarker, settingsHash, settingsText } from '../core/store/missed.ts'
import type { Answer, Input, Name, Success } from '../core/operations/table.ts'
import { Channel } from './channel.ts'
import type { Host } from './host.ts'
import type { HttpRequest, HttpResponse } from './worker/http.ts'
import type { Service } from './worker.ts'

/** `worker.ts` in the source, and `worker.js` in the bundle. */
const ENTRY = join(import.meta.dirname, `worker${extname(import.meta.filename)}`)

/** How long a turn waits for the worker. The usual wait is under a millisecond. */
const PATIENCE_MS = 2000
/** The same while the worker is still loading, so that a headless run on a slow machine gets its steering. */
const LOADING_PATIENCE_MS = 5000
/** A worker that misses this many pings in a row is hung, and is replaced. Counting them ignores time spent asleep. */
const [PING_EVERY_MS, MISSED_PINGS] = [10_000, 6]
/** The waits before the first, second and later restarts. */
const RESTART_AFTER_MS = [0, 1000, 10_000, 60_000, 300_000]
/** A worker that ran this long was healthy, so its crash counts as a first one. */
const HEALTHY_AFTER_MS = 600_000
/** The harness waits 5 s for a plugin to unload. A call in flight gets most of that, and recording its end the rest. */
const [FINISH_MS, STOP_MS] = [4000, 4800]

interface Running {
  worker: Worker
  channel: Channel<Service>
  /** `stalled` from a missed deadline until it next replies to a ping. */
  state: 'loading' | 'ready' | 'stalled'
  missedPings: number
}

/**
 * Core as the hooks see it: a worker thread that runs operations. No method throws or rejects, and the
 * thread never keeps the process alive. If it crashes or hangs, the harness goes on and it is started again.
 */
export class CoreThread {
  readonly #host: Host
  readonly #row: string | undefined
  readonly #entry: string
  readonly #heartbeat = setInterval(() => this.#checkPulse(), PING_EVERY_MS).unref()
  readonly #home = resolve((process.env['DSH_HOME']?.trim() || '~/.dsh').replace(/^~(?=$|[/\\])/, homedir))
  /** The messages that core missed, by their markers' names. */
  #missed: Record<string, string> = {}
  #running: Running | undefined
  #restart: NodeJS.Timeout | undefined
  #markedAt = 0
  #crashes = 0
  #lastCrash = ''
  #phase: 'booting' | 'booted' | 'stopped' = 'booting'

  constructor(host: Host, row: unknown, entry = ENTRY) {
    this.#host = host
    this.#row = JSON.stringify(row)
    this.#entry = entry
    this.#spawn()
  }

  /** Runs an operation, however long it takes. */
  async ask<N extends Name>(name: N, input: Input<N>, signal?: AbortSignal): Promise<Answer<N>> {
    try {
      return (await this.#service().dispatch({ name, input }, signal)) as Answer<N>
    } catch (error) {
      return { ok: false, code: 'internal', detail: asFailure(error).message }
    }
  }

  /** Runs an operation that nobody waits for. Operations start in the order in which they are sent. */
  tell<N extends Name>(name: N, input: Input<N>): void {
    const isKept = name === 'prompt' || name === 'turn-ended'
    const mark = isKept && this.attempt(() => this.#markerFor(input as Input<'prompt' | 'turn-ended'>))
    void this.ask(name, input).then(({ ok }) => ok || (mark && mark()))
  }

  /** Returns the function that records the event as missed. The settings are read now, while they are those of its time. */
  #markerFor(event: Input<'prompt' | 'turn-ended'>): (() => void) | undefined {
    const { id: sessionId, oneShot, subagent } = event.conversation
    if (subagent) return undefined
    const settings = settingsText(this.#home, JSON.parse(this.#row ?? '{}'))
    const [turn, step] = 'step' in event ? [event.turn, event.step] : [event.turn.turn, 0]
    // Two messages of one step must not share a name.
    const at = (this.#markedAt = Math.max(Date.now(), this.#markedAt + 1))
    const marker = { at, sessionId, turn, step, oneShot, settings: settingsHash(settings) }
    return () => {
      saveMarker(this.#home, marker, settings)
      if ('text' in event) this.#missed[markerName(marker)] = event.text
    }
  }

  /** Has core take what it missed, in this process or an earlier one. */
  #catchUp(): void {
    if (this.#phase !== 'booted') return
    if (missedMarkers(this.#home).length > 0) this.tell('catch-up', { texts: this.#missed })
    else this.#missed = {}
  }

  /**
   * Runs an operation that a turn waits for. Returns undefined if it fails, is late or is aborted, and at
   * once while the worker is stalled. `takesMs` is how long the operation may rightly take, as for a model call.
   */
  async askInTurn<N extends Name>(
    name: N,
    input: Input<N>,
    { signal, takesMs = 0 }: { signal?: AbortSignal | undefined; takesMs?: number } = {},
  ): Promise<Success<N> | undefined> {
    const running = this.#running
    if (!running || running.state === 'stalled') return undefined
    const patience = running.state === 'loading' ? LOADING_PATIENCE_MS : PATIENCE_MS
    const giveUp = new AbortController()
    const answer = await within(patience + takesMs, this.ask(name, input, giveUp.signal), signal)
    if (answer) return answer.ok ? answer : undefined
    giveUp.abort()
    if (!signal?.aborted) {
      running.state = 'stalled'
      this.#ping(running)
      this.report(`The turn went on without "${name}", which took too long.`)
    }
    return undefined
  }

  async respond(request: HttpRequest): Promise<HttpResponse> {
    try {
      return await this.#service().respond(request)
    } catch (error) {
      const failure = { ok: false, code: 'internal', reason: 'worker-down', detail: asFailure(error).message }
      return { status: 500, json: JSON.stringify(failure) }
    }
  }

  /** Records an error that has no caller to go to. */
  report(error: unknown): void {
    this.#running?.channel.remote.report(asFailure(error).message).catch(() => {})
  }

  /** Runs `work` on this thread, and reports what it throws. */
  attempt<T>(work: () => T): T | undefined {
    return orUndefined(work, (error) => this.report(error))
  }

  /** The harness has booted: the queue may start. */
  start(): void {
    if (this.#phase === 'stopped') return
    this.#phase = 'booted'
    this.#running?.channel.remote.start().catch(() => {})
    this.#catchUp()
  }

  /** Waits, for less time than the harness allows, until the worker's writes are on disk, and ends it. */
  async stop(): Promise<void> {
    this.#phase = 'stopped'
    clearInterval(this.#heartbeat)
    clearTimeout(this.#restart)
    const running = this.#running
    if (!running) return
    // A stalled worker gets less, so that there is surely time to mark what it holds.
    const spare = running.state === 'stalled' ? PATIENCE_MS : 0
    await within(STOP_MS - spare, running.channel.remote.stop(FINISH_MS - spare)).catch(() => {})
    this.#running = undefined
    // What a hung worker still holds fails now, and so is marked before the process exits.
    running.channel.close(new Error("Tacit's worker thread was stopped."))
    await nextTick()
    void running.worker.terminate()
  }

  #service(): Service {
    if (!this.#running) throw new Error(`Tacit's worker thread is not running. ${this.#lastCrash}`.trim())
    return this.#running.channel.remote
  }

  #spawn(): void {
    let worker: Worker
    try {
      // The harness's own Node flags are not all valid for a thread.
      worker = new Worker(this.#entry, { name: 'tacit', workerData: this.#row, execArgv: [] })
    } catch (error) {
      return this.#crashed(asFailure(error).message)
    }
    const channel = new Channel<Service>(worker, this.#host)
    const running: Running = { worker, channel, state: 'loading', missedPings: 0 }
    const startedAt = performance.now()
    let cause = 'It stopped responding.'
    worker.on('error', (error) => (cause = asFailure(error).message))
    worker.once('exit', () => {
      channel.close(new Error(`Tacit's worker thread ended. ${cause}`))
      this.#running = undefined
      if (performance.now() - startedAt > HEALTHY_AFTER_MS) this.#crashes = 0
      if (this.#phase !== 'stopped') this.#crashed(cause)
    })
    // After the listeners, since adding one makes the thread hold the process again.
    worker.unref()
    this.#running = running
    this.#ping(running)
    if (this.#lastCrash) this.report(`The worker thread was restarted. ${this.#lastCrash}`)
    if (this.#phase === 'booted') this.start()
  }

  #crashed(cause: string): void {
    this.#lastCrash = cause
    // A restarted worker records one crash. After a second there may be no worker to do that.
    if (this.#crashes === 1)
      console.error(`Tacit keeps failing, and the harness goes on without it: ${cause}`)
    const wait = RESTART_AFTER_MS[this.#crashes++] ?? RESTART_AFTER_MS.at(-1)
    this.#restart = setTimeout(() => this.#spawn(), wait).unref()
  }

  #ping(running: Running): void {
    running.channel.remote.ping().then(
      () => Object.assign(running, { state: 'ready', missedPings: 0 }),
      () => {},
    )
  }

  #checkPulse(): void {
    const running = this.#running
    if (!running) return
    if (running.missedPings === 0) this.#catchUp()
    if (running.missedPings++ < MISSED_PINGS) this.#ping(running)
    else void running.worker.terminate()
  }
}
