import type { Tacit } from '../../context/tacit.ts'
import { covers, workspaceAt } from '../../directives/scopes.ts'
import { tellableItems } from '../../directives/teaching/match.ts'
import { forgottenTest } from '../../records/forgotten.ts'
import { endedDirectives } from '../../records/history.ts'
import type { Named } from '../../records/inbox.ts'
import { readProfile } from '../../records/profile/profile.ts'
import type { Directive } from '../../records/profile/schema.ts'
import { isLive, scopeOf } from '../../records/profile/status.ts'
import { isExcluded, settingsOf } from '../../records/settings/settings.ts'
import { directiveSource } from '../../records/sources.ts'
import type { Source } from '../../records/sources.ts'
import { sourceOf, tellingsOf } from '../../records/tellings.ts'
import type { Telling } from '../../records/tellings.ts'

/** A message that is ready to be sent. */
export interface Said extends Omit<Telling, 'id' | 'directive' | 'item' | 'quote' | 'runId'> {
  lastToolCalls?: { name: string; args: string }[] | undefined
  toolCallsFrom?: Source | undefined
}

export interface Entry {
  id: string
  text: string
  /** Absent for the workspace of the messages. */
  scope?: 'everywhere' | 'elsewhere'
}

/** What changes least comes first, so that the provider can cache it. */
export interface ListeningInput {
  directives: Entry[]
  noticed: Entry[]
  removed?: Entry[]
  messages: { ref: string; text: string; lastToolCalls?: Said['lastToolCalls'] }[]
}

/** Other workspaces' rules are sent so that a second telling is recognised. These bound what that costs. */
const DIRECTIVES_FROM_ELSEWHERE = 100
const NOTICED = 100
const REMOVED = 30

export const refOf = (index: number): string => `m${index + 1}`

/** The request for a batch of messages from one workspace, and where all its text came from. */
export function requestFor(
  tacit: Tacit,
  batch: readonly Said[],
): { input: ListeningInput; sources: Source[] } {
  const [settings, profile] = [settingsOf(tacit), readProfile(tacit)]
  const here = workspaceAt(profile, batch[0]?.cwd ?? '')
  const forgotten = forgottenTest(tacit)
  const excluded = new Map<string, boolean>()
  const isSendable = (folder: string): boolean =>
    !(excluded.get(folder) ?? excluded.set(folder, isExcluded(settings, folder)).get(folder))
  const mayGo = (directive: Directive): boolean =>
    isSendable(scopeOf(directive)) && !forgotten(directiveSource(directive))
  const isNear = (scope: string): boolean => covers(scope, here) || (here !== '' && covers(here, scope))
  const entryOf = ({ id, text }: Named, scope: string): Entry => ({
    id,
    text,
    ...(scope === '' ? { scope: 'everywhere' } : !isNear(scope) && { scope: 'elsewhere' }),
  })

  const byAge = (a: Directive, b: Directive): number => a.createdAt - b.createdAt || (a.id < b.id ? -1 : 1)
  const live = profile.directives.filter((each) => isLive(each) && mayGo(each)).toSorted(byAge)
  const tooMany = new Set(live.filter((each) => !isNear(scopeOf(each))).slice(0, -DIRECTIVES_FROM_ELSEWHERE))
  const directives = live.filter((each) => !tooMany.has(each))

  // An item holds the user's words, so it is sent only if no turn that it was said in is excluded or forgotten.
  const saidIn = new Map(
    tellableItems(tacit).map((item) => [item, tellingsOf(tacit, 'item', item.id).map(sourceOf)]),
  )
  const noticed = [...saidIn]
    .filter(
      ([item, places]) =>
        item.text &&
        isSendable(item.scope) &&
        places.every((place) => isSendable(place.cwd ?? '') && !forgotten(place)),
    )
    .toSorted(([a], [b]) => Number(isNear(a.scope)) - Number(isNear(b.scope)) || a.at - b.at)
    .slice(-NOTICED)
    // Back in the order in which they were added, so that the list's start stays the same.
    .toSorted(([a], [b]) => a.id.length - b.id.length || (a.id < b.id ? -1 : 1))

  // A removed directive is sent only if a message is older than the removal, so that the message cannot bring it back.
  const oldest = Math.min(...batch.map(({ saidAt }) => saidAt))
  const removed = endedDirectives(tacit)
    .filter((each) => each.updatedAt > oldest && isNear(scopeOf(each)) && mayGo(each))
    .slice(-REMOVED)

  return {
    input: {
      directives: directives.map((each) => entryOf(each, scopeOf(each))),
      noticed: noticed.map(([item]) => entryOf(item, item.scope)),
      ...(removed.length > 0 && { removed: removed.map((each) => entryOf(each, scopeOf(each))) }),
      messages: batch.map(({ text, lastToolCalls }, index) => ({
        ref: refOf(index),
        text,
        ...(lastToolCalls?.length && { lastToolCalls }),
      })),
    },
    sources: [
      ...batch.map(sourceOf),
      ...batch.flatMap(({ toolCallsFrom }) => toolCallsFrom ?? []),
      ...[...directives, ...removed].map(directiveSource),
      ...noticed.flatMap(([, places]) => places),
    ],
  }
}
