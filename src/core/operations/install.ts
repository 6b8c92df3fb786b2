import * as z from 'zod'
import { copyFolder, hookInstalls } from '../agents/hook-installs.ts'
import { HOOK_AGENTS } from '../agents/names.ts'
import { harness as agent } from '../agents/registry.ts'
import { lastHookAt, noteHooksChanged } from '../records/hook-sessions.ts'
import { recordSights } from '../records/sightings.ts'
import { removeFolder } from '../store/files.ts'
import { operation, path } from './operation.ts'

// These start programs or serve the plugin, so none of them has a route.

/** Finds the harness. Given a `command` that works, Tacit uses it from then on. */
export const harness = operation({
  input: z.object({ command: path.optional() }),
  async run({ store }, { command }) {
    const commands = await agent.loadCommand()
    const found = await commands.findHarness(store.home, { command })
    if (command) commands.remember(store.home, command)
    return { harness: found }
  },
})

export const profiles = operation({
  run: ({ store }) => ({ profiles: agent.profileChoices(store.home), agents: hookInstalls(store.home) }),
})

/** A profile of the harness, or the hooks of another agent. */
const target = z.object({ profile: z.string().optional(), agent: z.enum(HOOK_AGENTS).optional() })

const hasHooks = (home: string): boolean => hookInstalls(home).some(({ installed }) => installed)

/** With no target it upgrades the program that the hooks run, and changes no agent's settings. */
export const install = operation({
  /** `source` is the folder of Tacit's own package. */
  input: target.extend({ source: path }),
  async run(tacit, { profile, agent: hooked, source }) {
    const { home } = tacit.store
    if (profile !== undefined)
      return { changed: await (await agent.loadInstaller()).addPlugin(home, profile, source) }
    const { addHooks, copyHookProgram } = await import('../agents/hook-settings.ts')
    if (!hooked && hasHooks(home)) copyHookProgram(home, source)
    const changed = hooked !== undefined && addHooks(home, hooked, source)
    // Changed hooks must be trusted anew, so earlier runs say nothing about them.
    if (changed && lastHookAt(tacit, hooked) > 0)
      await tacit.store.write((tx) => noteHooksChanged(tx, hooked))
    return { changed }
  },
})

export const uninstall = operation({
  input: target,
  async run({ store: { home } }, { profile = '', agent: hooked }) {
    if (!hooked) return { changed: await (await agent.loadInstaller()).removePlugin(home, profile) }
    const changed = (await import('../agents/hook-settings.ts')).removeHooks(hooked)
    if (!hasHooks(home)) removeFolder(copyFolder(home))
    return { changed }
  },
})

/** Read once, because an upgrade replaces the files under a harness that is still running. */
const versions = new Map<string, string>()

/** The plugin reports what it saw. `harnessFile` is any file of the harness's own package. */
export const sighted = operation({
  input: z.object({
    profile: z.string(),
    harnessFile: z.string(),
    sights: z.array(z.enum(agent.SIGHTS)),
  }),
  async run({ store }, { profile, harnessFile, sights }) {
    const version = versions.get(harnessFile) ?? agent.releaseAt(harnessFile)
    versions.set(harnessFile, version)
    await recordSights(store, profile, version, sights)
  },
})
