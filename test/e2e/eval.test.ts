import { mkdirSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { PROMPTS } from '../../eval/case.ts'
import { CASES } from '../../eval/cases/index.ts'
import { Lab } from '../../scripts/lab/lab.ts'
import { start, until } from '../../scripts/lab/processes.ts'
import { inputIn } from '../../scripts/lab/script.ts'
import { root } from '../../scripts/set-up.js'
import { LISTEN } from '../../src/core/learning/listening/prompt.ts'
import { goodAnswer, wrongAnswer } from '../support/eval-answers.ts'

/** The lab's environment points the eval at the stand-in, and stands for the maintainer's own home. */
async function setUp() {
  const lab = await Lab.create()
  onTestFinished(() => lab.dispose())
  const temporary = join(lab.folder, 'tmp')
  mkdirSync(temporary)
  const startEval = (args, env = {}, script = ['scripts/run.js', 'eval']) =>
    start(process.execPath, [...script, ...args], {
      cwd: root,
      env: { ...lab.env, TMPDIR: temporary, TEMP: temporary, ...env },
    })
  const leftovers = () => [
    ...readdirSync(lab.home),
    ...readdirSync(temporary).filter((name) => /^(?:tacit|dsh)-/.test(name)),
  ]
  return { lab, startEval, leftovers }
}

test("Tacit's requests arrive through the harness, and good and bad answers are told apart", async () => {
  const { lab, startEval, leftovers } = await setUp()
  const cases = PROMPTS.flatMap((prompt) => CASES.filter((each) => each.prompt === prompt).slice(0, 2))
  lab.model.respond = ({ messages }) => {
    const index = lab.model.requests.length - 1
    return { tool: { args: (index % 2 ? wrongAnswer : goodAnswer)(cases[index], inputIn(messages)) } }
  }
  const only = cases.map(({ id }) => id).join()
  const { status, stdout } = await startEval(['--json', '--concurrency', '1', '--only', only]).finished
  const report = JSON.parse(stdout)
  expect(status).toBe(1)
  expect(report.cases.map((each) => each.status)).toEqual(PROMPTS.flatMap(() => ['passed', 'failed']))
  expect(report.prompts[0]).toMatchObject({ prompt: 'listening', precision: 0.5, recall: 0.5 })
  expect(report.cost).toMatchObject({ attempts: 14, billedCalls: 14, assumedUsd: 0 })
  expect(report.cost.usdKnown).toBeGreaterThan(0)
  expect(new Set(lab.model.requests.map(({ kind }) => kind)).size).toBe(PROMPTS.length)
  expect(lab.model.requests[0].system).toBe(LISTEN.system)
  expect(JSON.stringify(lab.model.requests[0].headers)).toContain('stand-in')
  expect(leftovers()).toEqual([])
})

test('the limit stops it, and so does a refused key', async () => {
  const { lab, startEval } = await setUp()
  // A call that reports no tokens counts at its worst case.
  lab.model.respond = () => ({ tool: { args: { teachings: [] } }, noUsage: true })
  const limited = await startEval(['--limit', '0.02', '--json']).finished
  const { cost, stopped, cases } = JSON.parse(limited.stdout)
  expect([limited.status, stopped.reason]).toEqual([1, 'limit'])
  expect(cost.assumedUsd).toBeGreaterThan(0.01)
  expect(cost.usdKnown + cost.assumedUsd).toBeLessThanOrEqual(0.02)
  expect(cases.filter(({ status }) => status === 'not-run')).toHaveLength(
    CASES.length - lab.model.requests.length,
  )

  lab.model.requests.length = 0
  lab.model.respond = () => ({ status: 401 })
  const refused = await startEval(['--concurrency', '2']).finished
  expect(refused.status).toBe(2)
  expect(refused.stdout).toContain('The provider refused the key')
  expect(lab.model.requests.length).toBeLessThanOrEqual(2)
})

test.skipIf(process.platform === 'win32')('Ctrl-C prints what it has (needs POSIX signals)', async () => {
  const { lab, startEval, leftovers } = await setUp()
  lab.model.respond = () => (lab.model.requests.length > 1 ? { fault: 'hang' } : undefined)
  const { child, finished } = startEval(['--json', '--concurrency', '1'], {}, ['eval/run.ts'])
  await until('the second call', () => lab.model.requests[1])
  child.kill('SIGINT')
  const { status, stdout } = await finished
  const { cases, stopped, cost } = JSON.parse(stdout)
  expect([status, stopped.reason, cost.attempts]).toEqual([130, 'interrupted', 2])
  expect(cases.filter((each) => each.status !== 'not-run')).toHaveLength(1)
  expect(leftovers()).toEqual([])
})

test('no key, and an unknown name, exit 2 with no call', async () => {
  const { lab, startEval } = await setUp()
  expect(await startEval([], { DEEPSEEK_API_KEY: '' }).finished).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('DEEPSEEK_API_KEY is not set'),
  })
  expect(await startEval(['--only', 'listenin']).finished).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('No prompt or case is named "listenin"'),
  })
  expect(lab.model.requests).toEqual([])
})
