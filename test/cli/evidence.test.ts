import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { fakeKey } from '../support/files.ts'
import { chores, messy, stored } from '../support/world.ts'
import { createShell, flat, put } from './support.ts'

const FIRST = 'session-3f9c1a7e-52d4-4b08-9a61-0c7de2b4f815'
const SECOND = 'session-3f9c77aa-52d4-4b08-9a61-0c7de2b4f815'

function withLogs() {
  const shell = createShell()
  shell.world.log(FIRST, ['Add zod', 'No, that is wrong. Use pnpm', messy('Describe the parser')])
  shell.world.log(SECOND, chores(3), { cwd: shell.world.workspace('docs') })
  return shell
}

describe('the journal', () => {
  test('scan totals the logs, names one it cannot read, and feeds weekly and stats', async () => {
    const { world, run, json } = withLogs()
    put(
      join(world.home, 'sessions/x/future/session.v9.jsonl'),
      '{"type":"session","version":9,"id":"future"}\n',
    )
    const { stdout, stderr } = await run('scan')
    expect(flat(stdout)).toContain('Corrected 1 of 4 answered turns (25%)')
    expect(stdout).toMatch(/│ project +│ +3 │ +50% │ +33% │/)
    expect(stderr).toMatch(/^warning: Skipped .*session\.v9\.jsonl: its format is unknown/)
    expect(await json('scan')).toMatchObject({
      conversations: 2,
      turns: 6,
      corrected: 1,
      messy: 1,
      logs: { read: 0 },
    })
    expect((await run('weekly --markdown')).stdout).toContain(
      '| Correction rate | 25% | – | too few conversations to compare |',
    )
    expect((await run('stats --window 3')).stdout).toMatch(/│ Correction rate +│ +50% │ +0% │/)
  })

  test('a turn is marked, unmarked and reset by a short id', async () => {
    const { run, json } = withLogs()
    expect((await json('conversations')).conversations.map(({ sessionId }) => sessionId)).toEqual([
      SECOND,
      FIRST,
    ])
    expect((await run('mark 3f9c 1')).stderr).toContain('Several ids begin that way')
    expect((await run('mark last 2 --note wrong')).stdout).toBe(
      'Turn 2 is marked as corrected, and queued for analysis.\n',
    )
    expect((await run('turns')).stdout).toMatch(/│ +2 │.*│ yes \(your mark\) │/)
    expect((await json('unmark 3f9c1a7e 1')).row).toMatchObject({ detected: 1, corrected: 0 })
    expect((await json('unmark 3f9c1a7e 1 --reset')).row).toMatchObject({ marked: null, corrected: 1 })
    expect(await run('mark nothing')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('tacit conversations'),
    })
  })

  test('last is the latest conversation of the current workspace, or else the latest of all', async () => {
    const { world, json } = withLogs()
    const last = async (folder) => (await json('turns last', { cwd: world.workspace(folder) })).sessionId
    world.workspace('project/.git')
    expect(await last('project')).toBe(FIRST)
    expect(await last('project/src')).toBe(FIRST)
    expect(await last('elsewhere')).toBe(SECOND)
  })

  test('weekly does not list a typed directive as learned', async () => {
    const { world, json } = createShell()
    world.put('profile.json', {
      directives: [stored('d1', 'Use pnpm.', { source: 'distilled', createdAt: Date.now() })],
    })
    await json(['directives', 'add', 'Run the tests.'])
    expect((await json('weekly')).learned.map(({ text }) => text)).toEqual(['Use pnpm.'])
  })

  test('what is forgotten stays out of a later scan, and a slip forgets nothing else', async () => {
    const { run, json } = withLogs()
    await run('scan')
    expect(await run('forget --session 3f9 --yes')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('was not found'),
    })
    expect((await json('forget --workspace docs --yes')).removed.turns).toBe(3)
    expect(await json('scan')).toMatchObject({ conversations: 1, turns: 3 })
  })
})

describe('the ledger', () => {
  test('usage gives the range, the runs and their attempts, and names its zone', async () => {
    const { run, json } = createShell({ fixture: 'tacit-0.x' })
    const all = (await run('usage --range all', { env: { TZ: 'Asia/Shanghai' } })).stdout
    expect(all).toContain('(Asia/Shanghai)')
    expect(all).toMatch(/│ Total +│ +20 │.*│ \$0\.0249\+ │/)
    expect(flat(all)).toContain('Unpriced 2 calls on a route with no known price')
    expect((await run('usage --since 20260902 --until 2026-09-02 --csv')).stdout).toMatch(
      /^day,attempts,.*\n2026-09-02,6,.*\n$/,
    )
    const { runs } = await json('usage runs --range all --type improve --page-size 2 --page 3')
    expect(runs).toMatchObject({ total: 5, items: [{ runId: 'umtikg1o0a0-2' }] })
    expect((await run('usage run umtlbqp6007-1')).stdout).toMatch(
      /Attempt 1\nType +improve\nStatus +failed[^]*\nAttempt 2/,
    )
  })

  test('pricing gives the tier and the card of that moment', async () => {
    const { run, json } = createShell()
    expect((await json('pricing --at 2026-10-12T10:30+08:00')).pricing.tierNow).toBe('peak')
    expect((await run('pricing --at 2026-09-01 --csv')).stdout).toContain(
      'deepseek-v4-flash,offPeak,0.007,0.22,0.66',
    )
  })

  test('without dsh, a command that would spend shows its estimate and says how to get it', async () => {
    const { run, json } = withLogs()
    expect(flat((await run('bootstrap-preview')).stdout)).toContain('Run tacit scan first')
    await run('scan')
    expect(await json('bootstrap-preview --limit 2')).toMatchObject({ eligible: 2, corrected: 1 })
    for (const command of ['bootstrap', 'analyze last', 'improve fix it']) {
      const { status, stdout, stderr } = await run(`${command} --json`)
      expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 1, code: 'no-harness' })
      expect(stderr).toMatch(/Estimated cost: [^]*@deepseek-ai\/dsh/)
    }
    expect((await run('learn')).stdout).toBe('The queue is empty.\n')
    expect((await run('improve -', { input: ' \n' })).status).toBe(2)
  })
})

describe('reading text', () => {
  test('classify --json answers line for line, and names a bad line by its number', async () => {
    const lines = [
      '{"text":"还是不行"}',
      '',
      '{"text":"yeah do it","previous":null}',
      '{"txt":1}',
      '{"text":"run it again"}',
    ]
    const { status, stdout, stderr } = await createShell().run('classify --json', {
      input: `\ufeff${lines.join('\r\n')}`,
    })
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toEqual([
      { correction: true, continuation: false, cues: expect.arrayContaining(['persistence']) },
      { correction: false, continuation: true, cues: [] },
      { ok: false, code: 'bad-json', detail: 'line 4' },
      { correction: false, continuation: false, cues: [] },
    ])
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('line 4 is not') })
  })

  test('redact masks secrets and changes nothing else', async () => {
    const { run } = createShell()
    const around = (middle) => `\ufeffone\r\n\x1b[1m二 ${middle} \t\rno end`
    expect((await run('redact', { input: around(fakeKey()) })).stdout).toBe(around('[redacted:api-key]'))
    const unreadable = await run('redact', {
      input: Buffer.concat([Buffer.from([0xff]), Buffer.from(fakeKey())]),
    })
    expect(unreadable).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('not UTF-8') })
  })
})

test("the built usage command has all its parts, and does not call another provider's prices DeepSeek's", async () => {
  const { world, begin, json } = createShell()
  world.tacit.model.defaultRoute = () => ({ provider: 'my-gateway', model: 'claude-sonnet-4-5' })
  world.log(FIRST, ['Add zod'], { provider: 'my-gateway', model: 'claude-sonnet-4-5' })
  await world.ask('analyze', { sessionId: FIRST, turn: 1 })
  const [{ runId }] = (await json('usage runs')).runs.items
  for (const [line, shown] of [
    ['usage', 'Other providers: their list prices'],
    ['usage runs --csv --session 3f9c1a7e', runId],
    [`usage run ${runId}`, 'Route my-gateway'],
    ['usage --help', '--range'],
    ['usage clear --yes --json', '"removed": 1'],
  ])
    expect(flat((await begin(line).finished).stdout), line).toContain(shown)
})
