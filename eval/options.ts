import { Command, InvalidArgumentError, Option } from 'commander'
import { SETTINGS } from '../src/core/base/settings.ts'
import type { Settings } from '../src/core/base/settings.ts'
import { PRICED_MODELS } from '../src/core/usage/price-cards.ts'
import { PROMPTS } from './case.ts'
import type { Case } from './case.ts'
import { CASES } from './cases/index.ts'

export const USAGE_ERROR = 2

export interface Options {
  cases: Case[]
  concurrency: number
  limit: number
  model: Settings['model']
  json?: true
  list?: true
}

const MAX_CONCURRENCY = 32

const isNamed = ({ id, prompt }: Case, name: string): boolean => name === id || name === prompt

function names(text: string, earlier: string[] = []): string[] {
  const given = text.split(',').map((name) => name.trim())
  const unknown = given.find((name) => !CASES.some((each) => isNamed(each, name)))
  if (unknown === undefined) return [...earlier, ...given]
  throw new InvalidArgumentError(
    `No prompt or case is named "${unknown}". The prompts are ${PROMPTS.join(', ')}; --list shows the cases.`,
  )
}

const numberThat =
  (isValid: (value: number) => boolean, rule: string) =>
  (text: string): number => {
    if (isValid(Number(text))) return Number(text)
    throw new InvalidArgumentError(`It must be ${rule}.`)
  }

/** Exits after `--help` or a usage error. */
export function readOptions(): Options {
  const { only, ...options } = new Command('npm run eval --')
    .description(
      "Measures Tacit's prompts on a real model. It spends money: the calls go to DEEPSEEK_BASE_URL (DeepSeek's own API if that is unset) with DEEPSEEK_API_KEY.",
    )
    .option('--only <names>', `prompts or case ids, separated by commas: ${PROMPTS.join(', ')}`, names)
    .option(
      '--limit <usd>',
      'the most to spend, in dollars',
      numberThat(
        (usd) => usd > 0 && usd <= SETTINGS.costLimitDailyUsd.max,
        `more than 0, and ${SETTINGS.costLimitDailyUsd.max} at most`,
      ),
      0.5,
    )
    .option(
      '--concurrency <n>',
      'how many cases run at once',
      numberThat(
        (n) => Number.isInteger(n) && n >= 1 && n <= MAX_CONCURRENCY,
        `a whole number from 1 to ${MAX_CONCURRENCY}`,
      ),
      4,
    )
    .addOption(
      new Option('--model <name>', 'the model to measure')
        .choices(PRICED_MODELS)
        .default(SETTINGS.model.default),
    )
    .option('--json', 'print the report as JSON; run it with `npm run -s`, so that npm prints nothing')
    .option('--list', 'print the ids of the cases, and make no call')
    .addHelpText(
      'after',
      '\nExit status: 0 if every case passed, 1 if not, 2 for a usage error or a missing or refused key, 130 after Ctrl-C.',
    )
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : USAGE_ERROR))
    .parse()
    .opts<Omit<Options, 'cases'> & { only?: string[] }>()
  return { ...options, cases: CASES.filter((each) => only?.some((name) => isNamed(each, name)) ?? true) }
}
