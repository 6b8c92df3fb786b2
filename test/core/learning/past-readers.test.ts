import { renameSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { claudeRow, codexRow, jsonLines, writeLogFile } from '../../../scripts/lab/other-agents.ts'
import { DAY_MS } from '../../../src/core/base/calendar.ts'
import { fakeKey } from '../../support/files.ts'
import { PNPM, T0, pastWorld } from './past-support.ts'

describe('only what a person typed is read', () => {
  test('Claude Code', async () => {
    const world = pastWorld()
    let time = T0
    const row = (content, rest = {}) => claudeRow('a', world.workspace(), time++, content, rest)
    const rejected =
      "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\ntyped 3"
    const queued = (origin, prompt) =>
      row('', {
        type: 'attachment',
        attachment: { type: 'queued_command', commandMode: 'prompt', origin, prompt },
      })
    const rows = [
      { type: 'permission-mode', sessionId: 'a' },
      row(`typed 1 ${fakeKey()}`),
      row([
        { type: 'text', text: '<ide_selection>NO</ide_selection>' },
        { type: 'text', text: 'typed 2<system-reminder>NO</system-reminder>' },
      ]),
      row([{ type: 'tool_result', is_error: true, content: rejected }]),
      queued({ kind: 'human' }, [{ type: 'text', text: 'typed 4' }]),
      queued({ kind: 'peer' }, 'NO'),
      row([
        { type: 'tool_result', content: 'the user said: NO' },
        { type: 'text', text: 'NO' },
      ]),
      ...['isMeta', 'isCompactSummary', 'isSidechain'].map((flag) => row('NO', { [flag]: true })),
      row('NO', { origin: { kind: 'task-notification' } }),
      row('NO', { type: 'assistant' }),
      row('<local-command-stdout>NO</local-command-stdout>'),
      row('<command-name>/model</command-name><command-args>NO</command-args>'),
      row('[Request interrupted by user]'),
      row('<session-start-hook>NO</session-start-hook> NO'),
      row('<goal>NO</goal>'),
      row('<ide_selection>NO, and cut off'),
      row('go ahead'),
      '{"type":"user","torn',
      { type: 'from-a-later-release' },
    ]
    world.claude('a.jsonl', rows)
    world.claude('a/subagents/agent-1.jsonl', [row('NO')])
    world.claude('side.jsonl', [row('NO', { isSidechain: true }), row('NO')])
    world.claude('fork.jsonl', [
      row('NO', { forkedFrom: { sessionId: 'a' } }),
      { ...rows[1], uuid: 'new' },
      { ...rows[2], timestamp: '2026-04-01T00:00Z' },
      row('typed 5'),
    ])
    const prompts = [
      ['typed 0', -DAY_MS],
      ['typed 5', 99],
      ['/clear', 100],
    ]
    writeLogFile(
      join(world.folder, 'claude', 'history.jsonl'),
      jsonLines(
        prompts.map(([display, at]) => ({ display, timestamp: T0 + at, project: world.workspace() })),
      ),
    )
    expect(await world.ask('past-preview', { from: 'claude-code' })).toMatchObject({
      messages: 6,
      skippedRows: 1,
      leftOut: { copies: 3 },
    })
    expect(world.calls).toEqual([])
    await world.listen('claude-code')
    expect(world.sent()).toEqual([
      'typed 0',
      'typed 1 [redacted:api-key]',
      'typed 2',
      'typed 3',
      'typed 4',
      'typed 5',
    ])
  })

  test('Codex, in both formats, compressed, and forked', async () => {
    const world = pastWorld()
    let time = T0
    const meta = (id, rest = {}) => codexRow(time++, 'session_meta', { id, cwd: world.workspace(), ...rest })
    const legacy = (message) => codexRow(time++, 'event_msg', { type: 'user_message', message })
    const item = (type, text) =>
      codexRow(time++, 'event_msg', {
        type: 'item_completed',
        item: { type, content: [{ type: 'text', text }] },
      })
    const repeated = codexRow(time, 'response_item', {
      type: 'message',
      role: 'user',
      content: [{ type: 'input_text', text: 'NO' }],
    })
    const fromEditor = '# Context from my IDE setup:\nNO\n## My request for Codex:\ntyped 2'
    world.codex('rollout-a.jsonl', jsonLines([meta('a'), repeated, legacy('typed 1'), legacy(fromEditor)]))
    world.codex(
      'rollout-b.jsonl.zst',
      zstdCompressSync(jsonLines([meta('b'), item('UserMessage', 'typed 3'), item('AgentMessage', 'NO')])),
    )
    world.codex(
      'rollout-0-fork.jsonl',
      jsonLines([meta('c'), meta('a'), legacy('typed 1'), legacy(fromEditor), legacy('typed 4')]),
    )
    world.codex('rollout-d.jsonl', jsonLines([meta('d', { source: { subagent: 'review' } }), legacy('NO')]))
    await world.listen('codex')
    expect(world.sent()).toEqual(['typed 1', 'typed 2', 'typed 3', 'typed 4'])
  })

  test('SpecStory, saved twice, with CRLF, a quoted speaker and a fence that is never closed', async () => {
    const world = pastWorld()
    const blocks = [
      '_**User (2025-10-16 13:36Z)**_\n\ntyped 1\n\n---\n\nin two parts',
      '_**Agent (model x)**_\n\n```md\n_**User**_\n\nNO\n```\n\n```sh\nnever closed',
      '_**User**_\n\n@agent Continue: "Continue to iterate?"',
      '_****_\n\nNO',
      '_**User**_\n\ntyped 2',
      '_**Assistant**_\n\n```ts\nNO\n```',
    ]
    const save = (name, count) =>
      writeLogFile(
        join(world.workspace(), '.specstory', 'history', name),
        `\ufeff<!-- Generated by SpecStory -->\n\n${blocks.slice(0, count).join('\n\n---\n\n')}\n`.replaceAll(
          '\n',
          '\r\n',
        ),
      )
    save('2025-10-16_13-36Z-short.md', 1)
    save('2025-10-16_13-36Z-other-title.md', 6)
    world.hears('typed 2', { text: PNPM })
    await world.listen(world.workspace())
    expect(world.sent()).toEqual(['typed 1\n\n---\n\nin two parts', 'typed 2'])
    const [{ scope, tellings }] = await world.inbox()
    expect([scope, new Date(tellings[0].saidAt).toISOString().slice(0, 10)]).toEqual([
      world.workspace(),
      '2025-10-16',
    ])
  })

  test("the harness's own logs, without what was heard live, a subagent's task or a script's repeats", async () => {
    const world = pastWorld()
    world.log('old', ['typed 1', 'typed 2'])
    world.log('child', ['NO'], { parent: 'old', subagent: true })
    for (const id of ['run1', 'run2']) world.log(id, ['nightly task'])
    await world.teach('heard live')
    await world.listen('dsh')
    world.log('run3', ['nightly task'])
    await world.listen('dsh')
    expect(world.sent()).toEqual(['heard live', 'typed 1', 'typed 2', 'nightly task'])
  })

  test('a file that is no log is named, and nothing is written beside it', async () => {
    const world = pastWorld()
    const folder = join(world.folder, 'logs')
    const files = [
      writeLogFile(join(folder, 'a.jsonl'), '{"id":1}\n'),
      writeLogFile(join(folder, 'b.md'), '# Notes'),
    ]
    const before = statSync(folder).mtimeMs
    expect((await world.ask('past-files-preview', { from: folder })).skippedFiles).toEqual(
      files.map((path) => ({ path, reason: 'unknown-format' })),
    )
    expect(statSync(folder).mtimeMs).toBe(before)
    expect(await world.try('past-files-preview', { from: 'codex' })).toMatchObject({ reason: 'no-history' })
    expect(await world.try('past-preview', { from: folder })).toMatchObject({ code: 'bad-request' })
  })
})

describe('each message is read whole, and once', () => {
  const prompts = (world, rows) =>
    writeLogFile(
      join(world.folder, 'claude', 'history.jsonl'),
      jsonLines(
        rows.map(([display, timestamp]) => ({
          display,
          timestamp,
          sessionId: 'a',
          project: world.workspace(),
        })),
      ),
    )
  const story = (folder, blocks) =>
    writeLogFile(
      join(folder, '.specstory', 'history', 'chat.md'),
      `# Chat\n\n${blocks.join('\n\n---\n\n')}\n`,
    )

  test('a tag that is only talked about stays, and a file may have any name', async () => {
    const world = pastWorld()
    const texts = ['Never echo a <system-reminder> tag, and use pnpm.', 'Wrap it in <goal>x</goal> always.']
    world.said('agent-log copy', T0, texts)
    await world.listen('claude-code')
    expect(world.sent()).toEqual(texts)
  })

  test("Claude Code's list of prompts adds only what no transcript has, and keeps a rule that was said again", async () => {
    const world = pastWorld()
    const old = ['pnpm here', 'npm now', 'pnpm here', '/etc/hosts is off limits']
    world.said('a', T0 + 500, ['fix this: a long paste', 'typed after cd'], world.workspace('deeper'))
    prompts(world, [
      ...old.map((text, n) => [text, T0 - DAY_MS + n]),
      ['[Pasted text #1 +3 lines]', T0 - 2 * DAY_MS],
      ['fix this: [Pasted text #1 +20 lines]', T0],
      ['typed after cd', T0 + 59_000],
    ])
    await world.listen('claude-code')
    expect(world.sent()).toEqual([...old, 'fix this: a long paste', 'typed after cd'])
  })

  test.each([
    [0, 1, 2],
    [1, 0, 2],
    [2, 0, 1],
  ])('a transcript, its list of prompts and its SpecStory copy, in the order %i %i %i', async (...order) => {
    const world = pastWorld()
    const paths = [
      world.said('a', T0 + 500, ['typed 1', 'typed 2']),
      prompts(world, [
        ['typed 1', T0],
        ['typed 2', T0 + 60_000],
      ]),
      story(world.workspace(), ['_**User (2026-03-01 10:00:00Z)**_\n\ntyped 1']),
    ]
    for (const index of order) await world.listen(paths[index])
    await world.listen('claude-code')
    expect(world.sent()).toEqual(['typed 1', 'typed 2'])
  })

  test('logs that were moved, and are reached through links', async () => {
    const world = pastWorld()
    const [first, second, links] = [
      world.workspace('first'),
      join(world.folder, 'second'),
      world.workspace('links'),
    ]
    story(first, ['_**User**_\n\ntyped 1', '_**User**_\n\ntyped 2'])
    await world.listen(first)
    renameSync(first, second)
    symlinkSync(second, join(links, 'project'), 'junction')
    symlinkSync(links, join(links, 'loop'), 'junction')
    expect(await world.ask('past-files-preview', { from: links })).toMatchObject({
      files: 1,
      messages: 0,
      leftOut: { heard: 2 },
    })
  })

  test("SpecStory's local times, message ids, sidechains and stray fences", async () => {
    const world = pastWorld()
    story(world.workspace(), [
      '_**User (2026-02-28 23:30:00-0700)**_\n<!-- message-id: 1 -->\n\ntyped 1\n```\ncode```',
      '_**Agent (m)**_\n\n```\nNO\n```\n\nNO\n\n```',
      '_**User (2026-02-28 23:31:00-0700)**_\n\ntyped 2\n\n---',
      '_**User - sidechain (2026-02-28 23:32:00-0700)**_\n\nNO',
      '_**Agent (m)**_\n\n```\nNO\n```',
    ])
    const preview = await world.ask('past-files-preview', { from: world.workspace() })
    expect(preview.from).toBe(Date.parse('2026-03-01T06:30Z'))
    await world.listen(world.workspace())
    expect(world.sent()).toEqual(['typed 1\n[pasted]', 'typed 2'])
  })

  test('a byte-order mark and CRLF change nothing, and UTF-16 is named as the cause', async () => {
    const world = pastWorld()
    const text = `\ufeff${jsonLines([claudeRow('a', world.workspace(), T0, '用中文回答')])}`.replace(
      '\n',
      '\r\n',
    )
    writeLogFile(join(world.folder, 'logs', '会话 (1).JSONL'), text)
    const path = writeLogFile(join(world.folder, 'logs', 'wide.jsonl'), Buffer.from(text, 'utf16le'))
    expect(await world.ask('past-files-preview', { from: join(world.folder, 'logs') })).toMatchObject({
      messages: 1,
      skippedRows: 0,
      skippedFiles: [{ path, reason: 'not-utf8' }],
    })
  })
})
