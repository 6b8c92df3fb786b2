import { harness } from '../agents/registry.ts'
import type { Store } from '../store/store.ts'

type Sight = (typeof harness.SIGHTS)[number]

/** What the plugin has seen in one profile since this version of the harness first ran there. It holds no text. */
export interface Sightings {
  profile: string
  /** The harness's. Empty if it could not be told. */
  version: string
  counts: Partial<Record<Sight, number>>
}

export function readSightings(store: Store): Sightings[] {
  const rows = store.all<{ profile: string; version: string; sight: Sight; count: number }>(
    'SELECT * FROM sightings ORDER BY profile',
  )
  return [...Map.groupBy(rows, ({ profile }) => profile)].map(([profile, own]) => ({
    profile,
    version: own[0]?.version ?? '',
    counts: Object.fromEntries(own.map(({ sight, count }) => [sight, count])),
  }))
}

/** Counts start again with a new version of the harness, or a new list of sights. Once full, they cost no write. */
export async function recordSights(
  store: Store,
  profile: string,
  version: string,
  sights: Sight[],
): Promise<void> {
  const current = (): Sightings['counts'] | undefined => {
    const known = readSightings(store).find((each) => each.profile === profile && each.version === version)
    return known && harness.SIGHTS.every((sight) => sight in known.counts) ? known.counts : undefined
  }
  const counts = current()
  if (sights.every((sight) => counts?.[sight] === harness.ENOUGH)) return
  await store.write((tx) => {
    if (!current()) {
      tx.run('DELETE FROM sightings WHERE profile = ?', profile)
      for (const sight of harness.SIGHTS)
        tx.run('INSERT INTO sightings VALUES (?, ?, ?, 0)', profile, version, sight)
    }
    for (const sight of sights)
      tx.run(
        'UPDATE sightings SET count = min(count + 1, ?) WHERE profile = ? AND sight = ?',
        harness.ENOUGH,
        profile,
        sight,
      )
  })
}
