import { dirname, join } from 'node:path'
import * as z from 'zod'
import { listFolder, statOf } from '../../store/files.ts'
import { normalisePath } from '../../store/workspaces.ts'
import {
  DESKTOP_PROFILE,
  PACKAGE,
  listProfiles,
  pluginFolder,
  profileFolder,
  profileNames,
  readManifest,
} from './profiles.ts'

export interface InstallFault {
  kind: 'no-profile' | 'not-installed' | 'not-registered' | 'not-declared' | 'missing-file' | 'nested-harness'
  subject: string
}

export interface Install {
  folder: string
  /** The plugin's version, or null if its package is not there. */
  version: string | null
  /** The profile's list of bundles has it, so the harness will try to load it. */
  registered: boolean
  faults: InstallFault[]
}

export interface ProfileChoice {
  profile: string
  kind: 'web' | 'headless' | 'desktop' | 'custom'
  hasPlugin: boolean
  /** Offered by default: a standard profile, or one that has Tacit and so needs the upgrade. */
  usual: boolean
}

const HARNESS_SCOPE = '@deepseek-ai'

const profileManifest = z.object({ dsh: z.object({ profile: z.object({ bundles: z.array(z.unknown()) }) }) })
const target = z
  .union([z.string(), z.object({ default: z.string() }).transform((conditions) => conditions.default)])
  .optional()
  .catch(undefined)
const pluginManifest = z.object({
  version: z.string().catch(''),
  exports: z.record(z.string(), target).catch({}),
  bin: z.record(z.string(), target).catch({}),
  dsh: z
    .object({ bundle: z.object({ patch: target }) })
    .optional()
    .catch(undefined),
})

function missingFiles(
  folder: string,
  { exports, bin, dsh }: z.output<typeof pluginManifest>,
): InstallFault[] {
  const needed = {
    'exports["."]': exports['.'],
    'exports["./client"]': exports['./client'],
    'dsh.bundle.patch': dsh?.bundle.patch,
  }
  const files = new Set([...Object.values(needed), ...Object.values(exports), ...Object.values(bin)])
  return [
    ...Object.entries(needed).flatMap(([subject, file]) =>
      file ? [] : [{ kind: 'not-declared', subject } as const],
    ),
    ...[...files].flatMap((file) =>
      file && !statOf(join(folder, file))?.size ? [{ kind: 'missing-file', subject: file } as const] : [],
    ),
  ]
}

/** A second copy of a harness package has its own classes and symbols, which the running harness does not know. */
function nestedHarness(folder: string, depth = 0): InstallFault[] {
  const modules = join(folder, 'node_modules')
  const packages = listFolder(modules)
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) =>
      name.startsWith('@') ? listFolder(join(modules, name)).map((inner) => `${name}/${inner}`) : [name],
    )
  return packages.flatMap((name): InstallFault[] => {
    if (name.startsWith(`${HARNESS_SCOPE}/`)) return [{ kind: 'nested-harness', subject: name }]
    return depth < 3 ? nestedHarness(join(modules, name), depth + 1) : []
  })
}

/** Checks Tacit's package in `folder` for the files that the harness will load. */
export function inspectPackage(folder: string): Pick<Install, 'version' | 'faults'> {
  const plugin = pluginManifest.safeParse(readManifest(folder)).data
  return plugin
    ? { version: plugin.version, faults: missingFiles(folder, plugin) }
    : { version: null, faults: [{ kind: 'not-installed', subject: folder }] }
}

export function inspectInstall(folder: string): Install {
  const profile = readManifest(folder)
  if (profile === undefined)
    return { folder, version: null, registered: false, faults: [{ kind: 'no-profile', subject: folder }] }
  const registered = profileManifest.safeParse(profile).data?.dsh.profile.bundles.includes(PACKAGE) ?? false
  const own = pluginFolder(folder)
  const { version, faults } = inspectPackage(own)
  faults.push(...nestedHarness(own))
  if (!registered) faults.unshift({ kind: 'not-registered', subject: PACKAGE })
  return { folder, version, registered, faults }
}

/** The profiles that have Tacit, or any part of it. */
export function installsIn(home: string): (Install & { profile: string })[] {
  return listProfiles(home)
    .map((profile) => ({ profile, ...inspectInstall(profileFolder(home, profile)) }))
    .filter(({ version, registered }) => registered || version !== null)
}

const STANDARD_PROFILES = ['web', 'headless', DESKTOP_PROFILE] as const

export const profileKind = (profile: string): ProfileChoice['kind'] =>
  STANDARD_PROFILES.find((name) => name === profile) ?? 'custom'

export function profileChoices(home: string): ProfileChoice[] {
  const installed = installsIn(home).map(({ profile }) => profile)
  return profileNames(home).map((profile) => {
    const kind = profileKind(profile)
    const hasPlugin = installed.includes(profile)
    return { profile, kind, hasPlugin, usual: hasPlugin || kind !== 'custom' }
  })
}

/** When the profile in `folder` last gained or lost a plugin. */
export const installedAt = (folder: string): number => statOf(join(folder, 'package.json'))?.mtimeMs ?? 0

const harnessPackage = z.object({ name: z.string().startsWith('@deepseek-ai/dsh'), version: z.string() })

/** The release that `file` belongs to, or an empty string if it is in none. */
export function releaseAt(file: string): string {
  for (let folder = dirname(normalisePath(file)); folder !== dirname(folder); folder = dirname(folder)) {
    const { data } = harnessPackage.safeParse(readManifest(folder))
    if (data) return data.version
  }
  return ''
}
