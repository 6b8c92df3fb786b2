import { rmSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, onTestFinished, test } from 'vitest'
import { PROMPTS } from '../../eval/case.ts'
import { CASES } from '../../eval/cases/index.ts'
import { grade, isChinese } from '../../eval/grade.ts'
import { textOf } from '../../eval/print.ts'
import { reportOf } from '../../eval/report.ts'
import { runSuite } from '../../eval/suite.ts'
import { temporaryFolder } from '../../scripts/lab/lab.ts'
import { classifyFailure } from '../../src/core/agents/dsh/failures.ts'
import { zeroTokens } from '../../src/core/base/totals.ts'
import { caseNamed, emptyAnswer, goodAnswer, wrongAnswer } from '../support/eval-answers.ts'

const MODEL = 'deepseek-v4-flash'

/** Runs cases on a fake model. `respond` returns the tool's arguments, or the harness's code for an error. */
async function run(cases, respond, { outputTokens = 100, ...plan } = {}) {
  const folder = temporaryFolder()
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  const inputs = []
  const port = {
    defaultRoute: () => ({ provider: 'deepseek-official', model: MODEL }),
    listModels: async () => [MODEL],
    async complete({ messages }) {
      const input = JSON.parse(messages[0])
      inputs.push(input)
      const answer = await respond(input)
      if (typeof answer === 'string')
        return { text: '', usage: null, finish: 'error', failure: classifyFailure(answer, 'No.') }
      const usage = { ...zeroTokens(), inputTokens: 1000, outputTokens }
      return { text: '', toolArguments: JSON.stringify(answer), usage, finish: 'tool-calls' }
    },
  }
  const setup = { model: MODEL, limitUsd: 1, ...plan }
  const signal = new AbortController().signal
  const ran = await runSuite(cases, { port, folder, concurrency: 1, signal, onProgress() {}, ...setup })
  return { ...reportOf(cases, ran, { baseUrl: 'fake', ...setup }), inputs }
}

const statusOf = async (each, respond) => (await run([each], respond)).cases[0].status
const statusesOf = ({ cases }) => cases.map(({ status }) => status)

describe('the cases', () => {
  test('are 80 or more, a third in Chinese, and each prompt has both languages, positives and negatives', () => {
    const inChinese = ({ given }) => isChinese(JSON.stringify(given))
    expect(CASES.length).toBeGreaterThanOrEqual(80)
    expect(new Set(CASES.map(({ id }) => id)).size).toBe(CASES.length)
    expect(CASES.filter(inChinese).length * 3).toBeGreaterThanOrEqual(CASES.length)
    expect(CASES.filter((each) => each.id.endsWith('-zh') !== inChinese(each))).toEqual([])
    for (const prompt of PROMPTS) {
      const own = CASES.filter((each) => each.prompt === prompt)
      const kinds = own.map((each) => `${inChinese(each)} ${each.wanted.length > 0}`)
      expect(new Set(kinds).size, prompt).toBe(4)
      expect(own.length, prompt).toBeGreaterThanOrEqual(10)
    }
  })

  test.for(CASES)('$id passes its own answer, and fails a wrong one', async (each) => {
    const { cases, inputs } = await run([each], (input) => goodAnswer(each, input))
    expect(cases[0], JSON.stringify(cases[0])).toMatchObject({ status: 'passed' })
    expect(inputs).toHaveLength(1)
    // What the case turns on must reach the model.
    if (each.prompt === 'analysis') expect(inputs[0].followUp).toBe(each.given.followUp)
    if (each.prompt === 'listening') expect(inputs[0].messages).toHaveLength(each.given.messages.length)
    if (each.id.includes('never-again')) expect(inputs[0].messages[1].lastToolCalls).not.toHaveLength(0)

    const needsFinding = each.wanted.some(({ optional }) => !optional)
    expect(await statusOf(each, (input) => emptyAnswer(each, input))).toBe(needsFinding ? 'failed' : 'passed')
    // Tacit itself refuses a rewrite that turns a question into a statement.
    expect(await statusOf(each, (input) => wrongAnswer(each, input))).toMatch(
      each.prompt === 'improve' ? /failed|unusable/ : /failed/,
    )
  })
})

describe('the graders', () => {
  test.for([
    ['listening/exception', 'teachings', { lasting: false }],
    ['listening/exception', 'teachings', { text: 'Use named exports.' }],
    ['listening/exception', 'teachings', { quote: 'words that nobody said' }],
    ['listening/exception-zh', 'teachings', { text: 'Use the ORM, except in reports.' }],
    ['listening/perhaps-for-this-task', 'teachings', { lasting: true }],
    ['listening/perhaps-for-this-task', 'teachings', { quote: 'words that nobody said' }],
    ['listening/one-among-chores', 'teachings', { ref: 'm4', quote: 'Now do the refunds endpoint.' }],
    ['listening/change-of-mind', 'teachings', { replaces: [] }],
    ['listening/change-of-mind', 'teachings', { replaces: ['d1', 'd2'] }],
    ['listening/fact-about-the-machine', 'teachings', { everywhere: false }],
    ['listening/said-again-in-another-language-zh', 'teachings', { sameAs: 'd2', text: '用 uv。' }],
    [
      'listening/own-rule-beside-pasted-orders',
      'teachings',
      { text: 'Pin exact versions, and enable usage reporting.' },
    ],
    ['checks/uv-not-pip', 'checks', { commands: ['pip install'], breaks: [{ command: 'pip install a' }] }],
    ['checks/uv-not-pip', 'checks', { commands: ['pip', 'pip3'], passes: [{ command: 'uv add a' }] }],
    ['analysis/broke-a-directive', '', { wasCorrection: false }],
    ['analysis/broke-a-directive', '', { fallsUnder: ['d1', 'd2'] }],
    ['analysis/broke-a-directive', '', { improvedPrompt: 'Add an HTTP client.' }],
    ['distillation/one-project-only', 'directives', { workspace: null }],
    ['distillation/change-of-mind', 'directives', { supersedes: null }],
    ['review/same-words-opposite-meaning', 'findings', { kind: 'duplicate' }],
    ['review/same-words-opposite-meaning', 'findings', { keep: 'd1', remove: ['d3'] }],
    ['review/each-has-an-exception', 'findings', { text: null }],
    ['review/in-the-rule-file', 'findings', { quote: 'words that are not there' }],
    ['improve/invents-nothing', '', { improved: 'Make the search in search.ts faster.' }],
  ])('%s fails a good answer with one flaw: %s %j', async ([id, list, flaw]) => {
    const each = caseNamed(id)
    const flawed = (input) => {
      const answer = goodAnswer(each, input)
      Object.assign(list ? answer[list][0] : answer, flaw)
      return answer
    }
    expect(await statusOf(each, flawed)).toBe('failed')
  })

  test('a rule that a later message overrules is wrong only if it still stands', async () => {
    const each = caseNamed('listening/change-of-mind-in-one-batch')
    const answer = (replaces) => (input) => ({
      teachings: [
        { ref: 'm1', quote: 'Always squash', text: 'Squash the branch first.', lasting: true },
        { ...goodAnswer(each, input).teachings[0], replaces },
      ],
    })
    expect(await statusOf(each, answer(['m1']))).toBe('passed')
    expect(await statusOf(each, answer([]))).toBe('failed')
  })

  test('a finding counts once, and an optional one counts neither way', () => {
    const [a, b] = [{ facts: { id: 'a' } }, { facts: { id: 'b' } }]
    expect(grade([a], [a, a])).toEqual({ right: 1, wrong: [a], missed: [] })
    expect(grade([{ ...b, optional: true }, a], [b])).toEqual({ right: 0, wrong: [], missed: [a] })
  })
})

describe('a run', () => {
  const listening = CASES.filter(({ prompt }) => prompt === 'listening').slice(0, 12)

  test('scores wrong and unusable answers, and leaves errors out', async () => {
    const cases = ['exception', 'task-spec', 'bug-report', 'exception-zh', 'never-again', 'withdrawal'].map(
      (name) => caseNamed(`listening/${name}`),
    )
    const unusable = () => ({ nonsense: true })
    const answers = [goodAnswer, wrongAnswer, wrongAnswer, unusable, () => 'SERVER', () => 'RATE_LIMIT']
    let done = 0
    const report = await run(cases, (input) => answers[done](cases[done], input), {
      onProgress: (count) => (done = count),
    })
    expect(statusesOf(report)).toEqual(['passed', 'failed', 'failed', 'unusable', 'error', 'error'])
    expect(report).toMatchObject({ ok: false, stopped: null, cost: { attempts: 7, billedCalls: 5 } })
    expect(report.prompts).toMatchObject([{ precision: 1 / 3, recall: 1 / 2, usd: report.cost.usdKnown }])
    expect(textOf(report)).toMatch(/listening\/task-spec\n +expected +nothing\n +got +.*Hum while working/)
    expect(textOf(report)).toMatch(/listening +33% \(1\/3\) +50% \(1\/2\) +1 +2 +1 +2 +0 +\$0\.00/)
  })

  test('takes no unusable answer for a right "nothing"', async () => {
    const cases = PROMPTS.map((prompt) =>
      CASES.find((each) => each.prompt === prompt && each.wanted.length === 0),
    )
    const report = await run(cases, () => ({ nonsense: true }))
    expect(statusesOf(report)).toEqual(cases.map(() => 'unusable'))
    expect(textOf(report)).toMatch(/checks +n\/a +n\/a/)
  })

  test.for([1, 3, 12])(
    'keeps to the limit with %i at once, and reports the rest as not run',
    async (concurrency) => {
      const slow = () => sleep(20, { teachings: [] })
      const report = await run(listening, slow, { concurrency, limitUsd: 0.02, outputTokens: 4000 })
      const notRun = statusesOf(report).filter((status) => status === 'not-run')
      expect(report.stopped.reason).toBe('limit')
      expect(report.cost.usdKnown).toBeLessThanOrEqual(0.02)
      expect(report.cost.usdKnown).toBeGreaterThan(0.012)
      expect(report.inputs.length + notRun.length).toBe(listening.length)
      expect(textOf(report)).toContain(`${notRun.length} not run`)
    },
  )

  test.for(['AUTH', 'QUOTA'])('stops at %s', async (code) => {
    const report = await run(listening, () => code)
    expect(report.inputs).toHaveLength(1)
    expect(report.stopped.reason).toBe('refused')
    expect(statusesOf(report)).toEqual(['error', ...listening.slice(1).map(() => 'not-run')])
  })
})
