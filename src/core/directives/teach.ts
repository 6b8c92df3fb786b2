import { homedir } from 'node:os'
import type { Tacit } from '../context/tacit.ts'
import { endedDirectives } from '../records/history.ts'
import type { Why } from '../records/history.ts'
import { addItem, openItems, setItemOpen, updateItem } from '../records/inbox.ts'
import type { Item, Reason } from '../records/inbox.ts'
import { recordToldAgain } from '../records/journal/turns.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { isLive, isSteering, isTaught, scopeOf } from '../records/profile/status.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { addTelling, attachTellings, tellingsOf } from '../records/tellings.ts'
import type { Telling } from '../records/tellings.ts'
import { isInside, workspaceOf } from '../store/workspaces.ts'
import { noteRepeat } from './checks/changes.ts'
import { makeOwn, moveDirective, newDirective, reinsert } from './lifecycle.ts'
import { replaceDirectives, takeEffect } from './replace.ts'
import { applyingTo, covers, hasRoom, inScopeAt, workspacesIn } from './scopes.ts'
import type { Editing } from './settle.ts'
import { isSameText } from './wording.ts'

/** A teaching whose facts have been checked. What it means was the model's answer. */
export interface Teaching {
  /** Empty if it only withdraws directives. */
  text: string
  lasting: boolean
  everywhere: boolean | undefined
  sameAs: string | undefined
  /** Ids of directives and of items in the inbox. */
  replaces: string[]
  /** Why it must not steer, if there is a reason. `held` gives way only to the user's Keep. */
  refusal: Reason | undefined
  telling: Omit<Telling, 'id' | 'directive' | 'item'>
}

/** The directive or the item of the inbox that a teaching went to. Undefined if it only withdrew directives. */
export type Taught = { directive: string } | { item: string } | undefined

/** Reasons of items that stand for a teaching, and so can be said again. */
const TELLABLE: Reason[] = ['noticed', 'conflict', 'found', 'held', 'scope-full']

export const tellableItems = (tacit: Tacit): Item[] =>
  openItems(tacit).filter(({ reason }) => TELLABLE.includes(reason))

/** The workspace that a teaching at `cwd` is for. The home folder is too wide to be the workspace of those below it. */
export function workspaceAt(profile: Profile, cwd: string): string {
  return (
    cwd &&
    workspaceOf(
      cwd,
      workspacesIn(profile).filter((folder) => !isInside(homedir(), folder)),
    )
  )
}

/** Everything that is known about one teaching's place among the directives and the inbox. */
interface Hearing extends Teaching {
  editing: Editing
  past: boolean
  here: string
  scope: string
  /** The live directives that it contradicts. */
  contradicted: Directive[]
}

function isSameAs({ text, sameAs }: Teaching, other: { id: string; text: string }): boolean {
  return other.id === sameAs || (text !== '' && isSameText(other.text, text))
}

/** The live directive that says the same: one that holds here, if there is one. */
function sameDirective(hearing: Hearing): Directive | undefined {
  const same = hearing.editing.profile.directives.filter(
    (directive) =>
      isLive(directive) && isSameAs(hearing, directive) && !hearing.contradicted.includes(directive),
  )
  return same.find((directive) => covers(scopeOf(directive), hearing.here)) ?? same[0]
}

/** The latest removed or retired directive that said the same, here. */
function endedDirective(hearing: Hearing): Directive | undefined {
  const { tacit, profile } = hearing.editing
  return [...endedDirectives(tacit), ...profile.directives.filter((directive) => !isLive(directive))]
    .filter((directive) => isSameAs(hearing, directive) && covers(scopeOf(directive), hearing.here))
    .toSorted((a, b) => b.updatedAt - a.updatedAt)[0]
}

/** Said in a second workspace, a rule is global. An exception to a global rule stays an exception. */
function widened({ scope, here, contradicted }: Hearing, first: string): string {
  if (covers(first, scope)) return first
  if (scope === '' || covers(here, first)) return scope
  return contradicted.some(({ workspace }) => !workspace) ? scope : ''
}

function toInbox(hearing: Hearing, reason: Reason, earlier?: Item): Taught {
  const { editing, text, scope, contradicted, telling } = hearing
  const { tacit, tx, now } = editing
  const replaces = contradicted.map(({ id, text: old }) => ({ id, text: old }))
  const item = earlier ?? addItem(tacit, tx, { reason, text, scope, replaces, past: hearing.past })
  if (earlier) {
    const all = [...new Map([...earlier.replaces, ...replaces].map((named) => [named.id, named])).values()]
    updateItem(tx, { ...earlier, reason, scope: widened(hearing, earlier.scope), replaces: all, at: now })
  }
  addTelling(tx, { ...telling, directive: null, item: item.id })
  return { item: item.id }
}

function tell({ editing, telling }: Hearing, directive: Directive): Taught {
  const [{ tx }, { id, check }] = [editing, directive]
  addTelling(tx, { ...telling, directive: id, item: null })
  if (telling.correction) recordToldAgain(tx, id, telling.sessionId, telling.repliesTo, telling.saidAt)
  if (check && (check.by === 'model' ? directive.createdAt : check.setAt) <= telling.saidAt)
    noteRepeat(editing, directive, telling.sessionId)
  return { directive: id }
}

/** Makes the teaching steer, or wait for approval, in one change. `same` is a directive that already says it. */
function establish(hearing: Hearing, same: Directive | undefined, item: Item | undefined): Taught {
  const { editing, telling, here } = hearing
  const { tacit, tx, profile, now, history } = editing
  const first = same ? scopeOf(same) : item?.scope
  const scope =
    first === undefined ? hearing.scope : same?.overrides ? hearing.scope : widened(hearing, first)
  const text = same?.text ?? item?.text ?? hearing.text
  const exceptions = inScopeAt(profile.directives.filter(isLive), here).filter(
    ({ overrides }) => same && overrides?.includes(same.id),
  )
  const replaces = [...hearing.contradicted, ...exceptions, ...(item?.replaces ?? [])].map(({ id }) => id)
  const waits = settingsOf(tacit).reviewCandidates
  const cause = (why: Why): void =>
    void history.record({ by: 'listening', why, sessionId: telling.sessionId, items: item && [item.id] })

  if (text === '') {
    if (waits) return toInbox(hearing, 'conflict', item)
    replaceDirectives(editing, replaces, scope)
    if (item) setItemOpen(tx, item.id, false)
    return void cause('changed-mind')
  }
  // One that steers already goes on unchanged while a change waits, and one of another workspace stays there.
  const changes = same && (scope !== first || replaces.length > 0)
  const kept =
    same && covers(scope, scopeOf(same)) && !(waits && changes && isSteering(same)) ? same : undefined
  const hasPlace = kept && isLive(kept) && isTaught(kept) && scope === first
  if (!hasPlace && !hasRoom(profile, scope, 'user')) return toInbox({ ...hearing, text }, 'scope-full', item)

  const waitsNow = waits && !(kept && isSteering(kept))
  const directive = kept ? reinsert(editing, kept) : newDirective(profile, now, text, scope, 'user')
  if (!kept || !isTaught(kept)) directive.origin = 'said'
  moveDirective(profile, now, directive, scope)
  directive.exceptIn = directive.exceptIn?.filter((folder) => !covers(folder, here))
  if (!directive.exceptIn?.length) delete directive.exceptIn
  if (waitsNow) {
    const pending = [...new Set([...(directive.replaces ?? []), ...replaces])]
    makeOwn(directive, now)
    Object.assign(directive, { status: 'queued', enabled: true, approvedAt: 0, replaces: pending })
  } else {
    // A global rule that is said again here ends the exception here, and no other.
    const local = kept && scope === first && !covers(hearing.scope, scope)
    if (local) replaceDirectives(editing, replaces, hearing.scope)
    takeEffect(editing, directive, local ? [] : [...replaces, ...(directive.replaces ?? [])])
  }
  if (item) {
    attachTellings(tx, item.id, directive.id)
    setItemOpen(tx, item.id, false)
  }
  const moved = first !== undefined && scope !== first && hearing.scope !== ''
  cause(
    replaces.length > 0
      ? 'changed-mind'
      : moved
        ? 'second-workspace'
        : first === undefined
          ? 'taught'
          : 'said-again',
  )
  return tell(hearing, directive)
}

function hearingOf(editing: Editing, teaching: Teaching, past: boolean): Hearing {
  const here = workspaceAt(editing.profile, teaching.telling.cwd)
  const contradicted = editing.profile.directives.filter(
    (directive) =>
      isLive(directive) && teaching.replaces.includes(directive.id) && directive.id !== teaching.sameAs,
  )
  // "Forget that rule" withdraws a global rule everywhere, unless the model says that it was meant only here.
  const everywhere =
    teaching.everywhere ?? (teaching.text === '' && contradicted.some(({ workspace }) => !workspace))
  return { ...teaching, editing, past, here, scope: everywhere ? '' : here, contradicted }
}

/**
 * Decides what becomes of a teaching. One from `past` messages may be stale, so it never changes a directive:
 * it waits in the inbox.
 */
export function teach(editing: Editing, teaching: Teaching, past = false): Taught {
  const { tacit, tx } = editing
  const hearing = hearingOf(editing, teaching, past)
  const { refusal, telling, lasting, contradicted } = hearing
  if (refusal && refusal !== 'held') {
    const earlier = openItems(tacit).find(
      (each) => each.reason === refusal && isSameText(each.text, hearing.text),
    )
    return toInbox(hearing, refusal, earlier)
  }

  const items = tellableItems(tacit)
  const item = items.find(
    (each) =>
      isSameAs(hearing, each) ||
      (!hearing.text && !each.text && each.replaces.some(({ id }) => hearing.replaces.includes(id))),
  )
  const live = sameDirective(hearing)
  const isThisMessage = ({ sessionId, saidAt }: Telling): boolean =>
    sessionId === telling.sessionId && saidAt === telling.saidAt
  if (live && tellingsOf(tacit, 'directive', live.id).some(isThisMessage)) return { directive: live.id }
  const again = item !== undefined && !tellingsOf(tacit, 'item', item.id).every(isThisMessage)
  if (item && !again && !lasting) return { item: item.id }

  // A later change of mind wins over what still waits in the inbox.
  const opposed = items.filter((each) => each !== item && hearing.replaces.includes(each.id))
  const overtaken = opposed.filter((each) => covers(hearing.scope, each.scope))
  const isNewer = ({ id }: Item): boolean => (tellingsOf(tacit, 'item', id)[0]?.saidAt ?? 0) > telling.saidAt
  // Past messages come a workspace at a time, so the later words may have been heard first.
  if (
    past &&
    opposed.some((each) => isNewer(each) && (overtaken.includes(each) || covers(each.scope, hearing.scope)))
  )
    return toInbox(hearing, 'outdated', item)
  if (lasting || again) for (const each of overtaken) updateItem(tx, { ...each, reason: 'outdated' })
  if (!hearing.text && !live && !item && contradicted.length === 0) return undefined

  const ended = live ? undefined : endedDirective(hearing)
  // Words from before the user removed, switched off or changed a directive do not overrule that.
  const decided = [
    ended,
    live?.enabled === false ? live : undefined,
    ...contradicted.filter(isTaught).filter(({ origin }) => past || origin !== 'said'),
  ]
  if (decided.some((directive) => directive && directive.updatedAt > telling.saidAt)) {
    const earlier = openItems(tacit).find((each) => each.reason === 'outdated' && isSameAs(hearing, each))
    return toInbox({ ...hearing, text: hearing.text || (ended ?? live)?.text || '' }, 'outdated', earlier)
  }
  const steersHere =
    live && applyingTo(editing.profile.directives.filter(isSteering), hearing.here).includes(live)
  if (!steersHere && (refusal || item?.reason === 'held')) return toInbox(hearing, 'held', item)
  if (past)
    return steersHere
      ? tell(hearing, live)
      : toInbox(
          { ...hearing, text: hearing.text || live?.text || '' },
          lasting || again || live ? 'found' : 'noticed',
          item,
        )

  // A rule that the user has had before counts as said again, unless it goes against what they said since.
  const known =
    (live &&
      (steersHere || !covers(scopeOf(live), hearing.here) || !live.enabled || live.status === 'queued')) ||
    (ended && !ended.replaced)
  if (lasting || again || (known && contradicted.length === 0)) return establish(hearing, live ?? ended, item)
  return toInbox(
    { ...hearing, text: hearing.text || live?.text || '' },
    contradicted.length > 0 ? 'conflict' : 'noticed',
    item,
  )
}
