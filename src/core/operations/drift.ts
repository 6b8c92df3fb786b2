import * as z from 'zod'
import { SIGHTS } from '../agents/dsh/features.ts'
import { harnessVersionAt } from '../agents/dsh/version.ts'
import { recordSights } from '../records/sightings.ts'
import { operation } from './operation.ts'

/** Read once, because an upgrade replaces the files under a harness that is still running. */
const versions = new Map<string, string>()

/** The plugin reports what it saw. `harnessFile` is any file of the harness's own package. */
export const sighted = operation({
  input: z.object({ profile: z.string(), harnessFile: z.string(), sights: z.array(z.enum(SIGHTS)) }),
  async run({ store }, { profile, harnessFile, sights }) {
    const version = versions.get(harnessFile) ?? harnessVersionAt(harnessFile)
    versions.set(harnessFile, version)
    await recordSights(store, profile, version, sights)
    return {}
  },
})
