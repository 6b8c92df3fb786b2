import { harness } from '../agents/registry.ts'
import type { InstallFault, Source } from '../agents/registry.ts'
import { asFailure } from '../base/failure.ts'
import type { Code, Failure } from '../base/failure.ts'
import { isSettingKey, rangeOf } from '../base/settings.ts'
import type { Tacit } from '../context/tacit.ts'
import { forgottenTest } from '../records/forgotten.ts'
import { PROFILE_FILE } from '../records/profile/profile.ts'
import type { SettingIssue } from '../records/settings/resolve.ts'
import { PATCH_FILE, currentSettings, unknownGuards, whatIsUnreadable } from '../records/settings/settings.ts'
import { readSightings } from '../records/sightings.ts'
import { listDays } from '../records/usage/day-index.ts'
import { SUMMARY_FILE, dayFile } from '../records/usage/files.ts'
import type { JsonFile } from '../store/json-file.ts'
import { probeDatabase, probeFolder } from '../store/probe.ts'
import { pricingAt } from '../usage/pricing.ts'
import { driftOf } from './condition.ts'
import type { Drift } from './condition.ts'
import { hookFinding, hookStates } from './hook-states.ts'
import type { HookFinding } from './hook-states.ts'
import { missingFolders } from './folders.ts'
import type { MissingFolder } from './folders.ts'

export type Area = 'node' | 'harness' | 'plugin' | 'store' | 'database' | 'files' | 'settings' | 'prices'

export type Finding =
  | `${Area}-ok`
  | HookFinding
  | 'harness-missing'
  | 'harness-old'
  | 'harness-untested'
  | 'harness-drift'
  | 'harness-database'
  | 'plugin-missing'
  | 'plugin-silent'
  | 'plugin-other-version'
  | 'plugin-disabled'
  | 'file-damaged'
  | 'file-last-good'
  | 'row-broken'
  | 'row-expression'
  | `setting-${SettingIssue['problem']}`
  | 'folder-missing'
  | 'prices-old'
  | 'prices-own'
  | 'failure'

export interface Check {
  area: Area
  level: 'ok' | 'warn' | 'fail'
  finding: Finding
  values: Record<string, string | number>
  /** On a check that fails. */
  cause?: { code: Code; detail: string }
  faults?: InstallFault[]
  folder?: MissingFolder
  drift?: Drift
}

/** Facts about the calling process, which core cannot look up. */
export interface Surroundings {
  /** Tacit's version. */
  version: string
  node: string
  /** The harness's version, or null without a `dsh` that runs. */
  harness: string | null
  /** Where that `dsh` was found. */
  source?: Source | undefined
  /** The profile whose YAML row switches the plugin off, if one does. */
  disabledIn?: string | undefined
}

const STALE_PRICE_DAYS = 90

const check = (area: Area, level: Check['level'], finding: Finding, values: Check['values'] = {}): Check => ({
  area,
  level,
  finding,
  values,
})

const failed = (area: Area, { code, message }: Pick<Failure, 'code' | 'message'>): Check => ({
  ...check(area, 'fail', 'failure'),
  cause: { code, detail: message },
})

function harnessCheck(version: string | null): Check {
  if (version === null) return check('harness', 'warn', 'harness-missing')
  const values = { version, tested: harness.TESTED_RELEASE }
  if (version === harness.TESTED_RELEASE) return check('harness', 'ok', 'harness-ok', values)
  return harness.isTooOld(version)
    ? check('harness', 'warn', 'harness-old', values)
    : check('harness', 'ok', 'harness-untested', values)
}

function pluginChecks({ store }: Tacit, { version: own, disabledIn }: Surroundings): Check[] {
  const checks = harness.installsIn(store.home).map(({ profile, folder, version, faults }): Check => {
    const values = { profile, version: version ?? '', own }
    if (faults.length > 0)
      return { ...failed('plugin', { code: 'bad-install', message: folder }), values, faults }
    if (profile === disabledIn) return check('plugin', 'warn', 'plugin-disabled', values)
    return version === own
      ? check('plugin', 'ok', 'plugin-ok', values)
      : check('plugin', 'warn', 'plugin-other-version', values)
  })
  return checks.length > 0 ? checks : [check('plugin', 'warn', 'plugin-missing', { home: store.home })]
}

function hookChecks(tacit: Tacit, own: string): Check[] {
  return hookStates(tacit).map((hooks) => {
    const [finding, values] = hookFinding(hooks, own)
    return check('plugin', finding === 'hooks-ok' ? 'ok' : 'warn', finding, values)
  })
}

/** `lastLogAt` is when any conversation last changed. An unreadable database is left to its own check. */
function driftChecks(tacit: Tacit, own: string, lastLogAt: number): Check[] {
  const { store } = tacit
  const installs = harness.installsIn(store.home).filter(({ version }) => version === own)
  const isSilent =
    installs.length > 0 &&
    installs.every(({ folder }) => harness.installedAt(folder) < lastLogAt) &&
    store.attempt(() => readSightings(store))?.length === 0
  return [
    ...(store.attempt(() => driftOf(tacit)) ?? []).map((drift) => ({
      ...failed('harness', { code: 'harness-drift', message: drift.version }),
      finding: 'harness-drift' as const,
      drift,
    })),
    ...(isSilent ? [check('plugin', 'warn', 'plugin-silent')] : []),
    ...(harness.hasSessionDatabase(store.home) ? [check('harness', 'warn', 'harness-database')] : []),
  ]
}

function fileChecks({ store }: Tacit): Check[] {
  const files: JsonFile<unknown>[] = [PROFILE_FILE, SUMMARY_FILE, ...listDays(store).map(dayFile)]
  const checks = files.flatMap((file) =>
    guarded('files', () => {
      const { damaged, fallback } = store.load(file)
      const finding = fallback === 'last-good' ? 'file-last-good' : 'file-damaged'
      return damaged ? [check('files', 'warn', finding, { file: store.path(file.name) })] : []
    }),
  )
  return checks.length > 0 ? checks : [check('files', 'ok', 'files-ok')]
}

function rowChecks(tacit: Tacit): Check[] {
  if (!tacit.rowGap) return []
  const { file, cause, line, keys } = tacit.rowGap
  const blocking = unknownGuards(tacit)
  if (cause === 'broken')
    return [
      {
        ...failed('settings', { code: 'damaged-settings', message: file }),
        finding: 'row-broken',
        values: { place: line > 0 ? `${file}:${line}` : file },
      },
    ]
  const unknown =
    blocking.length > 0 ? blocking : keys.filter((key) => !Object.hasOwn(tacit.store.read(PATCH_FILE), key))
  return unknown.length > 0
    ? [check('settings', 'warn', 'row-expression', { file, keys: unknown.join(', ') })]
    : []
}

function settingChecks(tacit: Tacit): Check[] {
  const { config, issues, unreadable } = currentSettings(tacit)
  const checks = issues.map(({ key, source, problem }) =>
    check('settings', 'warn', `setting-${problem}`, {
      key,
      source,
      ...(isSettingKey(key) && { value: JSON.stringify(config[key]), expected: rangeOf(key) }),
    }),
  )
  if (unreadable)
    checks.unshift(failed('settings', { code: 'damaged-settings', message: whatIsUnreadable(tacit) ?? '' }))
  checks.push(...rowChecks(tacit))
  return checks.length > 0 ? checks : [check('settings', 'ok', 'settings-ok')]
}

/** Throws if the record of what was forgotten is damaged. */
function privacyChecks(tacit: Tacit): Check[] {
  forgottenTest(tacit)
  return missingFolders(tacit).map((folder) => ({ ...check('settings', 'warn', 'folder-missing'), folder }))
}

function priceCheck(tacit: Tacit): Check {
  const { asOf, ageDays: days } = pricingAt(tacit, tacit.now())
  if (days === null) return check('prices', 'ok', 'prices-own')
  return days > STALE_PRICE_DAYS
    ? check('prices', 'warn', 'prices-old', { asOf, days })
    : check('prices', 'ok', 'prices-ok', { asOf, days })
}

/** A check that throws must not hide the others. */
function guarded(area: Area, look: () => Check[]): Check[] {
  try {
    return look()
  } catch (error) {
    return [failed(area, asFailure(error))]
  }
}

export function examine(tacit: Tacit, surroundings: Surroundings, lastLogAt: number): Check[] {
  const { store } = tacit
  const probed = (area: 'store' | 'database', failure: Failure | undefined): Check =>
    failure ? failed(area, failure) : check(area, 'ok', `${area}-ok`, { folder: store.root })
  const hooks = guarded('plugin', () => hookChecks(tacit, surroundings.version))
  // Someone who uses Tacit with other agents alone needs no harness.
  const isRelevant = ({ finding }: Check): boolean =>
    hooks.length === 0 || (finding !== 'harness-missing' && finding !== 'plugin-missing')
  return [
    check('node', 'ok', 'node-ok', { version: surroundings.node }),
    harnessCheck(surroundings.harness),
    ...guarded('plugin', () => pluginChecks(tacit, surroundings)),
    ...guarded('harness', () => driftChecks(tacit, surroundings.version, lastLogAt)),
    ...hooks,
    probed('store', probeFolder(store)),
    probed('database', probeDatabase(store)),
    ...guarded('files', () => fileChecks(tacit)),
    ...guarded('settings', () => settingChecks(tacit)),
    ...guarded('settings', () => privacyChecks(tacit)),
    ...guarded('prices', () => [priceCheck(tacit)]),
  ].filter(isRelevant)
}
