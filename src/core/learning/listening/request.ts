import { dayOf } from '../../base/calendar.ts'
import type { Day } from '../../base/calendar.ts'
import { paths } from '../../base/paths.ts'
import { remembered } from '../../base/remembered.ts'
import type { Tacit } from '../../context/tacit.ts'
import { workspaceAt } from '../../directives/scopes.ts'
import { isNear, tellableItems } from '../../directives/teaching/match.ts'
import { forgottenTest } from '../../records/forgotten.ts'
import { endedDirectives } from '../../records/history.ts'
import type { Named } from '../../records/inbox.ts'
import { readProfile } from '../../records/profile/profile.ts'
import type { Directive, Validity } from '../../records/profile/schema.ts'
import { isLive, scopeOf } from '../../records/profile/status.ts'
import { elsewhereTest } from '../../records/providers.ts'
import { isExcluded, settingsOf } from '../../records/settings/settings.ts'
import { directiveSource } from '../../records/sources.ts'
import type { Source } from '../../records/sources.ts'
import { sourceOf, tellingsOf } from '../../records/tellings.ts'
import type { Telling } from '../../records/tellings.ts'

/** A message that is ready to be sent. */
export interface Said extends Omit<Telling, 'id' | 'directive' | 'item' | 'quote' | 'runId'> {
  lastToolCalls?: { name: string; args: string }[] | undefined
  lastAnswer?: string | null | undefined
  /** The turn that those two are from. */
  contextFrom?: Source | undefined
  /** Absent or empty if it is not known. */
  branch?: string | undefined
}

export interface Entry extends Named, Validity {
  /** Absent for the workspace of the messages. */
  scope?: 'everywhere'
  /** The folder below that workspace, for one that holds only there. */
  folder?: string | undefined
}

/** What changes least comes first, so that the provider can cache it. */
export interface ListeningInput {
  directives: Entry[]
  noticed: Entry[]
  removed?: Entry[]
  /** For each of the messages' dates, so that "until Friday" can be worked out. */
  weekdays: Record<Day, string>
  messages: ({ ref: string; text: string; date: Day } & Pick<Said, 'lastToolCalls' | 'lastAnswer'>)[]
}

const NOTICED = 100
const REMOVED = 30

export const refOf = (index: number): string => `m${index + 1}`

/**
 * The request for a batch of messages from one workspace, and where all its text came from. With `provider`, it has
 * no item that was said in another workspace unless that one uses the provider too.
 */
export function requestFor(
  tacit: Tacit,
  batch: readonly Said[],
  provider?: string,
): { input: ListeningInput; sources: Source[] } {
  const [settings, profile] = [settingsOf(tacit), readProfile(tacit)]
  const here = workspaceAt(profile, batch[0]?.cwd ?? '')
  const forgotten = forgottenTest(tacit)
  const isSendable = remembered((folder: string) => !isExcluded(settings, folder))
  const mayGo = (source: Source): boolean => isSendable(source.cwd ?? '') && !forgotten(source)
  const isWanted = (each: Directive): boolean => isNear(scopeOf(each), here) && mayGo(directiveSource(each))
  const entryOf = ({ id, text, until, branch }: Named & Validity, scope: string): Entry => ({
    id,
    text,
    ...(scope === '' ? { scope: 'everywhere' } : { folder: paths.below(scope, here) || undefined }),
    until,
    branch,
  })

  const byAge = (a: Directive, b: Directive): number => a.createdAt - b.createdAt || (a.id < b.id ? -1 : 1)
  const directives = profile.directives.filter((each) => isLive(each) && isWanted(each)).toSorted(byAge)

  // An item holds the user's words, so it is sent only if no turn that it was said in is excluded or forgotten.
  const isElsewhere = elsewhereTest({ ...tacit, sendingTo: provider })
  const isForeign = (cwd = ''): boolean => isElsewhere(cwd) && workspaceAt(profile, cwd) !== here
  const sendable = tellableItems(tacit)
    .filter(({ text, scope }) => text && isNear(scope, here) && isSendable(scope))
    .map((item) => ({ ...item, places: tellingsOf(tacit, 'item', item.id).map(sourceOf) }))
    .filter(({ places }) => places.every((place) => mayGo(place) && !isForeign(place.cwd)))
  // They stay in the order in which they were added, so that the list's start stays the same.
  const latest = new Set(sendable.toSorted((a, b) => a.at - b.at).slice(-NOTICED))
  const noticed = sendable.filter((item) => latest.has(item))

  // A removed directive is sent only if a message is older than the removal, so that the message cannot bring it back.
  const oldest = Math.min(...batch.map(({ saidAt }) => saidAt))
  const removed = endedDirectives(tacit, profile)
    .filter((each) => each.updatedAt > oldest && isWanted(each))
    .slice(-REMOVED)

  return {
    input: {
      directives: directives.map((each) => entryOf(each, scopeOf(each))),
      noticed: noticed.map((item) => entryOf(item, item.scope)),
      ...(removed.length > 0 && { removed: removed.map((each) => entryOf(each, scopeOf(each))) }),
      weekdays: Object.fromEntries(
        batch.map(({ saidAt }) => [dayOf(saidAt), new Date(saidAt).toDateString().slice(0, 3)]),
      ),
      messages: batch.map(({ text, saidAt, lastToolCalls, lastAnswer }, index) => ({
        ref: refOf(index),
        date: dayOf(saidAt),
        text,
        ...(lastAnswer && { lastAnswer }),
        ...(lastToolCalls?.length && { lastToolCalls }),
      })),
    },
    sources: [
      ...batch.flatMap((message) => [sourceOf(message), message.contextFrom ?? []].flat()),
      ...[...directives, ...removed].map(directiveSource),
      ...noticed.flatMap(({ places }) => places),
    ],
  }
}
