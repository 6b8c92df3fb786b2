import * as z from 'zod'
import { harness as agent } from '../agents/registry.ts'
import { recordSights } from '../records/sightings.ts'
import { nothing, operation, path } from './operation.ts'

// These start programs or serve the plugin, so none of them has a route.

/** Finds the harness. Given a `command` that works, Tacit uses it from then on. */
export const harness = operation({
  input: z.object({ command: path.optional() }),
  async run({ store }, { command }) {
    const commands = await agent.command()
    const found = await commands.find(store.home, { command })
    if (command) commands.remember(store.home, command)
    return { harness: found }
  },
})

export const profiles = operation({
  input: nothing,
  run: ({ store }) => ({ profiles: agent.setup.choices(store.home) }),
})

export const install = operation({
  /** `source` is the folder of Tacit's own package. */
  input: z.object({ profile: z.string(), source: path }),
  run: async ({ store }, { profile, source }) => ({
    changed: await agent.setup.add(store.home, profile, source),
  }),
})

export const uninstall = operation({
  input: z.object({ profile: z.string() }),
  run: async ({ store }, { profile }) => ({ changed: await agent.setup.remove(store.home, profile) }),
})

/** Read once, because an upgrade replaces the files under a harness that is still running. */
const versions = new Map<string, string>()

/** The plugin reports what it saw. `harnessFile` is any file of the harness's own package. */
export const sighted = operation({
  input: z.object({
    profile: z.string(),
    harnessFile: z.string(),
    sights: z.array(z.enum(agent.features.sights)),
  }),
  async run({ store }, { profile, harnessFile, sights }) {
    const version = versions.get(harnessFile) ?? agent.releases.at(harnessFile)
    versions.set(harnessFile, version)
    await recordSights(store, profile, version, sights)
    return {}
  },
})
