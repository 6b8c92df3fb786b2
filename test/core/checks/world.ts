import { readAction } from '../../../src/core/agents/dsh/actions.ts'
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
  { text = PNPM, settings = {}, scoped = false } = {},
) {
  const world = createWorld({ settings: { autoAnalyze: false, ...settings } })
  const { id } = await world.add(text, scoped ? world.workspace() : undefined)
  await world.ask('check-set', { id, conditions, state })
  return { world, id, check: async () => (await world.ask('directive-check', { id })).check }
}

let lastCallId = 0

/** An agent whose calls pass the checks, in the order in which the plugin's hooks would ask. With `restarts`, nothing in memory outlives an event. */
export function agentIn(world, id, { cwd = world.workspace(), parent = '', restarts = false, ...rest } = {}) {
  const played = world.converse(id, { cwd, parent, subagent: Boolean(parent), ...rest })
  const place = () => ({ conversation: played.conversation, turn: played.turns.length + 1 })
  let tools = []
  const agent = {
    step: played.step,
    /** Returns the reminder, or '' if the call went through. */
    async call([name, args], { mayRemind = true, fails = false } = {}) {
      await agent.step()
      const call = { ...place(), callId: String(++lastCallId) }
      if (restarts) await world.restart()
      const { reminder, matters } = await world.ask('before-tool', {
        ...call,
        action: readAction(name, args),
        mayRemind,
      })
      if (restarts) await world.restart()
      if (matters) await world.ask('after-tool', { ...call, ran: !fails })
      tools.push(
        logged([name, args], reminder ? { error: true, result: `Error: ${reminder}` } : { error: fails }),
      )
      return reminder
    },
    async stop() {
      if (restarts) await world.restart()
      return (await world.ask('turn-stop', place())).reminder
    },
    /** Ends the turn that `prompt` began. */
    async end(prompt = `Do chore ${played.turns.length}`) {
      await agent.step()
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
