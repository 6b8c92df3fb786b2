import { expect, test } from 'vitest'
import { hookWorld, hookedTalk } from '../support/hooks.ts'
import { play } from '../support/in-force.ts'

/** An agent with no system prompt of Tacit's: all that it has from hooks is among its messages. */
function agentIn(world, agent) {
  async function start(cwd, options = {}, past = []) {
    const hooks = hookedTalk(world, agent, { cwd, ...options })
    /** The messages at the end of each turn. */
    const snapshots = [...past]
    let messages = past.at(-1) ?? []
    const add = ({ context }) => context && (messages = [...messages, { text: context, fresh: true }])
    const talk = {
      id: hooks.id,
      cwd,
      snapshots,
      turn: past.length,
      request: () => ({ system: '', messages }),
      async begin(text) {
        talk.turn++
        messages = [...messages.map((message) => ({ text: message.text })), { text }]
        add(await (options.parent ? hooks.hook('SubagentStart') : hooks.prompt(text)))
      },
      async call(command) {
        const answer = await hooks.use('Bash', { command })
        add(answer)
        return answer.reminder !== undefined
      },
      async end() {
        await hooks.stop()
        await world.drain()
        snapshots.push(messages)
        // Every other turn is in a new run of the agent.
        if (!options.parent && talk.turn % 2 === 0)
          add(await hooks.hook('SessionStart', { source: 'resume' }))
      },
      async compact(kept) {
        messages = messages.slice(Math.max(0, messages.length - kept))
        add(await hooks.hook('SessionStart', { source: 'compact' }))
      },
    }
    if (!options.parent)
      add(await hooks.hook('SessionStart', { source: options.forkOf ? 'fork' : 'startup' }))
    return Object.assign(talk, { hooks })
  }
  return {
    open: (cwd) => start(cwd),
    async fork(talk, turns) {
      // Claude Code does not name a fork's parent, which is taken to be the conversation that the user was just in.
      if (agent === 'claude-code') {
        await talk.begin('Go on with the next chore')
        await talk.end()
      }
      return start(talk.cwd, { forkOf: talk.id }, talk.snapshots.slice(0, turns))
    },
    subagent: (talk) => start(talk.cwd, { parent: talk.id }),
  }
}

const SEEDS = Array.from({ length: Number(process.env['TACIT_SEQUENCES'] ?? 1) }, (_, seed) => seed + 1)

test.each(['claude-code', 'codex'].flatMap((agent, index) => SEEDS.map((seed) => [agent, 2 * seed + index])))(
  'through the hooks of %s, the request, the screens and the checks agree in random sequence %i',
  async (agent, seed) => {
    const world = hookWorld()
    await play(world, agentIn(world, agent), seed, 25)
    expect(world.tacit.store.problems.list()).toEqual([])
  },
)
