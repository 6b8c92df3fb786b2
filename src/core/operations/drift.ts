import * as z from 'zod'
import { harness } from '../agents/registry.ts'
import { recordSights } from '../records/sightings.ts'
import { operation } from './operation.ts'

/** Read once, because an upgrade replaces the files under a harness that is still running. */
const versions = new Map<string, string>()

/** The plugin reports what it saw. `harnessFile` is any file of the harness's own package. */
export const sighted = operation({
  input: z.object({
    profile: z.string(),
    harnessFile: z.string(),
    sights: z.array(z.enum(harness.features.sights)),
  }),
  async run({ store }, { profile, harnessFile, sights }) {
    const version = versions.get(harnessFile) ?? harness.releases.at(harnessFile)
    versions.set(harnessFile, version)
    await recordSights(store, profile, version, sights)
    return {}
  },
})
