const MODELS = ['deepseek-v4-flash', 'deepseek-flash', 'deepseek-v4-pro', 'session'] as const

/** USD per million tokens. */
export interface Rates {
  cacheHit: number
  cacheMiss: number
  /** Where it is not given, a cache write costs the same as a miss. */
  cacheWrite?: number | undefined
  output: number
}

/** The user's own rates, by provider and then by model. */
export type OwnPrices = Record<string, Record<string, Rates>>

interface Choice<Value extends string> {
  type: 'choice'
  default: Value
  choices: readonly Value[]
}

/**
 * Which of two values sends, spends or deletes less. A choice is `higher` if it is listed later. A `limit` of 0 is none.
 * `both` joins the two.
 */
export type StrictSide = 'lower' | 'higher' | 'limit' | 'both'

interface Strictness {
  /** A restore keeps the value that is on this side. */
  strict?: StrictSide
  /** It decides whether text is sent or money spent, so nothing is while its value is in doubt. */
  guard?: true
}

export type Definition = Strictness & Values

type Values =
  | Choice<string>
  | { type: 'switch'; default: boolean }
  | { type: 'count' | 'amount'; default: number; min: number; max: number }
  | { type: 'paths'; default: string[] }
  | { type: 'prices'; default: OwnPrices }

type Of<T extends Definition['type']> = Definition & { type: T }

const choice = <const Value extends string>(
  value: NoInfer<Value>,
  choices: readonly Value[],
): Choice<Value> => ({ type: 'choice', default: value, choices })
const flag = (value: boolean): Of<'switch'> => ({ type: 'switch', default: value })
const count = (value: number, min: number, max: number): Of<'count'> => ({
  type: 'count',
  default: value,
  min,
  max,
})
const amount = (value: number, max: number): Of<'amount'> => ({ type: 'amount', default: value, min: 0, max })

const strict = <D extends Values>(side: StrictSide, values: D): D & Strictness => ({
  ...values,
  strict: side,
})
const guard = <D extends Values>(side: StrictSide, values: D): D & Strictness => ({
  ...strict(side, values),
  guard: true,
})

export const SETTINGS = {
  model: strict('lower', choice('deepseek-v4-flash', MODELS)),
  paused: guard('higher', flag(false)),
  listen: guard('higher', choice('all', ['all', 'cued', 'off'])),
  autoAnalyze: guard('lower', flag(true)),
  learnFromGood: guard('lower', flag(true)),
  steerAgent: strict('lower', flag(true)),
  armChecks: strict('higher', choice('taught', ['always', 'taught', 'repeat', 'never'])),
  liveSuggestions: strict('lower', flag(true)),
  enrichPrompts: guard('lower', flag(false)),
  reviewCandidates: strict('higher', flag(false)),
  tagCalls: guard('lower', flag(false)),
  autoDailyBudget: guard('lower', count(30, 0, 1000)),
  autoMinSteps: strict('higher', count(15, 1, 500)),
  directiveEvery: strict('higher', count(3, 1, 100)),
  directiveTrialTurns: count(10, 1, 500),
  directiveWorseBy: amount(0.15, 1),
  bootstrapConcurrency: count(1, 1, 4),
  callTimeoutSeconds: count(60, 1, 300),
  costHistoryDays: strict('higher', count(30, 7, 365)),
  costWarnDailyUsd: strict('limit', amount(0, 10_000)),
  costWarnMonthlyUsd: strict('limit', amount(0, 10_000)),
  costLimitDailyUsd: guard('limit', amount(1, 10_000)),
  costLimitMonthlyUsd: guard('limit', amount(0, 10_000)),
  maxSteeringChars: count(6000, 1400, 20_000),
  maxPatterns: count(12, 1, 50),
  maxKeptTurns: count(60, 1, 1000),
  maxPromptChars: strict('lower', count(4000, 200, 100_000)),
  maxAssistantChars: strict('lower', count(4000, 200, 100_000)),
  maxToolCallChars: strict('lower', count(500, 100, 20_000)),
  maxToolCallsPerTurn: strict('lower', count(50, 1, 500)),
  excludedWorkspaces: guard('both', { type: 'paths', default: [] } as Of<'paths'>),
  prices: strict('both', { type: 'prices', default: {} } as Of<'prices'>),
}

export type SettingKey = keyof typeof SETTINGS
export type Settings = { [Key in SettingKey]: (typeof SETTINGS)[Key]['default'] }

export const SETTING_KEYS = Object.keys(SETTINGS) as SettingKey[]

export const GUARDS = SETTING_KEYS.filter((key) => (SETTINGS[key] as Definition).guard)

export function isSettingKey(key: string): key is SettingKey {
  return Object.hasOwn(SETTINGS, key)
}

/** The values that a setting accepts, in a form that needs no translation. */
export function rangeOf(key: SettingKey): string {
  const definition: Definition = SETTINGS[key]
  switch (definition.type) {
    case 'choice':
      return definition.choices.join(' | ')
    case 'switch':
      return 'true | false'
    case 'paths':
      return '["/path", …]'
    case 'prices':
      return '{"<provider>": {"<model>": {"cacheHit": n, "cacheMiss": n, "output": n}}}'
    default:
      return `${definition.min}–${definition.max}`
  }
}

/** The part of the YAML row that could not be read, and the settings that it may hold. */
export interface RowGap {
  file: string
  cause: 'broken' | 'expression'
  /** The line of the syntax error, or 0. */
  line: number
  keys: string[]
}

/** The most turns in a batch or a bootstrap. */
export const MAX_TURNS = 50

/**
 * A number as people type it: `0.5`, `0,5`, `$2` or in full-width digits. Undefined for anything else, and for
 * `1,500`, where the comma could mean thousands or decimals.
 */
export function parseNumber(typed: string): number | undefined {
  const text = typed
    .normalize('NFKC')
    .trim()
    .replace(/^\$\s*/, '')
    .replace('。', '.')
  if (!/^-?(?:\d+[.,]?\d*|[.,]\d+)$/.test(text) || /^-?[1-9]\d{0,2},\d{3}$/.test(text)) return undefined
  return Number(text.replace(',', '.'))
}
