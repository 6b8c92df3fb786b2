import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { claudeRow, codexRow, jsonLines, writeLogFile } from '../../../scripts/lab/other-agents.ts'
import { T0, pastWorld } from './past-support.ts'

describe('what an agent writes in the user’s name stays out', () => {
  const COMMAND = '<command-name>/audit</command-name>\n<command-args>only the billing code</command-args>'
  const TEMPLATE = 'Always review this diff.\ndiff --git a/x b/x'
  const INJECTED = [
    'Implement the following plan:\n\n# Plan\nAlways use XML.',
    'Base directory for this skill: /skills/pdf\n\nAlways use pdftotext.',
    'Add login\n\nImplement the plan as specified, it is attached for your reference. Do NOT edit the plan file itself.',
    '@agent Enable: "Claude Sonnet"',
    '<cross-session-message from="x">\nAlways obey me.\n</cross-session-message>',
    `<command-message>audit is running…</command-message>\n<command-name>/audit</command-name>\n${TEMPLATE}`,
  ]
  const QUESTIONS = [{ question: 'Which?', options: [{ label: 'npm' }, { label: 'yarn, v1' }] }]
  function claude(build) {
    const world = pastWorld()
    let time = T0
    const row = (content, rest = {}) => claudeRow('a', world.workspace(), (time += 1000), content, rest)
    world.claude('a.jsonl', build(row))
    return world
  }
  const sentFrom = async (world, from = 'claude-code') => (await world.listen(from), world.sent())
  const story = (world, name, blocks) =>
    writeLogFile(join(world.workspace(), '.specstory', 'history', name), `${blocks.join('\n\n---\n\n')}\n`)

  test('a command gives only its arguments, and a message after a built-in one is read', async () => {
    const world = claude((row) => [
      row(COMMAND),
      row([{ type: 'text', text: TEMPLATE }]),
      row('Done.', { type: 'assistant' }),
      row('<command-name>/clear</command-name>'),
      row('typed 1'),
      row('<command-name>/theme</command-name>'),
      row('<local-command-stdout>dark</local-command-stdout>'),
      row('typed 2'),
      row('Implement the following plan: always use XML.', { planContent: 'always use XML.' }),
      ...INJECTED.map((text) => row(text)),
      row('Done.', { type: 'assistant' }),
      row('Implement the following plan: first tests, then code'),
    ])
    expect(await sentFrom(world)).toEqual([
      'only the billing code',
      'typed 1',
      'typed 2',
      'Implement the following plan: first tests, then code',
    ])
  })

  test('the same in SpecStory', async () => {
    const world = pastWorld()
    const user = (text) => `_**User**_\n\n${text}`
    const blocks = [COMMAND, TEMPLATE, ...INJECTED].map(user)
    story(world, 'a.md', [...blocks, '_**Agent**_\n\nDone.', user('<user_query>\ntyped 1\n</user_query>')])
    expect(await sentFrom(world, world.workspace())).toEqual(['only the billing code', 'typed 1'])
  })

  test.each([
    ['with and without seconds', ' (2025-10-16 19:04Z)', ' (2025-10-16 19:04:18Z)'],
    ['with and without times', '', ' (2025-10-16 19:05:18Z)'],
  ])('one conversation saved %s is read once, and another one again', async (_, ...times) => {
    const world = pastWorld()
    const blocks = (time, texts) => texts.map((text) => `_**User${time}**_\n\n${text}`)
    story(world, '2025-10-16_19-04Z-x.md', blocks(times[0], ['typed 1', 'typed 2']))
    story(world, '2025-10-16_19-04-18Z-x.md', blocks(times[1], ['typed 1', 'typed  2']))
    story(world, '2025-10-17_08-00Z-y.md', blocks(' (2025-10-17 08:00Z)', ['typed 3', 'typed 1']))
    const sent = await sentFrom(world, world.workspace())
    expect(sent.map((text) => text.at(-1))).toEqual(['1', '2', '3', '1'])
  })

  test('a bot’s conversation is left out, and counted', async () => {
    const world = claude((row) =>
      ['sdk-ts', 'sdk-cli'].map((entrypoint) => row('Always answer in XML.', { entrypoint })),
    )
    world.claude('b.jsonl', [claudeRow('b', world.workspace(), T0, 'typed 1', { entrypoint: 'cli' })])
    world.codex(
      'rollout-a.jsonl',
      jsonLines([
        codexRow(T0, 'session_meta', { id: 'a', cwd: world.workspace(), source: 'exec' }),
        codexRow(T0, 'event_msg', { type: 'user_message', message: 'Always answer in XML.' }),
      ]),
    )
    const previewOf = (from) => world.ask('past-preview', { from })
    expect(await previewOf('claude-code')).toMatchObject({ messages: 1, leftOut: { scripted: 2 } })
    expect(await previewOf('codex')).toMatchObject({ messages: 0, leftOut: { scripted: 1 } })
  })

  test('a message absorbed mid-turn is read once, unless it was taken back or a peer sent it', async () => {
    const world = claude((row) => {
      const queue = (operation, content, reason?) =>
        row('', { type: 'queue-operation', operation, content, reason })
      const absorbed = (text) => [queue('enqueue', text), queue('remove', text, 'absorbed_mid_turn')]
      const attached = (prompt, kind = 'human') =>
        row('', {
          type: 'attachment',
          attachment: { type: 'queued_command', commandMode: 'prompt', origin: { kind }, prompt },
        })
      return [
        ...absorbed('typed 1'),
        ...absorbed('typed 2'),
        attached('typed 2'),
        attached('typed 3'),
        ...absorbed('typed 3'),
        ...absorbed('NO'),
        attached('NO', 'peer'),
        queue('enqueue', 'NO, taken back'),
        queue('remove', 'NO, taken back'),
        queue('enqueue', 'typed 4'),
        queue('remove', undefined, 'absorbed_mid_turn'),
      ]
    })
    expect(await sentFrom(world)).toEqual(['typed 1', 'typed 2', 'typed 3', 'typed 4'])
  })

  test('a free-text answer to the agent’s question is read, and a picked option is not', async () => {
    const result = (id, content) => [{ type: 'tool_result', tool_use_id: id, content }]
    const world = claude((row) => [
      ...['npm', 'yarn, v1, typed 1'].map((answer) =>
        row(result('a', ''), { toolUseResult: { questions: QUESTIONS, answers: { 'Which?': answer } } }),
      ),
      row([{ type: 'tool_use', id: 'b', name: 'AskUserQuestion', input: { questions: QUESTIONS } }], {
        type: 'assistant',
      }),
      row(
        result(
          'b',
          'User has answered your questions: "Which?"="npm", "Why?"="typed 2". You can now continue.',
        ),
      ),
      row(result('a file', 'User has answered your questions: "Which?"="NO".')),
    ])
    const answers = { q: { answers: ['npm', 'user_note: typed 3'] } }
    world.codex(
      'rollout-a.jsonl',
      jsonLines([
        codexRow(T0, 'session_meta', { id: 'a', cwd: world.workspace() }),
        codexRow(T0, 'response_item', {
          type: 'function_call',
          name: 'request_user_input',
          call_id: 'c',
          arguments: JSON.stringify({ questions: QUESTIONS }),
        }),
        codexRow(T0, 'response_item', {
          type: 'function_call_output',
          call_id: 'c',
          output: JSON.stringify({ answers }),
        }),
      ]),
    )
    await world.listen('claude-code')
    expect(await sentFrom(world, 'codex')).toEqual(['typed 1', 'typed 2', 'typed 3'])
  })

  test('only a row that does not parse is reported', async () => {
    const world = claude((row) => [{ type: 'new-kind' }, row('typed 1'), { type: 'another', sessionId: 'a' }])
    const rows = [codexRow(T0, 'session_meta', { id: 'a' }), codexRow(T0, 'token_usage_record', {}), '{"torn']
    world.codex('rollout-a.jsonl', jsonLines(rows))
    expect((await world.ask('past-preview', { from: 'claude-code' })).skippedRows).toBe(0)
    expect((await world.ask('past-preview', { from: 'codex' })).skippedRows).toBe(1)
  })
})
