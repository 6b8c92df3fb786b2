import { distance } from 'fastest-levenshtein'
import * as z from 'zod'
import { GUARDS, SETTINGS, SETTING_KEYS, isSettingKey, parseNumber } from '../../base/settings.ts'
import type { Definition, SettingKey, Settings } from '../../base/settings.ts'
import { byKey } from '../../base/totals.ts'

export type Source = 'default' | 'yaml' | 'patch'

export interface SettingIssue {
  key: string
  source: Source
  problem: 'unknown' | 'invalid' | 'clamped'
}

export interface ResolvedSettings {
  config: Settings
  sources: Record<SettingKey, Source>
  issues: SettingIssue[]
  /** The keys, as they were typed, that leave a guard's value in doubt. */
  inDoubt: string[]
}

const rate = z.number().nonnegative()
export const ratesSchema = z.object({
  cacheHit: rate,
  cacheMiss: rate,
  cacheWrite: rate.optional(),
  output: rate,
})
const number = z.union([z.number(), z.string().transform(parseNumber).pipe(z.number())])
const path = z
  .string()
  .trim()
  .regex(/^(?:[/~\\]|[A-Za-z]:)/)
  // A folder covers what is in it. Any other pattern, or a list in one string, would match nothing, and so exclude nothing.
  .transform((text) => text.replace(/(?<=.)[/\\]\*{1,2}$/, ''))
  .refine((text) => !/[*?]|[,;，]\s*[~/]/.test(text))

/** Quoted numbers and switches are taken too: people write them in both JSON and YAML. */
const SCHEMAS = {
  choice: z.string().trim().toLowerCase(),
  switch: z.union([
    z.boolean(),
    z.union([z.string().trim(), z.number()]).transform(String).pipe(z.stringbool()),
  ]),
  count: number,
  amount: number,
  paths: z.union([z.array(path), path.transform((one) => [one])]),
  prices: z.record(z.string(), z.record(z.string(), ratesSchema)),
}

export type ReadSetting = { problem: 'invalid' } | { problem?: 'clamped'; value: Settings[SettingKey] }

export function readSetting(key: SettingKey, raw: unknown): ReadSetting {
  const definition: Definition = SETTINGS[key]
  const { data } = SCHEMAS[definition.type].safeParse(raw)
  if (data === undefined) return { problem: 'invalid' }
  if (definition.type === 'choice' && !definition.choices.some((choice) => choice === data))
    return { problem: 'invalid' }
  if (typeof data !== 'number' || !('min' in definition)) return { value: data as Settings[SettingKey] }
  // Clamping would make it 0, which is no limit at all.
  if (data < 0 && key.startsWith('costLimit')) return { problem: 'invalid' }
  const whole = definition.type === 'count' ? Math.round(data) : data
  const value = Math.min(definition.max, Math.max(definition.min, whole))
  return value === data ? { value } : { value, problem: 'clamped' }
}

const letters = (key: string): string => key.toLowerCase().replace(/[^a-z]/g, '')

/** What other tools call these settings. */
const OTHER_NAMES: Partial<Record<SettingKey, RegExp>> = {
  paused: /^(?:en|dis)abled?$/,
  costLimitDailyUsd: /limit|budget/,
  excludedWorkspaces: /workspace|ignore/,
}

/** The guards that an unknown key may have been meant for: misspelt, cut short, extended, renamed or nested in it. */
function guardsNear(key: string, raw: unknown): SettingKey[] {
  const typed = letters(key)
  const isNear = (name: string): boolean =>
    distance(typed, name) <= (name.length > 8 ? 3 : 2) ||
    typed.includes(name) ||
    (typed.length >= 5 && (name.includes(typed) || name.startsWith(typed.slice(0, 7))))
  const nested = raw instanceof Object ? Object.entries(raw).flatMap((entry) => guardsNear(...entry)) : []
  return [...GUARDS.filter((name) => isNear(letters(name)) || OTHER_NAMES[name]?.test(typed)), ...nested]
}

/** The patch wins over the YAML row, which wins over the defaults. No value can make this throw. */
export function resolveSettings(row: unknown, patch: Record<string, unknown>): ResolvedSettings {
  const config = byKey(SETTING_KEYS, (key): unknown => SETTINGS[key].default)
  const sources = byKey(SETTING_KEYS, (): Source => 'default')
  const issues: SettingIssue[] = []
  const yaml = z.record(z.string(), z.unknown()).safeParse(row ?? {}).data
  if (!yaml) issues.push({ key: 'config', source: 'yaml', problem: 'invalid' })

  const layers = { yaml: yaml ?? {}, patch }
  for (const source of ['yaml', 'patch'] as const) {
    for (const [key, raw] of Object.entries(layers[source])) {
      const read = isSettingKey(key) ? readSetting(key, raw) : ({ problem: 'unknown' } as const)
      if (read.problem) issues.push({ key, source, problem: read.problem })
      if (!isSettingKey(key) || !('value' in read)) continue
      config[key] = read.value
      sources[key] = source
    }
  }
  const inDoubt = issues.filter(({ key, source, problem }) => {
    if (problem === 'clamped') return false
    const raw = source === 'patch' ? patch[key] : yaml ? yaml[key] : row
    const meant = isSettingKey(key) ? GUARDS.filter((name) => name === key) : guardsNear(key, raw)
    return meant.some((name) => source === 'patch' || sources[name] !== 'patch')
  })
  return { config: config as Settings, sources, issues, inDoubt: inDoubt.map(({ key }) => key) }
}
