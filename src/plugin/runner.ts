import { createInterface } from 'node:readline'
import { RUNNER_PREFIX } from '../core/operations/runner-messages.ts'
import type { RunnerMessage, RunnerRequest } from '../core/operations/runner-messages.ts'
import { dispatch, isName } from '../core/operations/table.ts'
import type { Context } from './harness.ts'
import { hostOf } from './host.ts'
import { connect } from './worker/connect.ts'

// The `tacit` command loads this into a short-lived harness, for one operation that needs the model.
// No user works in that harness, so core runs on its thread.
export const name = 'tacit-runner'

const EXIT_WAIT_MS = 1000

function send(message: RunnerMessage): Promise<unknown> {
  return new Promise((resolve) =>
    process.stdout.write(`\n${RUNNER_PREFIX}${JSON.stringify(message)}\n`, resolve),
  )
}

async function serve(ctx: Context, stopping: AbortController): Promise<void> {
  await ctx.get('loader')?.await()
  const lines = createInterface({ input: process.stdin })
  const line = new Promise<string>((resolve) => {
    lines.once('line', resolve).once('close', () => {
      stopping.abort()
      resolve('')
    })
  })
  await send({ ready: true })
  if ((await line) === '') return
  const { name: operation, input, row } = JSON.parse(await line) as RunnerRequest
  if (!isName(operation)) throw new Error(`No such operation: ${operation}`)
  const tacit = connect(hostOf(ctx), {
    row,
    signal: stopping.signal,
    onProgress: (progress) => void send({ progress }),
  })
  tacit.prices.refreshIfStale(tacit.now(), tacit.signal)
  const answer = await dispatch(tacit, operation, input as never)
  await tacit.store.close()
  await send({ answer })
}

export function apply(ctx: Context): void {
  const stopping = new AbortController()
  // If the command is gone, the run must still be closed in the ledger.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => stopping.abort())
  const served = serve(ctx, stopping).then(
    () => 0,
    (error) => {
      console.error(error)
      return 1
    },
  )
  ctx.effect(() => async () => {
    stopping.abort()
    process.stdin.destroy()
  })
  void served.then((code) => {
    ctx.get('appExit')?.(code)
    // Exiting this soon after boot can leave the harness's file watchers open, which would keep the process alive.
    setTimeout(() => process.exit(code), EXIT_WAIT_MS).unref()
  })
}
