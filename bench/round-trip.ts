import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { percentile } from './measure.ts'
import type { Result } from './measure.ts'

const ECHO = `const { parentPort } = require('node:worker_threads')
parentPort.on('message', (message) => parentPort.postMessage(message))`

/** The least that any wait for a worker thread costs on this machine: an empty message and its echo, after each of the pauses. */
export async function emptyRoundTrip(pausesMs: readonly number[]): Promise<Result> {
  const worker = new Worker(ECHO, { eval: true, execArgv: [] })
  await once(worker, 'online')
  const times: number[] = []
  for (const pause of pausesMs) {
    await sleep(pause)
    const startedAt = performance.now()
    worker.postMessage(null)
    await once(worker, 'message')
    times.push(performance.now() - startedAt)
  }
  await worker.terminate()
  return {
    name: 'an empty round trip to a thread, without Tacit, 99th percentile',
    value: percentile(times, 0.99),
    unit: ' ms',
    note: `median ${percentile(times, 0.5).toFixed(2)} ms`,
  }
}
