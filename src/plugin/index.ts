import { COMMON } from '../core/base/i18n/common.ts'
import { environmentLanguage, translator } from '../core/base/i18n/translate.ts'
import { watchCalls } from './checks.ts'
import { CoreThread } from './core-thread.ts'
import { watchForDrift } from './drift.ts'
import type { Context, Services } from './harness.ts'
import { hostOf } from './host.ts'
import { watchTurns } from './projection.ts'
import { serveRoutes } from './routes.ts'
import { conversationOf, watchFolders } from './sessions-port.ts'
import { appendNotes, steerAgents } from './steering.ts'
import { hearThumbs } from './thumbs.ts'

// Neither `inject` nor `Config` is exported: a missing service or a bad setting would fail the boot.
export const name = 'tacit'

function offerCommand(ctx: Context<'commands'>, core: CoreThread): void {
  const t = translator(COMMON, environmentLanguage(process.env))
  ctx.commands.register({
    name: 'tacit',
    description: t('slash.description'),
    input: { hint: '[remember <text> | wrong [why]]' },
    async handler({ agent, rawInput }) {
      const answer = await core.ask('slash-command', {
        conversation: conversationOf(agent.session),
        line: rawInput,
      })
      return answer.ok ? answer.reply : { kind: 'error', text: t('error.internal') }
    },
  })
}

function wire(ctx: Context, row: unknown): void {
  const core = new CoreThread(hostOf(ctx), row)
  ctx.effect(() => () => core.stop())

  const once = <Name extends keyof Services>(names: Name[], use: (context: Context<Name>) => void): unknown =>
    ctx.inject(names, (context) => core.attempt(() => use(context)))
  watchFolders(ctx, (work) => core.attempt(work))
  once(['sessionProjections'], (context) => watchTurns(context, core))
  once(['systemPrompt'], (context) => steerAgents(context, core))
  once(['commands'], (context) => offerCommand(context, core))
  once(['webServer', 'connection'], (context) => serveRoutes(context, core))
  appendNotes(ctx, core)
  watchCalls(ctx, core)
  hearThumbs(ctx, core)
  watchForDrift(ctx, core)
  Promise.resolve(ctx.get('loader')?.await()).then(
    () => core.start(),
    (error) => core.report(error),
  )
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
