import { Failure } from '../src/core/base/failure.ts'
import { sumTotals } from '../src/core/base/totals.ts'
import type { Totals } from '../src/core/base/totals.ts'
import { PROMPTS } from './case.ts'
import type { Case, PromptName } from './case.ts'
import { describeFinding, describeWanted, grade, isPass } from './grade.ts'
import type { Asked } from './run-case.ts'
import type { Ran, Stop } from './suite.ts'

export const STATUSES = ['passed', 'failed', 'unusable', 'error', 'not-run'] as const

export type Status = (typeof STATUSES)[number]

interface Counts {
  right: number
  wrong: number
  missed: number
}

export interface CaseResult extends Counts {
  id: string
  prompt: PromptName
  status: Status
  expected: string[]
  got: string[]
  /** Why there was no answer to grade. */
  error: { code: string; detail: string } | null
}

export interface Score extends Counts {
  prompt: PromptName
  cases: Record<Status, number>
  /** Null when there was no finding. */
  precision: number | null
  /** Null when none was wanted. */
  recall: number | null
  usd: number
}

export interface Setup {
  baseUrl: string
  model: string
  limitUsd: number
}

export interface Report extends Setup {
  ok: boolean
  stopped: Stop | null
  prompts: Score[]
  cost: Totals
  cases: CaseResult[]
}

function resultOf({ id, prompt, wanted }: Case, outcome: Asked['outcome'] | undefined): CaseResult {
  const blank = {
    id,
    prompt,
    right: 0,
    wrong: 0,
    missed: 0,
    expected: wanted.map(describeWanted),
    got: [],
    error: null,
  }
  if (!outcome) return { ...blank, status: 'not-run' }
  if (outcome instanceof Failure) {
    const error = { code: outcome.code, detail: outcome.message }
    // An unusable answer is the model's doing, so what it should have found is missed. An error says nothing about the model.
    return outcome.code === 'empty-response'
      ? { ...blank, status: 'unusable', missed: grade(wanted, []).missed.length, error }
      : { ...blank, status: 'error', error }
  }
  const graded = grade(wanted, outcome)
  return {
    ...blank,
    status: isPass(graded) ? 'passed' : 'failed',
    right: graded.right,
    wrong: graded.wrong.length,
    missed: graded.missed.length,
    got: outcome.map(describeFinding),
  }
}

const share = (part: number, rest: number): number | null => (part + rest > 0 ? part / (part + rest) : null)

function scoreOf(prompt: PromptName, results: readonly CaseResult[], { spent }: Ran): Score {
  const sum = (key: keyof Counts): number => results.reduce((total, result) => total + result[key], 0)
  const [right, wrong, missed] = [sum('right'), sum('wrong'), sum('missed')]
  const counts = STATUSES.map((status) => [status, results.filter((each) => each.status === status).length])
  return {
    prompt,
    cases: Object.fromEntries(counts) as Score['cases'],
    right,
    wrong,
    missed,
    precision: share(right, wrong),
    recall: share(right, missed),
    usd: sumTotals([...spent].flatMap(([each, totals]) => (each.prompt === prompt ? totals : []))).usdKnown,
  }
}

export function reportOf(cases: readonly Case[], ran: Ran, setup: Setup): Report {
  const results = cases.map((each) => resultOf(each, ran.outcomes.get(each)))
  return {
    ok: results.every(({ status }) => status === 'passed'),
    ...setup,
    stopped: ran.stopped,
    prompts: PROMPTS.flatMap((prompt) => {
      const own = results.filter((result) => result.prompt === prompt)
      return own.length > 0 ? scoreOf(prompt, own, ran) : []
    }),
    cost: sumTotals([...ran.spent.values()]),
    cases: results,
  }
}
