import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { claudeRow, jsonLines, writeLogFile } from '../../scripts/lab/other-agents.ts'
import { routeIn } from '../../src/core/agents/claude-code/live.ts'
import { COMMON } from '../../src/core/base/i18n/common.ts'
import { translator } from '../../src/core/base/i18n/translate.ts'
import { runDue } from '../../src/core/learning/run-due.ts'
import { whyView } from '../../src/core/operations/views/receipt.ts'
import { trendOf } from '../../src/core/review/trend.ts'
import { weeklyReview } from '../../src/core/review/weekly.ts'
import { hookWorld, hookedTalk } from '../support/hooks.ts'

const RULE = 'Never run tool1.'
const TEACH = `From now on: ${RULE}`
const PATCH = '*** Begin Patch\n*** Add File: src/a.ts\n+let a: any\n*** End Patch'

async function armed(world, conditions, text = 'Keep the rule.') {
  const { id } = await world.add(text)
  await world.ask('check-set', { id, conditions, state: 'armed' })
  return id
}

describe.each([
  ['claude-code', (cwd) => ['Write', { file_path: join(cwd, 'src/a.ts'), content: 'let a: any' }]],
  ['codex', () => ['apply_patch', { command: PATCH }]],
])('%s', (agent, writing) => {
  test('a rule is heard on its own provider, shown once, and reaches the harness', async () => {
    const world = hookWorld()
    const talk = hookedTalk(world, agent)
    await talk.say(TEACH)
    expect(world.calls.map(({ provider }) => provider)).toEqual([agent, agent])
    expect([await talk.say('Add a licence file'), await talk.say('List all open ports')]).toEqual([
      undefined,
      undefined,
    ])
    expect(talk.shown).toEqual([
      `Tacit will remember: ${RULE}`,
      expect.stringMatching(/^Tacit now stops: .*tool1/),
    ])
    expect(world.converse('s1').steering()).toContain(RULE)
    const [{ id }] = await world.directives()
    const { quotes } = whyView(
      translator(COMMON, 'en'),
      (await world.ask('directive-why', { id })).why,
      String,
    )
    expect(quotes[0].about).toContain(agent === 'codex' ? 'Codex' : 'Claude Code')
  })

  test('a rule from elsewhere arrives after the next tool call, and only then', async () => {
    const world = hookWorld()
    const talk = hookedTalk(world, agent)
    await talk.prompt('Add a licence file')
    await world.add(RULE)
    expect((await talk.use('Bash', { command: 'ls' })).context).toContain(RULE)
    expect(await talk.use('Bash', { command: 'ls' })).toEqual({})
  })

  test.each([{ paths: ['src/**'] }, { text: ':\\s*any\\b', in: ['**/*.ts'] }])(
    '%j turns a write back once',
    async (conditions) => {
      const world = hookWorld()
      await armed(world, conditions)
      const talk = hookedTalk(world, agent)
      await talk.prompt('Add a module')
      expect((await talk.use(...writing(talk.cwd))).reminder).toContain('Keep the rule.')
      expect((await talk.use(...writing(talk.cwd))).reminder).toBeUndefined()
      await talk.stop()
      const { account } = await world.ask('turn-why', { sessionId: talk.id })
      expect(account).toMatchObject({ agent, turn: 1, rules: [{ broken: true, reminders: 1 }] })
    },
  )

  test('a finish check gives one more step, unless its command has run', async () => {
    const world = hookWorld()
    await armed(world, { after: ['src/**'], run: 'pnpm test' })
    const talk = hookedTalk(world, agent)
    await talk.prompt('Add a module')
    await talk.use(...writing(talk.cwd))
    expect((await talk.stop()).reminder).toContain('pnpm test')
    expect((await talk.stop()).reminder).toBeUndefined()
    await talk.prompt('Add another one')
    await talk.use(...writing(talk.cwd))
    await talk.use('Bash', { command: 'pnpm test' })
    expect((await talk.stop()).reminder).toBeUndefined()
  })

  test("a call in a subfolder is placed there, and the conversation's globs stay where they were", async () => {
    const world = hookWorld()
    await armed(world, { paths: ['db/seeds/**'] })
    const talk = hookedTalk(world, agent)
    await talk.prompt('Tidy up')
    const call = (command) =>
      talk.hook('PreToolUse', {
        cwd: world.workspace('project/db'),
        tool_name: 'Bash',
        tool_input: { command },
      })
    expect((await call('rm seeds/a.sql')).reminder).toBeDefined()
    expect((await call('rm db/seeds/a.sql')).reminder).toBeUndefined()
  })

  test("a one-shot run's rule waits in the inbox, however often it is said, until a person says it", async () => {
    const world = hookWorld()
    for (const task of [TEACH, `${TEACH} That replaces: Nothing.`])
      await hookedTalk(world, agent, { oneShot: true }).say(task)
    expect(await world.directives()).toEqual([])
    expect((await world.ask('inbox')).items).toMatchObject([{ text: RULE, reason: 'one-shot' }])
    await hookedTalk(world, agent).say(TEACH + ' That replaces: Nothing else.')
    expect(await world.directives()).toMatchObject([{ text: RULE }])
  })

  test('6,000 characters of Chinese are fitted to what it takes, and what is left out is named', async () => {
    const world = hookWorld({ maxSteeringChars: 20_000 })
    const rules = Array.from({ length: 120 }, (_, index) => `规则${index}：${'请保持简洁'.repeat(19)}。`)
    world.put('profile.json', {
      directives: rules.map((text, index) => ({ id: `d${index}`, text, source: 'user' })),
    })
    const talk = hookedTalk(world, agent)
    const { context } = await talk.hook('SessionStart', { source: 'startup' })
    expect(agent === 'codex' ? Buffer.byteLength(context) : context.length).toBeLessThanOrEqual(9400)
    const { remembered, leftOut } = await world.ask('in-force', { sessionId: talk.id })
    expect(rules.filter((text) => context.includes(text))).toHaveLength(remembered.length)
    expect(remembered.length + leftOut.length).toBe(120)
    await talk.say('继续做下一件事')
    expect(talk.shown).toEqual([
      expect.stringContaining(`: ${leftOut.length}. `),
      ...leftOut.slice(0, 5).map(({ text }) => `- ${text}`),
    ])

    // Withdrawing these and giving as many others takes two notes.
    world.put('profile.json', {
      directives: rules.map((text, index) => ({ id: `e${index}`, text: `新${text}`, source: 'user' })),
    })
    const notes = [await talk.say('再做一件事'), await talk.say('写一个说明文件')]
    for (const note of notes)
      expect(agent === 'codex' ? Buffer.byteLength(note) : note.length).toBeLessThanOrEqual(9400)
    expect(notes.join('\n').match(/^- 规则/gm)).toHaveLength(remembered.length)
  })
})

test('text that nobody typed is not heard, and opens no turn', async () => {
  const world = hookWorld()
  const talk = hookedTalk(world, 'claude-code')
  await talk.say(`<task-notification>\n${TEACH}\n</task-notification>`)
  await hookedTalk(world, 'codex', { parent: talk.id }).say(TEACH)
  expect(world.calls).toEqual([])
  expect((await world.try('turn-why', { sessionId: talk.id })).code).toBe('not-retained')
})

test('a message during a turn belongs to it, and a turn that was interrupted still ends', async () => {
  const world = hookWorld()
  const talk = hookedTalk(world, 'codex')
  await talk.prompt('Add a module')
  await talk.hook('UserPromptSubmit', { prompt: 'And a test for it' })
  await talk.prompt('Stop, describe the parser')
  expect((await world.ask('turn-why', { sessionId: talk.id })).account.turn).toBe(1)
  await talk.hook('SessionEnd')
  expect((await world.ask('turn-why', { sessionId: talk.id })).account.turn).toBe(2)
  expect((await world.ask('conversation-find', { given: 'last' })).sessionId).toBe(talk.id)
})

test('a command that fails in Claude Code has run, and an edit that fails has not', async () => {
  const world = hookWorld()
  await armed(world, { after: ['src/**'], run: 'pnpm test' })
  const talk = hookedTalk(world, 'claude-code')
  const write = { file_path: join(talk.cwd, 'src/a.ts'), content: 'x' }
  const fail = async (tool_name, tool_input, error) => {
    for (const event of ['PreToolUse', 'PostToolUseFailure'])
      await talk.hook(event, { tool_name, tool_input, tool_use_id: 'c', error })
  }
  await talk.prompt('Add a module')
  await talk.use('Write', write)
  await fail('Bash', { command: 'pnpm test' }, 'Exit code 1')
  await fail('Write', write, 'File has not been read yet')
  expect((await talk.stop()).reminder).toBeUndefined()
})

test("a read check sees Claude Code's Read", async () => {
  const world = hookWorld()
  await armed(world, { read: ['**/.env'] })
  const talk = hookedTalk(world, 'claude-code')
  await talk.prompt('Find the port')
  expect((await talk.use('Read', { file_path: join(talk.cwd, '.env') })).reminder).toBeDefined()
})

describe('what the user has ruled out', () => {
  const inYaml = (world, config) => {
    mkdirSync(world.home, { recursive: true })
    writeFileSync(join(world.home, 'cordis.patch.yml'), JSON.stringify([{ id: 'tacit', config }]))
  }
  test.each([
    ['an exclusion', (world) => world.set({ excludedWorkspaces: [world.workspace()] })],
    ['an exclusion in YAML', (world) => inYaml(world, { excludedWorkspaces: [world.workspace()] })],
    [
      'an exclusion of the folder moved to',
      (world) => world.set({ excludedWorkspaces: [world.workspace('project/secret')] }),
    ],
    ['a pause', (world) => world.set({ paused: true })],
    ['a pause in YAML', (world) => inYaml(world, { paused: true })],
  ])('%s keeps the message and the turn out of the store', async (_, ruleOut) => {
    const world = hookWorld()
    await ruleOut(world)
    const talk = hookedTalk(world, 'claude-code')
    const moved = { cwd: world.workspace('project/secret') }
    await talk.prompt(TEACH, moved)
    await talk.stop(moved)
    expect(world.tacit.store.all('SELECT turn FROM messages UNION ALL SELECT turn FROM turns')).toEqual([])
  })

  test('forgetting the conversation deletes its rule and its turns', async () => {
    const world = hookWorld()
    const talk = hookedTalk(world, 'codex')
    await talk.say(TEACH)
    await world.ask('forget', { sessionId: talk.id, withDirectives: true })
    expect(await world.directives()).toEqual([])
    expect((await world.try('turn-why', { sessionId: talk.id })).code).toBe('not-retained')
  })
})

describe('a message goes only to the provider that has it', () => {
  test("the harness leaves another agent's alone, and that agent's command leaves the harness's", async () => {
    const world = hookWorld()
    await hookedTalk(world, 'claude-code', {
      env: { ANTHROPIC_BASE_URL: 'https://gateway.example/v1' },
    }).prompt(TEACH)
    await world.converse('s1', { queueOnly: true }).say('From now on: Never run tool2.')
    const heard = async (reaches) => {
      world.tacit.model.reaches = reaches
      world.calls.length = 0
      await world.drain()
      return world
        .callsOf('teachings')
        .map(({ provider, input }) => [provider, ...input.messages.map(({ text }) => text)])
    }
    expect(await heard((provider) => provider === 'claude-code')).toEqual([])
    expect(await heard(undefined)).toEqual([['deepseek-official', 'From now on: Never run tool2.']])
    expect(await heard((provider) => provider === 'claude-code@gateway.example')).toEqual([
      ['claude-code@gateway.example', TEACH],
    ])
  })

  test.each([
    [{}, 'claude-code'],
    [{ ANTHROPIC_BASE_URL: 'https://api.anthropic.com/' }, 'claude-code'],
    [{ ANTHROPIC_BASE_URL: 'http://me:pw@localhost:4000/x' }, 'claude-code@localhost:4000'],
    [{ CLAUDE_CODE_USE_BEDROCK: '1' }, 'claude-code@bedrock'],
    [{ CLAUDE_CODE_USE_VERTEX: '0' }, 'claude-code'],
  ])("Claude Code's with %j is %s", (env, provider) => expect(routeIn(env).provider).toBe(provider))
})

test('listening to the logs leaves out what was heard live', async () => {
  const world = hookWorld()
  const talk = hookedTalk(world, 'claude-code')
  await talk.say(TEACH)
  const rows = ['Said before the hooks were there', TEACH].map((text, index) =>
    claudeRow(talk.id, talk.cwd, world.now + index, text),
  )
  const from = writeLogFile(join(world.folder, 'logs', `${talk.id}.jsonl`), jsonLines(rows))
  expect(await world.ask('past-files-preview', { from })).toMatchObject({
    messages: 1,
    leftOut: { heard: 1 },
  })
})

test('a message with no cue is due once its conversation ends', async () => {
  const world = hookWorld()
  const talk = hookedTalk(world, 'codex')
  await talk.prompt('Add a licence file')
  expect((await runDue(world.tacit)).listened).toBe(0)
  await talk.hook('SessionEnd')
  expect((await runDue(world.tacit)).listened).toBe(1)
})

async function judgedWorld(state) {
  const world = hookWorld()
  const { id } = await world.add('Keep changes small.')
  await world.ask('check-set', { id, conditions: { judge: true }, state })
  world.respond = ({ kind }) =>
    kind === 'record_breaches'
      ? { args: { breaches: [{ id, quote: 'src/a.ts +1', why: 'It was not asked for.' }] } }
      : undefined
  return world
}

test('a judged check that only watches holds no turn; its finding is shown once, and can be passed on', async () => {
  const world = await judgedWorld('watching')
  const talk = hookedTalk(world, 'codex')
  await talk.prompt('Fix the typo')
  await talk.use('apply_patch', { command: PATCH })
  expect([(await talk.stop()).reminder, world.calls]).toEqual([undefined, []])
  await world.drain()
  await talk.prompt('Describe the parser')
  await world.ask('inbox-act', { action: 'keep', id: (await world.ask('inbox')).items[0].id })
  expect((await talk.prompt('Add a licence file')).context).toContain('Here: "src/a.ts +1"')
  expect(talk.shown).toEqual([
    'Tacit: This looks broken: Keep changes small. (tacit inbox)',
    'The agent, in turn 1: “src/a.ts +1”',
  ])
})

test('a judged check that the user armed gives the turn another step', async () => {
  const world = await judgedWorld('armed')
  const talk = hookedTalk(world, 'codex')
  await talk.prompt('Fix the typo')
  await talk.use('apply_patch', { command: PATCH })
  expect((await talk.stop({ last_assistant_message: 'Fixed.' })).reminder).toContain('Keep changes small.')
  expect(world.callsOf('breaches')).toMatchObject([
    { provider: 'codex', input: { request: 'Fix the typo', answer: 'Fixed.' } },
  ])
  expect((await talk.stop()).reminder).toBeUndefined()
})

test('their turns are counted, but are no part of a rate or of the trend', async () => {
  const world = hookWorld()
  await hookedTalk(world, 'claude-code').say('Add a licence file')
  expect(weeklyReview(world.tacit).thisWeek).toMatchObject({
    turns: 1,
    messyRate: null,
    correctionRate: null,
  })
  expect(trendOf(world.tacit, 1).turns).toBe(0)
})
