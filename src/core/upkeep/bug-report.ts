import { harness } from '../agents/registry.ts'
import { COMMON } from '../base/i18n/common.ts'
import { SETTINGS, SETTING_KEYS } from '../base/settings.ts'
import type { Tacit } from '../context/tacit.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { readSightings } from '../records/sightings.ts'
import type { Problem } from '../store/problems.ts'
import { conditionOf } from './condition.ts'
import type { Check, Surroundings } from './doctor.ts'

// The block that `tacit doctor --report` prints. It is built only from numbers and from names that Tacit itself
// defines, so no path, prompt, directive or error message can get in. Keep it that way when adding a line.

/** A local build may put any text in its version, so only the usual form is kept. */
const release = (version: unknown): string =>
  /^\d+\.\d+\.\d+(?:-(?:alpha|beta|rc)\.\d+)?/.exec(String(version))?.[0] ?? 'unknown'

const knownCode = (code: string): string =>
  COMMON.some((words) => `error.${code}` in words) ? code : 'other'

function checkLine({ area, level, finding, values, cause, faults = [] }: Check): string {
  const { profile, version } = values
  const place = profile === undefined ? [] : [harness.profileKind(String(profile)), release(version)]
  return [level, area, finding, ...place, cause && knownCode(cause.code), ...faults.map(({ kind }) => kind)]
    .filter(Boolean)
    .join(' ')
}

function sightingLines({ store }: Tacit): string[] {
  return readSightings(store).flatMap(({ profile, version, counts }) => [
    `${harness.profileKind(profile)} on ${release(version)}, not working: ${harness.brokenFeatures(counts).join(' ') || 'nothing'}`,
    `  ${harness.SIGHTS.map((sight) => `${sight}=${Number(counts[sight] ?? 0)}`).join(' ')}`,
  ])
}

/** Only the names of those that hold text or money. */
function changedSettings(tacit: Tacit): string[] {
  const settings = settingsOf(tacit)
  return SETTING_KEYS.filter(
    (key) => JSON.stringify(settings[key]) !== JSON.stringify(SETTINGS[key].default),
  ).map((key) =>
    ['switch', 'count'].includes(SETTINGS[key].type) ? `${key}=${JSON.stringify(settings[key])}` : key,
  )
}

export function bugReport(
  tacit: Tacit,
  surroundings: Surroundings,
  checks: Check[],
  problems: Problem[],
): string {
  const section = (title: string, read: () => string[]): string[] => {
    const lines = tacit.store.attempt(read) ?? ['unreadable']
    return lines.length > 0 ? [`${title}:`, ...lines.map((line) => `  ${line}`)] : [`${title}: none`]
  }
  const errors = [...Map.groupBy(problems, ({ code }) => knownCode(code))]
  return [
    `tacit: ${release(surroundings.version)}`,
    `harness: ${release(surroundings.harness)} (${surroundings.source ?? 'not found'})`,
    `node: ${release(surroundings.node)} ${process.platform} ${process.arch}`,
    `condition: ${conditionOf(tacit).kind}`,
    ...section('checks', () => checks.map(checkLine)),
    ...section('seen', () => sightingLines(tacit)),
    ...section('changed settings', () => changedSettings(tacit)),
    ...section('errors in 7 days', () => errors.map(([code, { length }]) => `${code} x${length}`)),
  ].join('\n')
}
