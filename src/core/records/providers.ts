import { hash } from 'node:crypto'
import type { Route } from '../base/route.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'
import { workspaceOf } from '../store/workspaces.ts'
import { readJsonFact, writeFact } from './facts.ts'

// Which providers each workspace's own conversations have used, so that its text goes to no other.

/** A hash, so that a forgotten workspace leaves no path here. */
const keyOf = (cwd: string): string => hash('sha256', workspaceOf(cwd)).slice(0, 16)

const providersBy = ({ store }: Tacit): Record<string, string[]> => readJsonFact(store, 'providers') ?? {}

export function noteProviders(tacit: Tacit, tx: Transaction, cwd: string, routes: readonly Route[]): void {
  const [all, key] = [providersBy(tacit), keyOf(cwd)]
  const used = new Set([...(all[key] ?? []), ...routes.flatMap(({ provider }) => provider || [])])
  if (cwd && used.size > (all[key]?.length ?? 0))
    writeFact(tx, 'providers', JSON.stringify({ ...all, [key]: [...used] }))
}

/** For gathering the input of a call on `route` that draws on several workspaces. */
export async function sendingOn(tacit: Tacit, route: Route | undefined): Promise<Tacit> {
  return { ...tacit, sendingTo: route?.provider || (await tacit.model?.defaultRoute())?.provider }
}

/** Returns a test of whether a folder's workspace is not known to have used `tacit.sendingTo`. */
export function elsewhereTest(tacit: Tacit): (cwd: string | undefined) => boolean {
  const { sendingTo } = tacit
  const all = sendingTo ? providersBy(tacit) : {}
  return (cwd) => Boolean(sendingTo && cwd && !all[keyOf(cwd)]?.includes(sendingTo))
}
