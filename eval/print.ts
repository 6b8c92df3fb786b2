import { oneLine } from '../src/core/base/text/plain.ts'
import { STATUSES } from './report.ts'
import type { CaseResult, Report, Score, Status } from './report.ts'
import type { Stop } from './suite.ts'

const HEADINGS: Partial<Record<Status, string>> = {
  failed: 'Wrong answers',
  unusable: 'Unusable answers',
  error: 'Errors (not scored)',
}

const STOPS: Record<Stop['reason'], string> = {
  limit: 'The limit has no room for the most that the next call could cost. Raise --limit.',
  interrupted: 'Interrupted.',
  refused: 'The provider refused the key, or the account has no credit. Check DEEPSEEK_API_KEY.',
  'harness-failed': 'The harness failed.',
}

const dollars = (usd: number): string => `$${usd.toFixed(4)}`

const rate = (value: number | null, right: number, rest: number): string =>
  value === null ? 'n/a' : `${Math.round(value * 100)}% (${right}/${right + rest})`

function table(scores: readonly Score[]): string[] {
  const rows = [
    ['prompt', 'precision', 'recall', ...STATUSES, 'cost'],
    ...scores.map(({ prompt, precision, recall, right, wrong, missed, cases, usd }) => [
      prompt,
      rate(precision, right, wrong),
      rate(recall, right, missed),
      ...STATUSES.map((status) => String(cases[status])),
      dollars(usd),
    ]),
  ]
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0))
  return rows.map((row) =>
    row.map((cell, column) => (column ? cell.padStart(widthOf(column)) : cell.padEnd(widthOf(0)))).join('  '),
  )
}

function failure({ id, expected, got, error }: CaseResult): string[] {
  const lines = (label: string, findings: readonly string[]): string[] =>
    (findings.length > 0 ? findings : ['nothing']).map((text) => `    ${label.padEnd(9)} ${oneLine(text)}`)
  if (error) return [`  ${id}: ${error.code}: ${oneLine(error.detail)}`]
  return [`  ${id}`, ...lines('expected', expected), ...lines('got', got)]
}

function costLines({ cost, limitUsd }: Report): string[] {
  const known = `Cost: ${dollars(cost.usdKnown)} for ${cost.attempts} ${cost.attempts === 1 ? 'call' : 'calls'}, by Tacit's ledger. The limit was $${limitUsd}.`
  const assumed = `Calls that reported no tokens may have cost up to ${dollars(cost.assumedUsd)} more.`
  return cost.assumedUsd > 0 ? [known, assumed] : [known]
}

/** The scores come last, where the terminal leaves them in view. */
export function textOf(report: Report): string {
  const { cases, stopped } = report
  const having = (wanted: Status): CaseResult[] => cases.filter(({ status }) => status === wanted)
  const failures = STATUSES.flatMap((status) => {
    const heading = HEADINGS[status]
    return heading && having(status).length > 0 ? [heading, ...having(status).flatMap(failure), ''] : []
  })
  return [
    ...failures,
    ...table(report.prompts),
    '',
    "Precision is the share of the model's findings that were right.",
    'Recall is the share of the wanted findings that it made.',
    `${having('passed').length} of ${cases.length} cases passed, with ${report.model} at ${report.baseUrl}.`,
    ...costLines(report),
    ...(stopped
      ? [
          oneLine(
            `Stopped, with ${having('not-run').length} not run. ${STOPS[stopped.reason]} ${stopped.detail}`,
          ),
        ]
      : []),
  ].join('\n')
}
