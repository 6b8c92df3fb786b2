// A message that points at what the agent said or did is listened to with that, read from the agent's log.
import { appendFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { claudeRow, codexRow, jsonLines } from '../../scripts/lab/other-agents.ts'
import { hookWorld, hookedTalk } from '../support/hooks.ts'

const KEY = `ghp_${'a1B2c3D4e5'.repeat(3)}f6G7h8`
const ANSWER = `${'Some background. '.repeat(400)}Log in with ${KEY}, and clear the cache first.`
const BOTH = 'No, that is wrong. Remember this.'

/** The rows of a turn with one command, as each agent logs them. */
const ROWS = {
  'claude-code': ({ id, at, cwd, command, answer }) =>
    [
      ['user', 'A prompt', { promptId: id }],
      ['assistant', [{ type: 'tool_use', name: 'Bash', input: { command } }]],
      ['user', [{ type: 'tool_result', content: 'A result' }], { promptId: id }],
      ['assistant', [{ type: 'text', text: answer }]],
      ['assistant', [{ type: 'thinking', thinking: 'A thought' }]],
      ['assistant', [{ type: 'text', text: 'A subagent' }], { isSidechain: true }],
    ].map(([type, content, rest]) => ({ ...claudeRow('s', cwd, at, content, rest), type })),
  codex: ({ id, at, command, answer }) => [
    codexRow(at, 'event_msg', { type: 'task_started', turn_id: id }),
    ...[
      { type: 'function_call', name: 'Bash', arguments: JSON.stringify({ command }) },
      { type: 'function_call_output', output: 'A result' },
      { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: answer }] },
      { type: 'message', role: 'developer', content: [{ type: 'input_text', text: 'A note' }] },
    ].map((item) => codexRow(at, 'response_item', item)),
  ],
}

function talking(agent) {
  const world = hookWorld()
  const talk = hookedTalk(world, agent)
  const log = join(world.folder, `${talk.id}.jsonl`)
  async function turn(prompt, command, answer, cwd = talk.cwd) {
    const id = `turn-at-${world.now}`
    await talk.prompt(prompt, { prompt_id: id, turn_id: id })
    appendFileSync(log, jsonLines(ROWS[agent]({ id, at: world.now + 1, cwd, command, answer })))
    await talk.stop()
  }
  async function sent() {
    await world.drain()
    const { lastAnswer, lastToolCalls } = world
      .callsOf('teachings')
      .flatMap(({ input }) => input.messages)
      .find(({ text }) => text === BOTH)
    return { lastAnswer, lastToolCalls }
  }
  return { world, log, turn, sent }
}

describe.each(['claude-code', 'codex'])('%s', (agent) => {
  test('gives the answer and the calls of the turn before, masked, and of no other turn', async () => {
    const { world, turn, sent } = talking(agent)
    await turn('Describe the parser', 'ls', 'An older answer.')
    await turn('Why is the build stale?', `gh auth login --with-token ${KEY}`, ANSWER)
    await turn(BOTH, 'pwd', 'A later answer.')
    const { lastAnswer, lastToolCalls } = await sent()
    expect(lastAnswer).toHaveLength(600)
    expect(lastAnswer).toMatch(/Log in with \[redacted:[^\]]+\], and clear the cache first\.$/)
    expect(lastToolCalls).toEqual([{ name: 'Bash', args: expect.stringMatching(/gh auth.*\[redacted:/) }])
    expect(JSON.stringify(world.calls)).not.toMatch(/a1B2c3|A result|An older answer|A later answer/)
  })

  test('gives nothing of a turn that ran while Tacit was paused', async () => {
    const { world, turn, sent } = talking(agent)
    await world.set({ paused: true })
    await turn('Why is the build stale?', 'ls', ANSWER)
    await world.set({ paused: false })
    await turn(BOTH, 'pwd', 'Done.')
    expect(await sent()).toEqual({})
  })

  test('listens to the message alone once the log is gone', async () => {
    const { log, turn, sent } = talking(agent)
    await turn('Why is the build stale?', 'ls', ANSWER)
    await turn(BOTH, 'pwd', 'Done.')
    rmSync(log)
    expect(await sent()).toEqual({})
  })
})

test('nothing is given of a turn in which Claude Code went into an excluded folder', async () => {
  const { world, turn, sent } = talking('claude-code')
  const secret = world.workspace('secret')
  await world.set({ excludedWorkspaces: [secret] })
  await turn('Why is the build stale?', 'ls', ANSWER, secret)
  await turn(BOTH, 'pwd', 'Done.')
  expect(await sent()).toEqual({})
})
