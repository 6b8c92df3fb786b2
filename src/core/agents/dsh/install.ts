import { join } from 'node:path'
import * as z from 'zod'
import { listFolder, statOf } from '../../store/files.ts'
import { PACKAGE, listProfiles, pluginFolder, profileFolder, readManifest } from './profiles.ts'

export interface InstallFault {
  kind: 'no-profile' | 'not-installed' | 'not-registered' | 'not-declared' | 'missing-file' | 'nested-harness'
  subject: string
}

export interface Install {
  folder: string
  /** Of the plugin; null if its package is not there. */
  version: string | null
  /** The profile's list of bundles has it, so the harness will try to load it. */
  registered: boolean
  faults: InstallFault[]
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

export function inspectInstall(folder: string): Install {
  const profile = readManifest(folder)
  if (profile === undefined)
    return { folder, version: null, registered: false, faults: [{ kind: 'no-profile', subject: folder }] }
  const registered = profileManifest.safeParse(profile).data?.dsh.profile.bundles.includes(PACKAGE) ?? false
  const own = pluginFolder(folder)
  const plugin = pluginManifest.safeParse(readManifest(own)).data
  const faults: InstallFault[] = plugin
    ? [...missingFiles(own, plugin), ...nestedHarness(own)]
    : [{ kind: 'not-installed', subject: own }]
  if (!registered) faults.unshift({ kind: 'not-registered', subject: PACKAGE })
  return { folder, version: plugin?.version ?? null, registered, faults }
}

/** The profiles that have the plugin, or any part of it. */
export function installsIn(home: string): (Install & { profile: string })[] {
  return listProfiles(home)
    .map((profile) => ({ profile, ...inspectInstall(profileFolder(home, profile)) }))
    .filter(({ version, registered }) => registered || version !== null)
}
