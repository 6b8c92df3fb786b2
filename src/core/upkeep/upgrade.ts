// Releases 1.0.0 and 1.1.0 refuse the database once this release has opened it, even for a read.
import { harness } from '../agents/registry.ts'
import type { Tacit } from '../context/tacit.ts'
import { readFact, writeFact } from '../records/facts.ts'
import type { Store } from '../store/store.ts'

export type UnfinishedUpgrade =
  { kind: 'outdated'; profile: string; version: string } | { kind: 'needs-restart' }

function refusedSinceRestart(store: Store): boolean {
  const refusal = store.problems.list().find(({ code }) => code === 'older-tacit')
  return refusal !== undefined && refusal.time > Number(readFact(store, 'restartedAt') ?? 0)
}

/** A profile still has one of those releases, or a harness has run one since a harness last started with this. */
export function unfinishedUpgrade({ store }: Tacit): UnfinishedUpgrade | undefined {
  const installs = harness.installsIn(store.home)
  for (const { profile, version } of installs)
    if (version === '1.0.0' || version === '1.1.0') return { kind: 'outdated', profile, version }
  return installs.length > 0 && refusedSinceRestart(store) ? { kind: 'needs-restart' } : undefined
}

/** For the start of a harness. It writes only if that ends a wait for a restart. */
export async function noteRestart({ store, now }: Tacit): Promise<void> {
  if (refusedSinceRestart(store)) await store.write((tx) => writeFact(tx, 'restartedAt', String(now())))
}
