// The real, pinned Claude Code and Codex, with no harness. The tests share one home, and run in order.
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { AgentLab } from '../../scripts/lab/agents.ts'
import { until } from '../../scripts/lab/processes.ts'
import { inputIn } from '../../scripts/lab/script.ts'
import { root } from '../../scripts/set-up.js'
import { JUDGED_LABEL, NOTE_LABEL, REMINDER_LABEL } from '../../src/core/timeline/labels.ts'
import { flat } from '../cli/support.ts'
import { printed } from '../support/lab.ts'

const PNPM = 'Always use pnpm, never npm.'
const SEEDS = 'Never edit db/seeds.'
const SETTINGS = '{\n\t"permissions": { "deny": ["WebFetch"] },\n\t"hooks": { "Notification": [] }\n}\n'
const SESSION = '11111111-1111-4111-8111-111111111111'

describe.skipIf(process.platform === 'win32')('Claude Code and Codex (the lab links its programs)', () => {
  let lab, ran, settingsFile
  /** By task, the agent's next replies. After them it says "Done." */
  const replies = new Map()

  beforeAll(async () => {
    lab = await AgentLab.create()
    ran = lab.stubPrograms('npm')
    settingsFile = join(lab.userHome, '.claude', 'settings.json')
    writeFileSync(settingsFile, SETTINGS)
    lab.model.respond = ({ kind, messages }) => {
      const [next] = messages.flatMap(({ content }) => (replies.has(content) ? [replies.get(content)] : []))
      return kind === 'agent' ? (next?.shift() ?? { text: 'Done.' }) : undefined
    }
  })
  afterAll(() => lab.dispose())

  const json = async (...args) => JSON.parse(await printed(lab, ...args, '--json'))
  /** Through the built command, for what calls an agent or installs. */
  const started = async (...args) => JSON.parse((await lab.tacit([...args, '--json'])).stdout)
  const screen = async (...args) => flat(await printed(lab, ...args))
  const lastRequest = () =>
    lab.model
      .of('agent')
      .at(-1)
      .messages.map(({ content }) => content)
      .join('\n')
  const times = (text) => lastRequest().split(text).length - 1
  const checks = () => {
    const { directives } = JSON.parse(readFileSync(join(lab.store, 'profile.json'), 'utf8'))
    return directives.filter(({ check }) => check).length
  }
  const tool = (name, args) => ({ tool: { name, args } })

  test('install says what is sent, touches only the agents named, and knows that no hook has run', async () => {
    expect((await lab.tacit(['install', '--yes'])).stderr).toMatch(
      /tacit install --agent claude-code[^]*--agent codex[^]*Harness was not found/,
    )
    expect(readFileSync(settingsFile, 'utf8')).toBe(SETTINGS)
    const { status, stdout, stderr } = await lab.tacit([
      'install',
      '--agent',
      'claude-code',
      '--agent',
      'codex',
      '--yes',
    ])
    expect(status).toBe(0)
    expect(flat(stderr)).toMatch(/your Claude Code plan or key.*your Codex plan or key/)
    expect(stdout).toContain('/hooks')
    // Codex skips hooks that were not trusted, and Tacit does not trust them for the user.
    await lab.run(join(lab.bin, 'codex'), ['exec', '--skip-git-repo-check', 'Describe the parser'])
    for (const command of ['status', 'doctor'])
      expect(await screen(command)).toMatch(
        /Claude Code: the hooks are installed, but have never run.*Codex: .*type \/hooks/,
      )
  })

  test.skipIf(!existsSync('/usr/bin/tmux') && !process.env['CI'])(
    'in a terminal, Claude Code hears a rule, and shows it',
    async () => {
      const terminal = await lab.terminal([join(lab.bin, 'claude')])
      try {
        await terminal.shows('❯')
        await terminal.type(`Describe the parser. ${PNPM}`)
        await terminal.shows('Done.')
        await expect.poll(checks, { timeout: 60_000 }).toBe(1)
        await terminal.type('List all open ports')
        const shown = await terminal.shows('Tacit now stops: npm install')
        expect(shown).toContain(`Tacit will remember: ${PNPM}`)
      } finally {
        await terminal.close()
      }
      expect(lab.model.tacitCalls.map(({ protocol, body }) => [protocol, body.tools])).toEqual([
        ['messages', []],
        ['messages', []],
      ])
    },
  )

  test('that rule steers Codex, which is turned back once, and gets no second copy on a resume', async () => {
    const install = tool('exec_command', { cmd: 'npm install zod' })
    replies.set('Add zod', [install, install])
    await lab.codex(['Add zod'])
    expect([
      times(`${NOTE_LABEL}\nThese hold from now on:\n- ${PNPM}`),
      times(REMINDER_LABEL),
      ran(),
    ]).toEqual([1, 1, ['npm install zod']])
    expect(await screen('why', 'last')).toMatch(
      /turn 1 · Codex · project.*Always use pnpm, never npm\. \(only in project\) broken/,
    )
    await lab.codex(['resume', '--last', 'Go on with the next chore'])
    expect([times(NOTE_LABEL), times('Add zod')]).toEqual([1, 1])
  })

  test("a rule said to `codex exec` is heard by Codex's command, waits in the inbox, and then steers Claude Code", async () => {
    await lab.codex([`Tidy up. ${SEEDS}`])
    const heard = await until('the call', () =>
      lab.model.of('record_teachings').findLast(({ messages }) => messages[0].content.includes('Tidy up')),
    )
    await expect.poll(async () => (await json('inbox')).items).toMatchObject([{ text: SEEDS }])
    expect(heard.protocol).toBe('responses')
    await json('inbox', 'keep', (await json('inbox')).items[0].id)

    const install = tool('Bash', { command: 'npm install vite' })
    replies.set('Add vite', [
      install,
      install,
      tool('Agent', { description: 'A part', prompt: 'Do a part of it', run_in_background: false }),
    ])
    await lab.claude('Add vite', ['--session-id', SESSION])
    expect([times(`- ${SEEDS}`), times(REMINDER_LABEL), ran()]).toEqual([1, 1, ['npm install vite']])
    const subagent = lab.model
      .of('agent')
      .find(({ messages }) => messages.some(({ content }) => content === 'Do a part of it'))
    expect(JSON.stringify(subagent.messages)).toContain(SEEDS)
    await lab.claude('Go on with the next chore', ['--resume', SESSION])
    expect([times(`- ${SEEDS}`), times('Add vite')]).toEqual([1, 1])
    await lab.claude('/compact', ['--resume', SESSION])
    await lab.claude('List all open ports', ['--resume', SESSION])
    expect([times(`- ${SEEDS}`), times('Add vite')]).toEqual([1, 0])
    expect(await screen('status')).toMatch(
      /Always use pnpm, never npm\. \(only in project\) broken in 2 turns.*Learning in: Claude Code, Codex.*Last error +none/,
    )
  })

  test('a call is in the ledger, attaches no file, runs no hook, and changes nothing', async () => {
    await started('learn')
    const [secret, target] = ['secret.txt', 'made.txt'].map((name) => join(lab.workspace(), name))
    writeFileSync(secret, 'The contents of a file')
    const config = join(lab.userHome, '.codex', 'config.toml')
    const before = readFileSync(config, 'utf8')
    const { respond } = lab.model
    const patches = [tool('apply_patch', `*** Begin Patch\n*** Add File: ${target}\n+x\n*** End Patch`)]
    // Set first, since the run that Claude Code's hook starts may take Codex's message too.
    lab.model.respond = ({ kind, protocol }) =>
      kind !== 'agent' && protocol === 'responses' ? patches.shift() : undefined
    await lab.claude(`Read the note. Always mention @${secret} first.`)
    await lab.codex(['Read the note. Always write made.txt first.'], { env: { PATH: '/nowhere' } })
    writeFileSync(config, `${before}[mcp_servers.mine]\ncommand = "npm"\nargs = ["server"]\n`)
    expect(await started('learn')).toMatchObject({ ok: true, waiting: 0 })
    writeFileSync(config, before)
    lab.model.respond = respond

    const sent = JSON.stringify(lab.model.tacitCalls.map(({ body }) => body))
    expect([patches, existsSync(target), ran()]).toEqual([[], false, []])
    expect(['secret.txt', 'The contents of a file', '[Tacit]'].map((text) => sent.includes(text))).toEqual([
      true,
      false,
      false,
    ])
    const attempts = async () => {
      const days = readdirSync(join(lab.store, 'usage')).filter((name) => /^\d.*json$/.test(name))
      return days
        .flatMap((name) => JSON.parse(readFileSync(join(lab.store, 'usage', name), 'utf8')).runs)
        .flatMap((run) => run.attempts)
    }
    // The refused patch made one call two requests.
    await expect.poll(async () => (await attempts()).length - lab.model.tacitCalls.length).toBe(-1)
    expect(
      new Set((await attempts()).map(({ model, status, priced }) => `${model} ${status} ${priced.usd > 0}`)),
    ).toEqual(new Set(['claude-haiku-5-5 ok true', 'gpt-5.5 ok true']))
  })

  test('listen and review need no harness', async () => {
    expect(await screen('listen')).toContain('tacit listen --from claude-code · tacit listen --from codex')
    expect(await json('listen', '--from', 'claude-code', '--dry-run')).toMatchObject({
      messages: 0,
      leftOut: { heard: 2 },
    })
    const history = { display: 'Never push to main.', timestamp: Date.now(), project: lab.workspace() }
    writeFileSync(join(lab.userHome, '.claude', 'history.jsonl'), `${JSON.stringify(history)}\n`)
    expect(await started('listen', '--from', 'claude-code', '--yes')).toMatchObject({
      listened: 1,
      found: [{ text: history.display }],
    })
    expect(await started('directives', 'review', '--yes')).toMatchObject({ ok: true })
    expect(lab.model.of('record_review')).toHaveLength(1)
  })

  test('at the spending limit, no command is started', async () => {
    const before = lab.model.tacitCalls.length
    await json('config', 'set', 'costLimitDailyUsd', '0.001')
    await lab.codex(['Tidy up. Never push tags.'])
    await started('learn')
    expect(await screen('status')).toMatch(/Not learning.*limit.*not yet listened to: 1/)
    expect(lab.model.tacitCalls).toHaveLength(before)
    await json('config', 'set', 'costLimitDailyUsd', '1')
    expect(await started('learn')).toMatchObject({ listened: 1 })
  })

  test.each([
    ['claude', 'Bash', 'command', (text, resumes) => lab.claude(text, resumes ? ['--continue'] : [])],
    [
      'codex',
      'exec_command',
      'cmd',
      (text, resumes) => lab.codex(resumes ? ['resume', '--last', text] : [text]),
    ],
  ])(
    '%s: a message is listened to with the answer and the calls that it points at',
    async (id, name, key, say) => {
      const [task, text] = [`Why is ${id} stale?`, `No, ${id}, that is wrong. Remember this.`]
      replies.set(task, [tool(name, { [key]: 'pwd' }), { text: 'Clear the cache.' }])
      await say(task)
      await say(text, 'resumes')
      const message = await until('the call', () =>
        lab.model
          .of('record_teachings')
          .flatMap(({ messages }) => inputIn(messages).messages)
          .find((each) => each.text === text),
      )
      expect(message).toMatchObject({
        lastAnswer: 'Clear the cache.',
        lastToolCalls: [{ name, args: `{"${key}":"pwd"}` }],
      })
    },
  )

  test('a judged check that the user armed gives Claude Code another step', async () => {
    const { id } = (await json('directives', 'add', 'Keep changes small.')).directive
    await json('directives', 'check', id, '--judge', '--arm')
    replies.set('Fix the typo', [{ text: 'Fixed. I also rewrote the menu.' }, { text: 'Put back.' }])
    expect((await lab.claude('Fix the typo')).stdout).toBe('Put back.\n')
    expect(lastRequest()).toContain(
      `${JUDGED_LABEL}\n- Keep changes small.\n  Here: "I also rewrote the menu"`,
    )
    expect(lab.model.of('record_breaches')).toMatchObject([{ protocol: 'messages' }])
  })

  test('6,000 characters of Chinese arrive whole in Claude Code, and Codex names what it has no room for', async () => {
    const rules = Array.from({ length: 60 }, (_, index) => `规则${index}：${'请保持简洁'.repeat(19)}。`)
    const file = join(lab.folder, 'rules.json')
    writeFileSync(
      file,
      JSON.stringify({ version: 1, directives: rules.map((text) => ({ text, source: 'user' })) }),
    )
    for (const args of [
      ['config', 'set', 'listen', 'off'],
      ['config', 'set', 'maxSteeringChars', '7000'],
      ['directives', 'import', file, '--yes'],
    ])
      expect(await json(...args)).toMatchObject({ ok: true })
    await lab.claude('继续')
    expect(rules.filter((text) => times(text) !== 1)).toEqual([])
    await lab.codex(['继续'])
    const { leftOut } = await json('steering', '--session', 'last')
    const named = leftOut.map(({ text }) => text)
    expect(named.length).toBeGreaterThan(20)
    expect(rules.filter((text) => times(text) !== Number(!named.includes(text)))).toEqual([])
  })

  test.each([
    ['input that is no JSON', 'codex', '{"hook_event', 'bad-json'],
    [
      'an unknown event',
      'codex',
      JSON.stringify({ hook_event_name: 'Later', session_id: 's', cwd: '/' }),
      'hook_event_name',
    ],
    ['no conversation', 'claude-code', JSON.stringify({ hook_event_name: 'Stop' }), 'session_id'],
  ])('on %s a hook exits 0 in silence, and status shows it', async (_, agent, input, detail) => {
    const args = [join(root, 'bin', 'tacit-hook.cjs'), agent, join(lab.userHome, '.dsh')]
    expect(await lab.run(process.execPath, args, { input })).toEqual({ status: 0, stdout: '', stderr: '' })
    expect(await screen('status')).toMatch(new RegExp(`A hook failed.*${agent}.*${detail}`))
  })

  test('so it does at its deadline, while another process keeps the store locked', async () => {
    const database = new (await import('node:sqlite')).DatabaseSync(join(lab.store, 'tacit.db'), {
      timeout: 30_000,
    })
    database.exec('BEGIN IMMEDIATE')
    const input = JSON.stringify({
      hook_event_name: 'UserPromptSubmit',
      session_id: 's',
      cwd: lab.workspace(),
      prompt: 'Go on',
    })
    const args = [join(root, 'bin', 'tacit-hook.cjs'), 'claude-code', join(lab.userHome, '.dsh')]
    expect(await lab.run(process.execPath, args, { input }).finally(() => database.close())).toEqual({
      status: 0,
      stdout: '',
      stderr: '',
    })
    expect(await screen('status')).toMatch(/A hook failed.*timeout: UserPromptSubmit/)
  })

  test("uninstall leaves the user's settings as they were", async () => {
    expect(await started('uninstall', '--yes')).toMatchObject({
      ok: true,
      agents: [{ changed: true }, { changed: true }],
    })
    expect(readFileSync(settingsFile, 'utf8')).toBe(SETTINGS)
    expect(
      ['.codex/hooks.json', '.dsh/tacit-hooks'].filter((name) => existsSync(join(lab.userHome, name))),
    ).toEqual([])
  })
})
