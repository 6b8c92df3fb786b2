import { STEERING_SECTION } from '../core/agents/dsh/events.ts'
import type { CoreThread } from './core-thread.ts'
import type { Context, PromptContext, Session } from './harness.ts'
import { conversationOf } from './sessions-port.ts'

export const STEERING_VARIABLE = 'tacit_steering'

/**
 * Puts the steering in the system prompt. It goes in as a variable, whose value is inserted as it is: a
 * section's text is a template, in which a stray `{{…}}` fails the turn.
 */
export function steerAgents(ctx: Context<'systemPrompt'>, core: CoreThread): void {
  // A variable is read synchronously, so it holds the conversation's last steering. That stands if the worker is down.
  const latest = new WeakMap<Session, string>()
  ctx.systemPrompt.variable(STEERING_VARIABLE, ({ agent }) => (agent && latest.get(agent.session)) ?? '')
  ctx.systemPrompt.section({ name: STEERING_SECTION, order: 60, text: `{{${STEERING_VARIABLE}}}` })

  const refresh = async (
    variables: Record<string, unknown>,
    { agent, signal }: PromptContext,
  ): Promise<void> => {
    if (!agent) return
    const answer = await core.askInTurn(
      'step-steering',
      { conversation: conversationOf(agent.session) },
      { signal },
    )
    if (answer) latest.set(agent.session, (variables[STEERING_VARIABLE] = answer.text))
  }
  // The harness awaits this after it has read the variables and before it renders them, at every step.
  ctx.on('system-prompt/assemble', async (assembly, context, next) => {
    await refresh(assembly.variables, context).catch((error) => core.report(error))
    return next()
  })
}
