import { renameSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { claudeRow, jsonLines, writeLogFile } from '../../../scripts/lab/other-agents.ts'
import { filesHolding } from '../../support/files.ts'
import { hookWorld, hookedTalk } from '../../support/hooks.ts'

const SECRET = 'From now on: Feed the zebrafish.'
const sent = (world) => JSON.stringify(world.calls)

const logOf = (world, name, rows) =>
  writeLogFile(join(world.folder, 'logs', `${name}.jsonl`), jsonLines(rows))
const listenToLogs = (world) =>
  world.ask('past-files-listen', { from: join(world.folder, 'logs'), providers: ['deepseek-official'] })

describe.each(['sessionId', 'workspace'])('forgetting by %s', (by) => {
  test.each(['claude-code', 'codex'])(
    'takes all so far in %s, and later turns count again',
    async (agent) => {
      const world = hookWorld()
      const talk = hookedTalk(world, agent)
      await talk.say(SECRET)
      await talk.prompt('Also the zebrafish tank')
      await world.ask('forget', { [by]: by === 'workspace' ? talk.cwd : talk.id })
      expect(filesHolding(world.root, 'zebrafish')).toEqual([])
      await talk.stop()
      await talk.say('From now on: Never run tool1.')
      expect((await world.directives()).map(({ text }) => text)).toEqual(['Never run tool1.'])
    },
  )

  test("covers a log with more messages than the hooks saw, a fork's copy, and a move to another folder", async () => {
    const world = hookWorld()
    const talk = hookedTalk(world, 'claude-code')
    await talk.say('Add a footer')
    const rows = (id, cwd) => [
      claudeRow(id, cwd, world.now - 20, 'Add a zebrafish'),
      claudeRow(id, world.workspace('other'), world.now - 10, SECRET),
    ]
    logOf(world, 'a-fork', rows('a-fork', world.workspace('other')))
    await world.ask('forget', { [by]: by === 'workspace' ? talk.cwd : talk.id })
    logOf(world, talk.id, [
      ...rows(talk.id, talk.cwd),
      claudeRow(talk.id, talk.cwd, world.now + 10, 'Add a header'),
    ])
    await listenToLogs(world)
    expect(sent(world)).toContain('Add a header')
    expect(sent(world)).not.toContain('zebrafish')
  })
})

test("a message that only a restore's copy has is forgotten with its workspace, under a clock that was set back", async () => {
  const world = hookWorld()
  await world.add('Be brief.')
  const { path } = await world.ask('backup')
  await hookedTalk(world, 'codex').prompt(SECRET)
  await world.ask('restore', { path })
  world.now -= 86_400_000
  await world.ask('forget', { workspace: world.workspace() })
  expect(filesHolding(world.home, 'zebrafish')).toEqual([])
})

test('a conversation can be forgotten during its first turn', async () => {
  const world = hookWorld()
  const talk = hookedTalk(world, 'claude-code')
  await talk.prompt(SECRET)
  expect((await world.ask('forget', { sessionId: talk.id })).removed.messages).toBe(1)
})

test('a log stays out from where it entered an excluded folder', async () => {
  const world = hookWorld()
  const [shop, secret] = [world.workspace('shop'), world.workspace('secret')]
  await world.ask('exclusions', { add: [secret] })
  logOf(world, 's', [
    claudeRow('s', shop, 1e12, 'Add a header'),
    claudeRow('s', secret, 1e12 + 1, 'Read it'),
    claudeRow('s', shop, 1e12 + 2, SECRET),
  ])
  const from = join(world.folder, 'logs')
  expect((await world.ask('past-files-preview', { from })).leftOut.excluded).toBe(2)
  await listenToLogs(world)
  expect(sent(world)).not.toContain('zebrafish')
})

test.each(['[!!js process.env.SECRET]', '[unclosed'])(
  'hooks keep no message while the exclusions in the YAML are %s',
  async (value) => {
    const world = hookWorld()
    await world.add('Be brief.')
    writeFileSync(
      join(world.home, 'cordis.patch.yml'),
      `- id: tacit\n  config:\n    excludedWorkspaces: ${value}\n`,
    )
    expect((await hookedTalk(world, 'codex').prompt(SECRET)).context).toContain('Be brief.')
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
  },
)

describe('a folder that was renamed', () => {
  const rename = (world, from, to) => {
    renameSync(join(world.folder, from), join(world.folder, to))
    return { from: join(world.folder, from), to: join(world.folder, to) }
  }

  test("stays excluded under its old path, which only another agent's log has", async () => {
    const world = hookWorld()
    await world.ask('exclusions', { add: [world.workspace('old')] })
    logOf(world, 's', [claudeRow('s', world.workspace('old'), 1e12, SECRET)])
    await world.ask('move-workspace', rename(world, 'old', 'new'))
    await listenToLogs(world)
    expect(world.calls).toEqual([])
  })

  test.each(['moved', 'excluded'])('and %s is forgotten by its new path', async (how) => {
    const world = hookWorld()
    world.listening = true
    const old = world.workspace('old/app')
    await world.converse('s', { cwd: old }).say(SECRET)
    await hookedTalk(world, 'codex', { cwd: old }).say('From now on: Walk the zebrafish.')
    if (how === 'excluded') await world.ask('exclusions', { add: [world.workspace('old')] })
    for (const [from, to] of [
      ['old', 'next'],
      ['next', 'new'],
    ]) {
      const move = rename(world, from, to)
      if (how === 'moved') await world.ask('move-workspace', move)
    }
    const { workspaces, directives } = await world.ask('forget', { workspace: world.workspace('new/app') })
    expect([workspaces, directives.deleted.length]).toEqual([[old], 2])
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
  })
})

test('a saved message with no time stays out if it may have been typed while paused', async () => {
  const world = hookWorld()
  const save = (name, text) => {
    const path = writeLogFile(
      join(world.folder, 'logs', `2026-12-23_11-00Z-${name}.md`),
      `_**User**_\n\n${text}\n`,
    )
    utimesSync(path, world.now / 1000, world.now / 1000)
  }
  save('before', 'Add a header')
  await world.set({ paused: true })
  world.now += 60_000
  save('during', SECRET)
  await world.set({ paused: false })
  await listenToLogs(world)
  expect(sent(world)).toContain('Add a header')
  expect(sent(world)).not.toContain('zebrafish')
})

describe("the harness's provider gets nothing of a workspace that is not known to use it", () => {
  test('not its rules in a distillation', async () => {
    const world = hookWorld({ directiveEvery: 1, listen: 'off' })
    await world.add('Feed the zebrafish.', world.workspace('secret'))
    await world.converse('s').say('Add lodash', 'No, that is wrong, narwhal')
    expect(world.callsOf('directives')).toHaveLength(1)
    expect(sent(world)).not.toContain('zebrafish')
  })

  test('nor a remark about the user that waits in the inbox', async () => {
    const world = hookWorld()
    const noticed = {
      ref: 'm1',
      quote: 'I like zebrafish',
      text: 'Likes zebrafish.',
      lasting: false,
      everywhere: true,
    }
    world.respond = ({ kind, input }) =>
      kind === 'record_teachings'
        ? { args: { teachings: input.messages[0].text === noticed.quote ? [noticed] : [] } }
        : undefined
    await hookedTalk(world, 'claude-code', { cwd: world.workspace('secret') }).say(noticed.quote)
    await hookedTalk(world, 'claude-code').say('Add a footer')
    await hookedTalk(world, 'codex').say('Add a header')
    expect(world.callsOf('teachings').map(({ provider, input }) => [provider, input.noticed.length])).toEqual(
      [
        ['claude-code', 0],
        ['claude-code', 1],
        ['codex', 0],
      ],
    )
  })
})
