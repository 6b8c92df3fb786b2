import { InvalidArgumentError, Option } from 'commander'
import type { Command, CommanderError } from 'commander'
import { HOOK_AGENTS } from '../core/agents/names.ts'
import { addDays, dayOf, startOfDay } from '../core/base/calendar.ts'
import { MAX_TURNS } from '../core/base/settings.ts'
import { BREAKDOWNS, RANGES, RUN_STATUSES, RUN_TYPES } from '../core/records/usage/kinds.ts'
import { misuse } from './errors.ts'
import type { CommandError } from './errors.ts'
import type { T } from './i18n/words.ts'

type Parser<Value = unknown> = (text: string, t: T, earlier?: unknown) => Value

function refuse(expected: string): never {
  throw new InvalidArgumentError(expected)
}

const whole =
  (min: number, max: number): Parser<number> =>
  (text, t) =>
    /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max
      ? Number(text)
      : refuse(t('takes.whole', { min, max }))

const isDay = (text: string): boolean =>
  /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text

const day: Parser<string> = (text, t) => {
  const dashed = text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
  return isDay(dashed) ? dashed : refuse(t('takes.day', { example: dayOf(Date.now()) }))
}

/** Reads an ISO 8601 time, as local time unless it has a zone. `Date.parse` alone would accept an ambiguous `01/02/2026`. */
const time: Parser<number> = (text, t) => {
  const [, date = '', clock] =
    /^(.{10})(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?))?$/.exec(text) ?? []
  const at = isDay(date) ? (clock ? Date.parse(`${date}T${clock}`) : startOfDay(date)) : NaN
  return at >= 0 ? at : refuse(t('takes.time'))
}

/** An empty value is nearly always a shell variable that was not set. */
const text: Parser<string> = (given, t) => (given.trim() === '' ? refuse(t('takes.text')) : given)

const repeatable: Parser<string[]> = (given, t, earlier = []) => [...(earlier as string[]), text(given, t)]

/** Commander would keep only the last of two values. */
const once: Parser<string> = (given, t, earlier) =>
  earlier === undefined ? text(given, t) : refuse(t('check.once'))

interface Definition {
  flags: string
  parse?: Parser
  choices?: readonly string[]
  conflicts?: readonly string[]
}

/** Such as `3, 5 8-12`. Undefined for anything else. */
export function numberList(given: string): number[] | undefined {
  const ranges = given
    .normalize('NFKC')
    .split(/[\s,、]+/)
    .filter(Boolean)
    .map((part) => /^(\d{1,4})(?:-(\d{1,4}))?$/.exec(part))
  if (ranges.includes(null)) return undefined
  return ranges.flatMap((range) => {
    const [first, last] = [Number(range?.[1]), Number(range?.[2] ?? range?.[1])]
    return Array.from({ length: Math.abs(last - first) + 1 }, (_, step) => Math.min(first, last) + step)
  })
}

// prettier-ignore
export const CONDITION_FLAGS = ['command', 'with', 'unless', 'path', 'existing', 'read', 'text', 'in', 'after', 'run', 'branch', 'judge'] as const

const OPTIONS = {
  json: { flags: '--json' },
  yes: { flags: '-y, --yes' },
  home: { flags: '--home <dir>', parse: text },
  profile: { flags: '--profile <name>', parse: text },
  csv: { flags: '--csv' },
  markdown: { flags: '--markdown' },
  range: { flags: '--range <range>', choices: RANGES, conflicts: ['since', 'until'] },
  since: { flags: '--since <day>', parse: day },
  until: { flags: '--until <day>', parse: day },
  lastDay: { flags: '--until <day>', parse: (given, t) => (given === 'none' ? given : day(given, t)) },
  onBranch: { flags: '--branch <name>', parse: text },
  by: { flags: '--by <key>', choices: BREAKDOWNS },
  type: { flags: '--type <type>', choices: RUN_TYPES },
  status: { flags: '--status <status>', choices: RUN_STATUSES },
  model: { flags: '--model <id>', parse: text },
  workspace: { flags: '-w, --workspace <dir>', parse: text },
  session: { flags: '--session <id>', parse: text },
  page: { flags: '--page <n>', parse: whole(1, 1_000_000) },
  pageSize: { flags: '--page-size <n>', parse: whole(1, 100) },
  at: { flags: '--at <time>', parse: time },
  rows: { flags: '--limit <n>', parse: whole(1, 500) },
  turns: { flags: '--limit <n>', parse: whole(1, MAX_TURNS) },
  window: { flags: '--window <n>', parse: whole(3, 200) },
  dsh: { flags: '--dsh <path>', parse: text },
  agent: {
    flags: '--agent <name>',
    parse: (given, t, earlier) =>
      HOOK_AGENTS.some((name) => name === given)
        ? repeatable(given, t, earlier)
        : refuse(HOOK_AGENTS.join(' | ')),
  },
  report: { flags: '--report' },
  force: { flags: '--force' },
  dryRun: { flags: '--dry-run' },
  agentsMd: { flags: '--agents-md' },
  withGlobal: { flags: '--with-global', conflicts: ['workspaceOnly'] },
  workspaceOnly: { flags: '--workspace-only' },
  from: { flags: '--from <source>', parse: text },
  sync: { flags: '--sync' },
  read: { flags: '--read' },
  skip: { flags: '--skip <lines>', parse: (given) => numberList(given) ?? refuse('3,5,8-12') },
  pick: { flags: '--pick <lines>', parse: (given) => numberList(given) ?? refuse('3,5,8-12') },
  global: { flags: '--global', conflicts: ['workspace'] },
  onlyGlobal: { flags: '--global', conflicts: ['scope'] },
  scope: { flags: '--scope <dir>', parse: text },
  search: { flags: '--search <text>', parse: text },
  all: { flags: '--all' },
  stop: { flags: '--stop' },
  directive: { flags: '--directive <id>', parse: text },
  withDirectives: { flags: '--with-directives', conflicts: ['directive'] },
  reset: { flags: '--reset' },
  note: { flags: '--note <text>' },
  previous: { flags: '--previous <text>' },
  command: { flags: '--command <command>', parse: repeatable },
  path: { flags: '--path <glob>', parse: repeatable },
  text: { flags: '--text <pattern>', parse: once },
  in: { flags: '--in <glob>', parse: repeatable },
  after: { flags: '--after <glob>', parse: repeatable },
  run: { flags: '--run <command>', parse: once },
  unread: { flags: '--read <glob>', parse: repeatable },
  with: { flags: '--with <pattern>', parse: once },
  unless: { flags: '--unless <pattern>', parse: once },
  checkBranch: { flags: '--branch <glob>', parse: once },
  existing: { flags: '--existing' },
  judge: { flags: '--judge' },
  arm: { flags: '--arm', conflicts: ['watch', 'auto'] },
  watch: { flags: '--watch', conflicts: ['auto'] },
  auto: { flags: '--auto' },
  clear: {
    flags: '--clear',
    conflicts: [...CONDITION_FLAGS, 'arm', 'watch', 'auto', 'try', 'backtest'],
  },
  try: { flags: '--try <command>', parse: once },
  backtest: { flags: '--backtest' },
} as const satisfies Record<string, Definition>

export type OptionName = keyof typeof OPTIONS

type ValueOf<Defined> = Defined extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Defined extends { parse: Parser<infer Value> }
    ? Value
    : Defined extends { flags: `${string}>` }
      ? string
      : true

type Camel<Flag> = Flag extends `${infer First}-${infer Rest}` ? `${First}${Capitalize<Rest>}` : Flag

/** Commander names a value after its flag, which two options share if commands use it in different ways. */
type KeyOf<Flags> = `${Flags & string} ` extends `${string}--${infer Flag} ${string}` ? Camel<Flag> : never

/** Every option of every command, as its parser leaves it. */
export type Options = {
  [Defined in (typeof OPTIONS)[OptionName] as KeyOf<Defined['flags']>]?: ValueOf<Defined>
}

export const GLOBAL_OPTIONS: OptionName[] = ['json', 'yes', 'home', 'profile']

export const definitionOf = (name: OptionName): Definition => OPTIONS[name]

export function createOption(t: T, name: OptionName): Option {
  const { flags, parse, choices, conflicts = [] } = definitionOf(name)
  const option = new Option(
    flags,
    t(`option.${name}`) + (choices ? ` (${choices.join(', ')})` : ''),
  ).conflicts([...conflicts])
  if (choices)
    return option.argParser((given) => (choices.includes(given) ? given : refuse(choices.join(' | '))))
  return parse ? option.argParser((given, earlier: unknown) => parse(given, t, earlier)) : option
}

export function turnNumber(t: T, given: string): number {
  if (!/^\d{1,9}$/.test(given)) throw misuse(t('misuse.turn', { given }), 'turn')
  return Number(given)
}

/** Commander's messages are only in English. This takes the names out of one and puts them into a translated sentence. */
export function explainMisuse(
  t: T,
  { code, message }: CommanderError,
  program: Command,
  argv: string[],
): CommandError {
  const [first = '', second = ''] = [...message.matchAll(/'([^']*)'/g)].map(([, name]) => name ?? '')
  const flag = (flags: string): string => /--[\w-]+/.exec(flags)?.[0] ?? flags
  const sentences: Record<string, string> = {
    'commander.unknownCommand': t('misuse.command', { name: first }),
    'commander.unknownOption': t('misuse.option', { name: first }),
    'commander.missingArgument': t('misuse.missing', { name: `<${first}>` }),
    'commander.optionMissingArgument': t('misuse.noValue', { name: flag(first) }),
    'commander.excessArguments': t('misuse.excess'),
    'commander.conflictingOption': t('misuse.conflict', { first: flag(first), second: flag(second) }),
    'commander.invalidArgument': t('error.bad-setting', {
      detail: flag(first),
      expected: message.split('is invalid. ').at(-1) ?? '',
    }),
  }
  const suggestion = /\(Did you mean (?:one of )?(.+)\?\)/.exec(message)?.[1]
  const path = [program]
  for (const word of argv) path.push(...(path.at(-1)?.commands.filter((each) => each.name() === word) ?? []))
  const sentence = sentences[code] ?? message
  const remedy = suggestion
    ? t('misuse.suggest', { suggestion })
    : t('misuse.see', { command: path.map((each) => each.name()).join(' ') })
  return misuse(`${sentence} ${remedy}`, sentence)
}
