import type { CoreThread } from './core-thread.ts'
import type { Context } from './harness.ts'

const WAIT_MS = 1000

/**
 * A headless harness drops its model service as soon as its turn ends. A call in flight can still finish, but a
 * new one cannot start, so a very short turn first waits for Tacit to listen to its task.
 */
export function listenBeforeExit(ctx: Context, core: CoreThread): void {
  ctx.on('agent/turn-stopping', async ({ signal }) => {
    if (core.attempt(() => !ctx.get('webServer')))
      await core.askInTurn('await-listening', { ms: WAIT_MS }, { signal, takesMs: WAIT_MS })
  })
}
