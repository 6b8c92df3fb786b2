import type { Tacit } from '../../context/tacit.ts'
import { endedDirectives } from '../../records/history.ts'
import { openItems } from '../../records/inbox.ts'
import type { Item, Reason } from '../../records/inbox.ts'
import type { Directive } from '../../records/profile/schema.ts'
import { isLive, isSteering, scopeOf } from '../../records/profile/status.ts'
import { tellingsOf } from '../../records/tellings.ts'
import type { Telling } from '../../records/tellings.ts'
import { applyingTo, covers, workspaceAt } from '../scopes.ts'
import type { Editing } from '../recorder.ts'
import { isSameText } from '../wording.ts'

// Looks up the directives and inbox items that a teaching repeats or contradicts. It changes nothing.

/** A teaching whose facts have been checked. What it means was the model's answer. */
export interface Teaching {
  /** Empty if it only withdraws directives. */
  text: string
  lasting: boolean
  everywhere: boolean | undefined
  sameAs: string | undefined
  /** Ids of directives and of items in the inbox. */
  replaces: string[]
  /** Why it must not steer, if there is a reason. A `risky` one steers once the user presses Keep. */
  refusal: Reason | undefined
  telling: Omit<Telling, 'id' | 'directive' | 'item'>
}

/** The directive or the inbox item that a teaching went to. Undefined if it only withdrew others. */
export type Taught = { directive: string } | { item: string } | undefined

export interface Matched extends Teaching {
  editing: Editing
  /** It was found in past messages. */
  past: boolean
  /** The workspace that it was said in. */
  here: string
  /** The scope that it was said for: `here`, or '' for everywhere. */
  scope: string
  /** The live directive that says the same: one that applies here, if there is one. */
  live: Directive | undefined
  /** Whether `live` is in this workspace's steering. */
  steersHere: boolean
  /** If there is no live one, the latest removed or retired directive that said the same here. */
  ended: Directive | undefined
  /** The inbox item that says the same. */
  item: Item | undefined
  /** The live directives that it contradicts, with their copies, in scopes that overlap its own. */
  contradicted: Directive[]
  /** Those that it contradicts in other workspaces. It leaves them alone. */
  opposedElsewhere: Directive[]
  contradictedItems: Item[]
}

const TELLABLE: Reason[] = ['noticed', 'conflict', 'found', 'risky', 'scope-full']

/** The open items that stand for a teaching, and so can be said again. */
export const tellableItems = (tacit: Tacit): Item[] =>
  openItems(tacit).filter(({ reason }) => TELLABLE.includes(reason))

export function isSameAs({ text, sameAs }: Teaching, other: { id: string; text: string }): boolean {
  return other.id === sameAs || (text !== '' && isSameText(other.text, text))
}

/** Whether two tellings come from one message. */
export const isSameMessage = (a: Teaching['telling'], b: Teaching['telling']): boolean =>
  a.sessionId === b.sessionId && a.saidAt === b.saidAt

/** An item may have become a directive since the request was made, through Keep or an earlier message of the batch. */
function withCurrentIds(tacit: Tacit, items: readonly Item[], teaching: Teaching): Teaching {
  const current = (id: string): string =>
    items.some((item) => item.id === id) ? id : (tellingsOf(tacit, 'item', id)[0]?.directive ?? id)
  const { sameAs, replaces } = teaching
  return { ...teaching, sameAs: sameAs && current(sameAs), replaces: replaces.map(current) }
}

function latestEnded({ tacit, profile }: Editing, teaching: Teaching, here: string): Directive | undefined {
  return [...endedDirectives(tacit), ...profile.directives.filter((directive) => !isLive(directive))]
    .filter((directive) => isSameAs(teaching, directive) && covers(scopeOf(directive), here))
    .toSorted((a, b) => b.updatedAt - a.updatedAt)[0]
}

export function match(editing: Editing, given: Teaching, past: boolean): Matched {
  const { tacit, profile } = editing
  const items = tellableItems(tacit)
  const teaching = withCurrentIds(tacit, items, given)
  const { text, replaces } = teaching
  const here = workspaceAt(profile, teaching.telling.cwd)
  const directives = profile.directives.filter(isLive)

  const same = directives.filter((directive) => isSameAs(teaching, directive))
  const live = same.find((directive) => covers(scopeOf(directive), here)) ?? same[0]
  const others = directives.filter((directive) => !same.includes(directive))
  const named = others.filter(({ id }) => replaces.includes(id))
  const opposed = others.filter((directive) => named.some((each) => isSameText(each.text, directive.text)))
  // "Forget that rule" withdraws a global rule everywhere, unless the model says that it was meant only here.
  const everywhere = teaching.everywhere ?? (text === '' && named.some(({ workspace }) => !workspace))
  const scope = everywhere ? '' : here
  const overlaps = (directive: Directive): boolean =>
    covers(scope, scopeOf(directive)) || covers(scopeOf(directive), scope)

  const withdrawsTheSame = (each: Item): boolean =>
    !text && !each.text && each.replaces.some(({ id }) => replaces.includes(id))
  const item = items.find((each) => isSameAs(teaching, each) || withdrawsTheSame(each))
  return {
    ...teaching,
    editing,
    past,
    here,
    scope,
    live,
    steersHere: live !== undefined && applyingTo(directives.filter(isSteering), here).includes(live),
    ended: live ? undefined : latestEnded(editing, teaching, here),
    item,
    contradicted: opposed.filter(overlaps),
    opposedElsewhere: opposed.filter((directive) => !overlaps(directive)),
    contradictedItems: items.filter((each) => each !== item && replaces.includes(each.id)),
  }
}

/**
 * The scope of a rule that was first said for `first` and is now said again. In a second workspace it
 * becomes global, unless a global rule or a third workspace's rule says the opposite.
 */
export function widened({ scope, here, contradicted, opposedElsewhere }: Matched, first: string): string {
  if (covers(first, scope)) return first
  if (scope === '' || covers(here, first)) return scope
  return opposedElsewhere.length > 0 || contradicted.some(({ workspace }) => !workspace) ? scope : ''
}
