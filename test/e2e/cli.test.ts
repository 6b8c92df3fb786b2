import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { Lab } from '../../scripts/lab/lab.ts'
import { writeLog } from '../../scripts/lab/logs.ts'
import { start, until } from '../../scripts/lab/processes.ts'
import { BIN, put } from '../cli/support.ts'
import { fakeKey, filesHolding } from '../support/files.ts'
import { labForTest, printed, steeringSent } from '../support/lab.ts'
import { NO_SIGNALS } from '../support/platform.ts'

function logCorrections(lab) {
  const prompts = ['Add lodash', "No, that's wrong. Use pnpm", 'Add zod', 'I said pnpm, not npm']
  writeLog(lab.home, {
    id: 'one',
    cwd: lab.workspace(),
    startAt: Date.now() - 60_000,
    turns: prompts.map((prompt) => ({ prompt })),
  })
}

const json = async (lab, ...args) => JSON.parse((await lab.tacit([...args, '--json'])).stdout)

describe('the command with the real harness', () => {
  test('bootstrap learns from the logs under the YAML row, with the plugin in no profile', async () => {
    const lab = await Lab.create()
    onTestFinished(() => lab.dispose())
    logCorrections(lab)
    put(join(lab.home, 'cordis.patch.yml'), '- id: tacit\n  config: {model: deepseek-v4-pro}\n')
    await printed(lab, 'scan')
    const { status, stdout, stderr } = await lab.tacit(['bootstrap', '--limit', '2'])
    expect(stderr).toMatch(/^Turns to analyze.*\nEstimated cost: .*\nCost: \$0\.\d+ \(calls: 3, .*\n$/)
    expect({ status, stdout }).toEqual({
      status: 0,
      stdout: expect.stringMatching(/Analyzed: 2\.[^]*candidate.*with pnpm/),
    })
    expect(lab.model.requests.map(({ body }) => body.model)).toEqual(Array(3).fill('deepseek-v4-pro'))
  })

  test('improve keeps a question, its command and its secret, stores no draft, and leaves the queue to learn', async () => {
    const lab = await labForTest()
    logCorrections(lab)
    await printed(lab, 'mark', 'one', '1')
    const [key, temporary] = [fakeKey(), lab.workspace('temporary')]
    const draft = `/review why does @src/a.ts 报错 with ${key} ?`
    const { status, stdout } = await lab.tacit(['improve', '-'], { input: draft, env: { TMPDIR: temporary } })
    expect({ status, stdout }).toEqual({
      status: 0,
      stdout: `${draft.replace('why', '任务：why')}\n完成后请运行测试，并说明改动了哪些文件。\n`,
    })
    expect(lab.model.requests.map(({ kind }) => kind)).toEqual(['record_rewrite'])
    expect(JSON.stringify(lab.model.requests)).not.toContain(key)
    expect([lab.store, temporary].flatMap((folder) => filesHolding(folder, 'src/a.ts'))).toEqual([])
    expect(readdirSync(temporary).filter((name) => name.startsWith('tacit-'))).toEqual([])
    expect(await json(lab, 'learn')).toMatchObject({ ok: true, analyzed: 1, waiting: 0 })
  })

  test.skipIf(NO_SIGNALS).each(['SIGINT', 'SIGKILL'])(
    '%s during a call closes the run and ends the harness',
    async (signal) => {
      const lab = await labForTest()
      logCorrections(lab)
      lab.model.respond = () => (lab.model.requests.length > 1 ? { fault: 'hang' } : undefined)
      const { child, finished } = start(process.execPath, [BIN, 'bootstrap'], {
        env: { ...lab.env, TMPDIR: lab.workspace('temporary') },
        cwd: lab.folder,
      })
      await until('the second call', () => lab.model.requests.length > 1)
      child.kill(signal)
      if (signal === 'SIGINT')
        expect(await finished).toMatchObject({
          status: 130,
          stderr: expect.stringMatching(/Analyzed 1 of 4 · stopped early\.\nCost: .*\n.*Stopped\./),
        })
      await expect.poll(() => filesHolding(join(lab.store, 'usage'), '"status": "partial"')).toHaveLength(1)
      expect((await json(lab, 'reports')).entries).toHaveLength(1)
      expect(lab.model.requests).toHaveLength(2)
      await expect
        .poll(() => printed(lab, 'status'))
        .toMatch(/Analyzed 1 of 4 · Cost \$0\.\d+\+ · stopped early\. It was interrupted/)
    },
  )

  test('a refused key and a harness that cannot boot are each named', async () => {
    const lab = await labForTest()
    logCorrections(lab)
    lab.model.respond = () => ({ status: 401 })
    expect(await lab.tacit(['analyze', 'one', '1', '3'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Turn 3: The provider did not accept'),
    })
    writeFileSync(join(lab.home, 'profiles/headless/cordis.patch.yml'), '- [')
    const { status, stderr } = await lab.tacit(['analyze', 'one'])
    expect({ status, stderr }).toEqual({
      status: 1,
      stderr: expect.stringMatching(/ended without an answer \(.*cordis\.patch\.yml/),
    })
    expect(stderr).not.toMatch(/\n\s+at /)
  })

  test('beside a running harness, each sees what the other writes', async () => {
    const lab = await labForTest()
    const web = await lab.web()
    await printed(lab, 'directives', 'add', 'Answer in haiku.')
    const session = await web.open(lab.workspace())
    await web.say(session, 'Add lodash')
    await web.say(session, "No, that's wrong. Use pnpm")
    await expect.poll(async () => (await web.ask('history', {})).entries).toHaveLength(1)
    await web.settled()
    expect(steeringSent(lab, 'Add lodash')).toContain('- Answer in haiku.')
    expect(await json(lab, 'reports', 'list')).toEqual(await web.ask('history', {}))
    expect(await printed(lab, 'turns')).toMatch(/│ +1 │.*│ yes .*Add lodash/)
    const { ok, checks } = await json(lab, 'doctor')
    expect({ ok, findings: checks.slice(1, 4).map(({ finding }) => finding) }).toEqual({
      ok: true,
      findings: [expect.stringMatching(/^harness-(?:ok|untested)$/), 'plugin-ok', 'plugin-ok'],
    })
  })
})
