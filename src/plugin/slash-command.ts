import { COMMON } from '../core/base/i18n/common.ts'
import { environmentLanguage, translator } from '../core/base/i18n/translate.ts'
import type { CoreThread } from './core-thread.ts'
import type { Context } from './harness.ts'
import { conversationOf } from './sessions-port.ts'

export function offerCommand(ctx: Context<'commands'>, core: CoreThread): void {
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
