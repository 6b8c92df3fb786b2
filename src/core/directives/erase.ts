import type { Tacit } from '../context/tacit.ts'
import {
  changesSince,
  directivesInHistory,
  editsOf,
  eraseHistory,
  everyDirective,
} from '../records/history.ts'
import { allItems, deleteItem, updateItem } from '../records/inbox.ts'
import { allMessages, deleteMessages, forgetOpenings } from '../records/messages.ts'
import { readProfile } from '../records/profile/profile.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { isLive } from '../records/profile/status.ts'
import { reportSources } from '../records/reports/file.ts'
import { findShare, readReport } from '../records/reports/reports.ts'
import { keyOfTurn } from '../records/sources.ts'
import type { IsGone, Source } from '../records/sources.ts'
import { allTellings, deleteTelling, sourceOf } from '../records/tellings.ts'
import type { Telling } from '../records/tellings.ts'
import type { Transaction } from '../store/transaction.ts'
import { isCheckNote } from './check-changes.ts'
import { isProposal } from './inbox.ts'
import { MAX_TAUGHT_CHARS, isSameText } from './wording.ts'

// The part of `forget` that bears on teachings. Nothing else deletes them for good.

/**
 * By directive, with the tellings of the inbox item that it was kept from. It does not own those if their
 * quote could not be verified, or if the item was kept a second time after an undo.
 */
function tellingsBehind(tacit: Tacit, tellings: readonly Telling[]): Map<string | null, Telling[]> {
  const behind = Map.groupBy(tellings, ({ directive }) => directive)
  for (const { why, items = [], edits } of changesSince(tacit, 0)) {
    const own = why === 'kept' ? tellings.filter(({ item }) => items.includes(item ?? '')) : []
    for (const { id, after } of own.length > 0 ? edits : [])
      if (isLive(after)) behind.set(id, [...new Set([...(behind.get(id) ?? []), ...own])])
  }
  return behind
}

/** A directive, with all that is known of where it came from. */
export interface Traced {
  directive: Directive
  /** The user typed or imported it outside any conversation. */
  typed: boolean
  said: Source[]
  /** For each report that it was distilled from, that report's sources. */
  distilled: Source[][]
  wordings: string[]
}

/** Every directive, ended ones too. An edit drops its origin and evidence, so those are looked up in its history. */
export function traceDirectives(tacit: Tacit): Traced[] {
  const tellings = tellingsBehind(tacit, allTellings(tacit))
  const history = Map.groupBy(editsOf(tacit), ({ id }) => id)
  return everyDirective(tacit, readProfile(tacit)).map((directive) => {
    const edits = history.get(directive.id) ?? []
    const versions = [directive, ...edits.flatMap(({ before, after }) => [after, before ?? after])]
    const first = versions.at(-1) ?? directive
    const wasLearned =
      first.origin === 'said' || first.source === 'distilled' || edits.at(-1)?.change.why === 'kept'
    const wasTyped = edits.some(
      ({ change }) => change.by === 'user' && ['added', 'imported'].includes(change.why),
    )
    const evidence = new Map(versions.flatMap((each) => each.evidence).map((ref) => [keyOfTurn(ref), ref]))
    return {
      directive,
      typed: !directive.from && directive.origin !== 'said' && (wasTyped || !wasLearned),
      said: [...(tellings.get(directive.id) ?? []).map(sourceOf), ...(directive.from ?? [])],
      distilled: [...evidence.values()].map(({ sessionId, turn }) =>
        reportSources(
          sessionId,
          readReport(tacit, sessionId, turn) ?? findShare(tacit, sessionId, turn) ?? { turn },
        ),
      ),
      wordings: [...new Set(versions.map(({ text }) => text))],
    }
  })
}

/** The wording of a telling that stays, if `text` came only from tellings that go. */
function otherWording(text: string, own: readonly Telling[], gone: ReadonlySet<Telling>): string | undefined {
  const left = own.filter((telling) => !gone.has(telling))
  if (left.length === own.length || left.some((telling) => isSameText(telling.text, text))) return undefined
  return left
    .map((telling) => telling.text || telling.quote)
    .find((wording) => wording.length <= MAX_TAUGHT_CHARS)
}

/** Whether the directive began as something that the user said, and now has other words. */
const wasRewritten = (tacit: Tacit, { id, text, origin }: Directive): boolean =>
  origin !== 'said' && editsOf(tacit, id).some(({ after }) => after.origin === 'said' && after.text !== text)

export interface ForgottenTeachings {
  /** Messages that waited for listening. */
  messages: number
  quotes: number
  /** Directives whose earlier wording must leave the frozen steering too. */
  reworded: string[]
}

/**
 * Deletes the waiting messages, quotes and inbox items of turns that are gone, and the history of each
 * directive for which `isGone({directiveId})` holds. It writes no history, and doing it again changes nothing.
 */
export function forgetTeachings(
  tacit: Tacit,
  tx: Transaction,
  profile: Profile,
  isGone: IsGone,
): ForgottenTeachings {
  const isErased = (id?: string | null): boolean => !!id && isGone({ directiveId: id })
  const unheard = allMessages(tacit).filter((message) => isGone(sourceOf(message)))
  const messages = deleteMessages(tx, unheard)
  forgetOpenings(tacit, tx, (opening) => isGone(sourceOf(opening)))

  const tellings = allTellings(tacit)
  const gone = new Set(tellings.filter((telling) => isGone(sourceOf(telling)) || isErased(telling.directive)))
  const [byItem, byDirective] = [Map.groupBy(tellings, ({ item }) => item), tellingsBehind(tacit, tellings)]
  const reworded = new Map<string, string>()
  for (const directive of everyDirective(tacit, profile)) {
    const own = byDirective.get(directive.id) ?? []
    if (!own.some((telling) => gone.has(telling))) continue
    const text = directive.origin === 'said' && otherWording(directive.text, own, gone)
    if (text) directive.text = text
    // Of one that the user has rewritten, only the history still holds what was said.
    if (text || wasRewritten(tacit, directive)) reworded.set(directive.id, directive.text)
  }
  for (const item of allItems(tacit)) {
    const own = byItem.get(item.id)
    const subjects = isProposal(item) || isCheckNote(item) ? [...item.replaces, item.keeps] : []
    const isOutdated = subjects.some((each) => each && (isErased(each.id) || reworded.has(each.id)))
    if (isOutdated || own?.every((telling) => gone.has(telling))) {
      deleteItem(tx, item.id)
      continue
    }
    const replaces = item.replaces.flatMap(({ id, text }) =>
      isErased(id) ? [] : [{ id, text: reworded.get(id) ?? text }],
    )
    updateItem(tx, { ...item, replaces, text: otherWording(item.text, own ?? [], gone) ?? item.text })
  }
  for (const { id } of gone) deleteTelling(tx, id)
  for (const id of directivesInHistory(tacit)) if (isErased(id) || reworded.has(id)) eraseHistory(tx, id)
  return { messages, quotes: gone.size, reworded: [...reworded.keys()] }
}
