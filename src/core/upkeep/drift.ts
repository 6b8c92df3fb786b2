import { brokenFeatures } from '../agents/dsh/features.ts'
import type { Feature } from '../agents/dsh/features.ts'
import { profileChoices } from '../agents/dsh/install.ts'
import type { Tacit } from '../context/tacit.ts'
import { readSightings } from '../records/sightings.ts'

/** The features that do not work in one profile, because its harness never does what they wait for. */
export interface Drift {
  profile: string
  /** The harness's. Empty if it could not be told. */
  version: string
  features: Feature[]
}

export function driftOf({ store }: Tacit): Drift[] {
  const wasRemovedFrom = (name: string): boolean =>
    profileChoices(store.home).some(({ profile, hasPlugin }) => profile === name && !hasPlugin)
  return readSightings(store)
    .map(({ profile, version, counts }) => ({ profile, version, features: brokenFeatures(counts) }))
    .filter(({ profile, features }) => features.length > 0 && !wasRemovedFrom(profile))
}
