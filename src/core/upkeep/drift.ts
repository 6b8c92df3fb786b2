import { harness } from '../agents/registry.ts'
import type { Tacit } from '../context/tacit.ts'
import { readSightings } from '../records/sightings.ts'

/** The features that do not work in one profile, because its harness never does what they wait for. */
export interface Drift {
  profile: string
  /** The harness's. Empty if it could not be told. */
  version: string
  features: ReturnType<typeof harness.features.broken>
}

export function driftOf({ store }: Tacit): Drift[] {
  const wasRemovedFrom = (name: string): boolean =>
    harness.setup.choices(store.home).some(({ profile, hasPlugin }) => profile === name && !hasPlugin)
  return readSightings(store)
    .map(({ profile, version, counts }) => ({ profile, version, features: harness.features.broken(counts) }))
    .filter(({ profile, features }) => features.length > 0 && !wasRemovedFrom(profile))
}
