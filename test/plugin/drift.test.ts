import { join } from 'node:path'
import { expect, test } from 'vitest'
import { installPlugin, put } from '../cli/support.ts'
import { createWorld } from '../support/world.ts'
import { HARNESSES, boot } from './support.ts'

const HOOKS = {
  'system-prompt/assemble': (agent) => [{ variables: {} }, { agent }, async () => ({})],
  'agent/pre-step': (agent) => [
    { agent, turn: 1, step: 1, signal: new AbortController().signal },
    async () => ({ kind: 'enter', messages: [{ source: { kind: 'user' }, content: 'Add a footer' }] }),
  ],
  'tools/pre-execute': (agent) => [{ agent, name: 'read' }, async () => ({ kind: 'allow' })],
  'tools/post-execute': (agent, call) => [{ agent, ...call }, call, async () => ({})],
}

/** Three conversations on a harness that lacks one hook or service, or whose preset drops the section. */
async function conditionAfterTurns({ lacks = '', drops = false, preset, call = { name: 'read' } }) {
  const world = createWorld({ now: Date.now() })
  installPlugin(world.home)
  await world.add('Be brief.')
  const installAnchor = put(join(world.folder, 'dsh/package.json'), {
    name: '@deepseek-ai/dsh',
    version: '0.3.0',
  })
  const host = boot(world, HARNESSES.at(-1), {
    profileContext: { name: 'web', installAnchor },
    commands: { register() {} },
    messageFeedback: { list() {} },
    [lacks]: undefined,
  })
  for (const id of ['a', 'b', 'c']) {
    const agent = { session: { id, header: { id, agentPreset: preset } } }
    await host.emit('session/event', agent.session, { type: 'turn/start', data: { turn: 1 } })
    for (const [name, args] of Object.entries(HOOKS))
      if (name !== lacks) await host.waterfall(name, ...args(agent, call))
    await host.emit('agent/turn-stopping', { agent, turn: 1 })
    const turns = [{ prompt: 'Add a footer', tools: [{}] }]
    if (host.unit) host.play({ id, turns, system: drops ? '' : host.variable({ agent }) })
    await host.emit('session/event', agent.session, {
      type: 'turn/end',
      data: { reason: { kind: 'completed' } },
    })
  }
  await host.unload()
  return (await world.ask('state')).condition
}

test.each([
  [{ lacks: 'system-prompt/assemble' }, ['steering']],
  [{ lacks: 'agent/pre-step' }, ['notes']],
  [{ lacks: 'tools/pre-execute' }, ['checks']],
  [{ lacks: 'messageFeedback' }, ['thumbs']],
  [{ lacks: 'connection' }, ['pages']],
  [{ lacks: 'sessionProjections' }, ['turns', 'answers', 'section']],
  [{ drops: true }, ['section']],
  [{ call: { name: 'multi_edit', arguments: { file_path: 'a.ts', edits: [] } } }, ['writes']],
  [{ call: { name: 'apply_patch', arguments: { text: '*** Begin Patch\n*** Delete File: a' } } }, ['writes']],
])('%j is named as %j', async (change, features) => {
  expect(await conditionAfterTurns(change)).toEqual({
    kind: 'drift',
    profile: 'web',
    version: '0.3.0',
    features,
  })
})

test.each([
  {},
  { drops: true, preset: 'minimal' },
  { call: { name: 'write', arguments: { file_path: 'a.ts', content: '' } } },
  { call: { name: 'made_up', arguments: { path: 'a.ts', content: '' }, isError: true } },
  { call: { name: 'mcp__wiki__save', arguments: { path: 'Home', content: '' } } },
])('%j is no alarm', async (change) => {
  expect(await conditionAfterTurns(change)).toEqual({ kind: 'learning' })
})
