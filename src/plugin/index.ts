import { within } from '../core/base/deadline.ts'
import { Background } from './background.ts'
import { connect } from './connect.ts'
import type { Context, Services } from './harness.ts'
import { appendNotes } from './pre-step.ts'
import { watchTurns } from './projection.ts'
import { serveRoutes } from './routes.ts'
import { offerCommand } from './slash-command.ts'
import { steerAgents } from './steering.ts'
import { hearThumbs } from './thumbs.ts'

// Neither `inject` nor `Config` is exported: a missing service or a bad setting would fail the boot.
export const name = 'tacit'

/** The harness waits 5 s for a plugin to unload. A call in flight gets most of that, and recording its end the rest. */
const [FINISH_MS, RECORD_MS] = [4000, 300]

function wire(ctx: Context, row: unknown): void {
  const stopping = new AbortController()
  const tacit = connect(ctx, { row, signal: stopping.signal, wake: () => background.wake() })
  const { store } = tacit
  const background = new Background(tacit)
  const answering = new Set<Promise<void>>()
  const track = (work: Promise<void>): Promise<void> => {
    answering.add(work)
    return work.finally(() => answering.delete(work))
  }
  ctx.effect(() => async () => {
    await background.stop(FINISH_MS)
    stopping.abort()
    await within(RECORD_MS, Promise.all([background.stop(RECORD_MS), ...answering]))
    await within(RECORD_MS, store.close())
  })

  const once = <Name extends keyof Services>(names: Name[], use: (context: Context<Name>) => void): unknown =>
    ctx.inject(names, (context) => store.attempt(() => use(context)))
  once(['sessionProjections'], (context) => watchTurns(context, tacit))
  once(['systemPrompt'], (context) => steerAgents(context, tacit))
  once(['commands'], (context) => offerCommand(context, tacit))
  once(['webServer', 'connection'], (context) => serveRoutes(context, tacit, track))
  appendNotes(ctx, tacit)
  hearThumbs(ctx, tacit)
  const loaded = Promise.resolve(ctx.get('loader')?.await())
  const start = (): void => {
    tacit.prices.refreshIfStale(tacit.now(), tacit.signal)
    background.start()
  }
  loaded.then(start).catch((error) => store.report(error))
}

export function apply(ctx: Context, row?: unknown): void {
  // The command's short-lived harness does one piece of work, and must not work off the queue beside it.
  if (process.env['TACIT_RUNNER'] === '1') return
  try {
    wire(ctx, row)
  } catch (error) {
    console.error('Tacit could not start, and the harness goes on without it:', error)
  }
}
