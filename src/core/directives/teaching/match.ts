import { homedir } from 'node:os'
import { dayOf } from '../../base/calendar.ts'
import type { Tacit } from '../../context/tacit.ts'
import { endedDirectives } from '../../records/history.ts'
import { isOneShot } from '../../records/hook-sessions.ts'
import { idsOf, openItems } from '../../records/inbox.ts'
import type { Item, Reason } from '../../records/inbox.ts'
import type { Directive, Validity } from '../../records/profile/schema.ts'
import { isLive, isSteering, scopeOf } from '../../records/profile/status.ts'
import { tellingsOf } from '../../records/tellings.ts'
import type { Telling } from '../../records/tellings.ts'
import { workspaceOf } from '../../store/workspaces.ts'
import { applyingTo, covers, overlaps, workspaceAt } from '../scopes.ts'
import type { Editing } from '../recorder.ts'
import { isBranch } from '../validity.ts'
import { isSameText } from '../wording.ts'

// Looks up the directives and inbox items that a teaching repeats or contradicts. It changes nothing.

/** A teaching whose facts have been checked. What it means was the model's answer. */
export interface Teaching {
  /** Empty if it only withdraws directives. */
  text: string
  lasting: boolean
  everywhere: boolean | undefined
  /** The scope of the folder that it is meant for. */
  folder: string | undefined
  limits: Validity
  /** The branch that it was said on, if that is known. */
  saidOn?: string | undefined
  /** Its message may hide pasted text, so it stays in its workspace, and steers only once it has been `looked` at. */
  pasted: 'maybe' | 'looked' | undefined
  sameAs: string | undefined
  /** Ids of directives and of items in the inbox. */
  replaces: string[]
  /** Why it must not steer, if there is a reason.  */
  refusal: Reason | undefined
  telling: Omit<Telling, 'id' | 'directive' | 'item'>
}

/** The id of the directive or the inbox item that a teaching went to. Undefined if it only withdrew others. */
export type Taught = string | undefined

export interface Matched extends Teaching {
  editing: Editing
  /** It was found in past messages. */
  past: boolean
  /** The workspace that it was said in, or the folder that it was said for. */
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
  contradictedItems: Item[]
}

/** It waits for Keep, however often it is said. */
export const NEEDS_KEEP: Reason[] = ['risky', 'from-answer', 'one-shot']
const TELLABLE: Reason[] = [...NEEDS_KEEP, 'noticed', 'conflict', 'found', 'second-look', 'scope-full']

/** Whether a scope holds in the workspace `here`, or is a folder of it. A checkout below it is another workspace. */
export const isNear = (scope: string, here: string): boolean =>
  covers(scope, here) || (!covers(here, homedir()) && workspaceOf(scope, [here]) === here)

/** An item's id stands for the directive that it has become, if it has. */
const directiveOf = (tacit: Tacit, id: string): string => tellingsOf(tacit, 'item', id)[0]?.directive ?? id

/** The ids of the directives that keeping the item takes out, with those that were only items when it was heard. */
export function takenOutBy(tacit: Tacit, { replaces, opposes = [] }: Item): string[] {
  return [...new Set([...idsOf(replaces), ...opposes.map((id) => directiveOf(tacit, id))])]
}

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
  const current = (id: string): string => (items.some((item) => item.id === id) ? id : directiveOf(tacit, id))
  const { sameAs, replaces } = teaching
  return { ...teaching, sameAs: sameAs && current(sameAs), replaces: replaces.map(current) }
}

/** One that ran to its last day does not count: the user did not remove it. */
function latestEnded({ tacit, profile, now }: Editing, said: Teaching, here: string): Directive | undefined {
  return endedDirectives(tacit, profile)
    .filter((directive) => isSameAs(said, directive) && covers(scopeOf(directive), here))
    .filter(({ until }) => !until || until >= dayOf(now))
    .toSorted((a, b) => b.updatedAt - a.updatedAt)[0]
}

export function match(editing: Editing, given: Teaching, past: boolean): Matched {
  const { tacit, profile } = editing
  const items = tellableItems(tacit)
  const teaching = withCurrentIds(tacit, items, given)
  const { text, replaces, saidOn, limits } = teaching
  const { sessionId, turn, cwd } = teaching.telling
  const here = teaching.folder ?? workspaceAt(profile, cwd)
  const directives = profile.directives.filter(isLive)

  const others = directives.filter((directive) => !isSameAs(teaching, directive))
  const named = others.filter(({ id }) => replaces.includes(id))
  const opposed = others.filter((directive) => named.some((each) => isSameText(each.text, directive.text)))
  // "Forget that rule" withdraws a global rule everywhere, unless the model says that it was meant only here.
  const everywhere = teaching.everywhere ?? (text === '' && named.some(({ workspace }) => !workspace))
  const scope = everywhere ? '' : here

  // The same words in another workspace, or on another branch, are a rule of their own.
  const isForAll = everywhere && teaching.lasting
  const same = directives.filter(
    (each) =>
      isSameAs(teaching, each) &&
      (isForAll || isNear(scopeOf(each), here)) &&
      !(each.branch && saidOn && !limits.branch && !isBranch(saidOn, each.branch)),
  )
  const live = same.find((directive) => covers(scopeOf(directive), here)) ?? same[0]
  const withdrawsTheSame = (each: Item): boolean =>
    !text && !each.text && each.replaces.some(({ id }) => replaces.includes(id))
  const item = items.find(
    (each) => (isSameAs(teaching, each) || withdrawsTheSame(each)) && isNear(each.scope, here),
  )
  const refusal = teaching.refusal ?? (isOneShot(tacit, sessionId, turn) ? 'one-shot' : undefined)
  // What a person now teaches is theirs, in their words and with their reach, whatever a one-shot run said before.
  const isAdopted = item?.reason === 'one-shot' && !refusal && !past && teaching.lasting && text !== ''
  return {
    ...teaching,
    refusal,
    editing,
    past,
    here,
    scope,
    live,
    steersHere: live !== undefined && applyingTo(directives.filter(isSteering), here).includes(live),
    ended: live ? undefined : latestEnded(editing, teaching, here),
    item: isAdopted ? { id: item.id, at: item.at, reason: 'noticed', text, scope, replaces: [] } : item,
    contradicted: opposed.filter((each) => overlaps(scope, scopeOf(each))),
    contradictedItems: items.filter((each) => each !== item && replaces.includes(each.id)),
  }
}

/** The scope of a rule that was first said for `first`, and is now said again. It is never wider than one of the two. */
export const scopeAgain = ({ scope, pasted, steersHere }: Matched, first: string): string =>
  covers(first, scope) && (!pasted || first !== '' || steersHere) ? first : scope

/** Whether the teaching's inbox item was also said in another message. */
export function isSaidAgain({ editing, item, telling }: Matched): boolean {
  const tellings = item ? tellingsOf(editing.tacit, 'item', item.id) : []
  return tellings.some((each) => !isSameMessage(each, telling))
}
