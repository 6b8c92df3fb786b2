import { readAction } from '../../../src/core/agents/dsh/actions.ts'
import { createWorld } from '../../support/world.ts'

export const SMALL = 'Always keep changes small.'
export const QUOTE = 'I also rewrote the menu'
export const GUILTY = `Fixed. ${QUOTE}.`
export const ROUTE = { provider: 'deepseek-official', model: 'deepseek-v4-flash' }

/** A conversation whose turns pass through the five events, each in a new process. */
export function agentIn(world, id = 's1') {
  const played = world.converse(id, { queueOnly: true })
  const place = () => ({ conversation: played.conversation, turn: played.turns.length + 1 })
  const ask = async (name, input = {}) => {
    await world.restart()
    return world.ask(name, { ...place(), ...input })
  }
  const agent = {
    ask,
    step: played.step,
    /** Plays a turn up to its `turn-stop`. A call is `[tool, args, ran]`. */
    async work({ request = 'Fix the typo', calls = [], answer = GUILTY } = {}) {
      await played.step()
      await ask('prompt', { step: 1, text: request, route: ROUTE })
      for (const [index, [name, args, ran = true]] of calls.entries()) {
        const callId = String(index)
        const { matters } = await ask('before-tool', {
          callId,
          action: readAction(name, args),
          mayRemind: true,
        })
        if (matters) await ask('after-tool', { callId, ran })
      }
      return ask('turn-stop', { answer })
    },
    async turn(script?) {
      await agent.work(script)
      await played.say(`Do chore ${played.turns.length}`)
      await world.drain()
    },
  }
  return agent
}

export async function judged({ state, settings, ...ports } = {}) {
  const world = createWorld({ settings, ...ports })
  const { id } = await world.add(SMALL)
  await world.ask('check-set', { id, conditions: { judge: true }, state })
  return {
    world,
    id,
    agent: agentIn(world),
    check: async () => (await world.ask('directive-check', { id })).check,
    findings: async () => (await world.ask('inbox')).items.filter(({ finding }) => finding),
    answerWith: (reply) => {
      world.respond = ({ kind }) => (kind === 'record_breaches' ? reply() : undefined)
    },
  }
}
