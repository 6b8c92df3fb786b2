import type { Tacit } from '../core/context/tacit.ts'
import { steeringFor } from '../core/directives/steering.ts'
import type { Agent, Context } from './harness.ts'
import { conversationOf } from './sessions-port.ts'

/** A section's text is a template, in which a stray `{{…}}` fails the turn. A variable's value is inserted as it is. */
export function steerAgents(ctx: Context<'systemPrompt'>, tacit: Tacit): void {
  const textFor = (agent: Agent): string => steeringFor(tacit, conversationOf(agent.session)).text
  ctx.systemPrompt.variable(
    'tacit_steering',
    ({ agent }) => (agent && tacit.store.attempt(() => textFor(agent))) ?? '',
  )
  ctx.systemPrompt.section({ name: 'tacit:steering', order: 60, text: '{{tacit_steering}}' })
}
