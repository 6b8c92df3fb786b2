import { parentPort, workerData } from 'node:worker_threads'
import { within } from '../core/base/deadline.ts'
import { Background } from '../core/operations/background.ts'
import { dispatch } from '../core/operations/table.ts'
import type { Name } from '../core/operations/table.ts'
import { Channel } from './channel.ts'
import type { Port } from './channel.ts'
import type { Host } from './host.ts'
import { connect } from './worker/connect.ts'
import { respond } from './worker/http.ts'
import type { HttpRequest, HttpResponse } from './worker/http.ts'

/** What the worker offers the harness's thread. */
export interface Service {
  dispatch(call: { name: Name; input: unknown }, signal?: AbortSignal): Promise<unknown>
  respond(request: HttpRequest): Promise<HttpResponse>
  /** Records an error of the harness's thread in `problems.log`. */
  report(message: string): Promise<void>
  ping(): Promise<void>
  /** The harness has booted, so the queue may use its services. */
  start(): Promise<void>
  /** Gives a queued job's call `finishMs` to end, aborts all calls, and returns once every write is on disk. */
  stop(finishMs: number): Promise<void>
}

/** Leaves time to record the end of an aborted call, even if some operation ignores the abort. */
const OPERATIONS_WAIT_MS = 3000

/** Creates the process's one Tacit and its background queue, and serves them on `port`. */
function serve(port: Port, row: unknown): void {
  const stopping = new AbortController()
  const running = new Set<Promise<unknown>>()
  const track = <T>(work: Promise<T>): Promise<T> => {
    running.add(work)
    return work.finally(() => running.delete(work))
  }
  const service: Service = {
    dispatch: ({ name, input }, signal) => track(dispatch(tacit, name, input as never, signal)),
    respond: (request) => track(respond(tacit, request)),
    report: async (message) => tacit.store.report(message),
    ping: async () => {},
    async start() {
      tacit.prices.refreshIfStale(tacit.now(), tacit.signal)
      tacit.store.attempt(() => background.start())
    },
    async stop(finishMs) {
      await within(finishMs, background.stop())
      stopping.abort()
      await within(OPERATIONS_WAIT_MS, Promise.allSettled([background.stop(), ...running]))
      await tacit.store.close()
    },
  }
  const host = new Channel<Host>(port, service).remote
  const tacit = connect(host, { row, signal: stopping.signal, wake: (urgent) => background.wake(urgent) })
  const background = new Background(tacit)
}

// The entry of the worker thread, in which all of core runs. `workerData` is the YAML row's config, as JSON.
if (parentPort) serve(parentPort, workerData === undefined ? undefined : JSON.parse(workerData as string))
