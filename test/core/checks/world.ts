import { readAction } from '../../../src/core/agents/dsh/actions.ts'
import { readHeader } from '../../../src/core/agents/dsh/events.ts'
import { REMINDER_LABEL } from '../../../src/core/timeline/labels.ts'
import { createWorld } from '../../support/world.ts'

export const PNPM = 'Use pnpm, never npm.'
export const NPM = { commands: ['npm install'] }

export const bash = (command) => ['bash', { command }]
export const write = (file_path, content = 'x') => ['write', { file_path, content }]

/** A call as a log holds it. */
export const logged = ([name, args], rest = {}) => ({ name, args: JSON.stringify(args), ...rest })

/** A world with one directive and its check. */
export async function withCheck(
  conditions = NPM,
  state?,
  { text = PNPM, settings = {}, scoped = false, listening = false } = {},
) {
  const world = createWorld({ listening, settings: { autoAnalyze: false, ...settings } })
  const { id } = await world.add(text, scoped ? world.workspace() : undefined)
  await world.ask('check-set', { id, conditions, state })
  return { world, id, check: async () => (await world.ask('directive-check', { id })).check }
}

let lastCallId = 0

/** An agent whose calls pass the checks, in the order in which the plugin's hooks would ask. */
export function agentIn(world, id, { cwd = world.workspace(), parent = '', ...rest } = {}) {
  const conversation = readHeader({ id, cwd, parentSession: parent, origin: parent && 'subagent' })
  const played = world.converse(id, { cwd, parent, subagent: Boolean(parent), ...rest })
  let tools = []
  const agent = {
    async step() {
      played.steering()
      return (await world.ask('checks-step', { conversation, turn: played.turns.length + 1 })).watching
    },
    /** Returns the reminder, or '' if the call went through. */
    async call([name, args], { mayRemind = true, fails = false } = {}) {
      await agent.step()
      const place = { sessionId: id, callId: ++lastCallId }
      const { reminder } = await world.ask('checks-before', {
        ...place,
        action: readAction(name, args),
        mayRemind,
      })
      await world.ask('checks-after', {
        ...place,
        outcome: reminder ? 'turned-back' : fails ? 'failed' : 'ran',
      })
      tools.push(
        logged([name, args], reminder ? { error: true, result: `Error: ${reminder}` } : { error: fails }),
      )
      return reminder
    },
    stop: async () => (await world.ask('checks-stopping', { sessionId: id })).reminder,
    /** Ends the turn that `prompt` began. */
    async end(prompt = `Do chore ${played.turns.length}`) {
      await agent.step()
      await agent.stop()
      await played.say({ prompt, tools })
      tools = []
    },
    /** A whole turn. Returns whether each call was turned back. */
    async turn(calls = [], prompt?) {
      const turnedBack = []
      for (const call of calls) turnedBack.push((await agent.call(call)).startsWith(REMINDER_LABEL))
      await agent.end(prompt)
      return turnedBack
    },
  }
  return agent
}
