import { directiveId } from '../base/ids.ts'
import type { Tacit } from '../context/tacit.ts'
import { editsOf } from '../records/history.ts'
import { addItem, allItems, named } from '../records/inbox.ts'
import type { Item } from '../records/inbox.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { isLive, isSteering, isTaught, scopeOf } from '../records/profile/status.ts'
import { isExcluded, settingsOf } from '../records/settings/settings.ts'
import { addTelling, tellingsOf } from '../records/tellings.ts'
import type { Telling } from '../records/tellings.ts'
import { workspaceOf } from '../store/workspaces.ts'
import { wordingHash } from './check-state.ts'
import { findDirective, moveDirective, requirePlace, twinOf } from './lifecycle.ts'
import type { Editing } from './recorder.ts'
import { workspaceAt } from './scopes.ts'
import { isNarrower } from './validity.ts'
import { isSameText } from './wording.ts'

// No rule becomes global by repetition. The inbox asks, once for each text.

/** Proposes Everywhere for a text that the user said or typed in several workspaces. */
export function proposeEverywhere({ tacit, tx, profile }: Editing): void {
  const local = profile.directives.filter(
    (each) => each.workspace && isTaught(each) && isSteering(each) && each.origin !== 'imported',
  )
  let asked: Item[] | undefined
  for (const group of Map.groupBy(local, ({ text }) => wordingHash(text)).values()) {
    if (group.length < 2) continue
    asked ??= allItems(tacit).filter(({ reason }) => reason === 'everywhere' || reason === 'widened')
    if (asked.some(({ text, keeps }) => isSameText(keeps?.text ?? text, group[0]?.text ?? ''))) continue
    const copies = group.filter(
      (each) => !isNarrower(each, {}) && !each.overrides && !isExcluded(settingsOf(tacit), each.workspace),
    )
    const [first, ...others] = copies.map(named)
    if (new Set(copies.map((each) => workspaceOf(scopeOf(each)))).size > 1)
      addItem(tacit, tx, { reason: 'everywhere', text: '', scope: '', keeps: first, replaces: others })
  }
}

/** The directive that a `widened` item asks about, while it is still global. */
export function widenedDirective(profile: Profile, { keeps }: Item): Directive | undefined {
  const directive = keeps && findDirective(profile, keeps.id)
  return directive && isLive(directive) && !directive.workspace ? directive : undefined
}

const tellingsBehind = (tacit: Tacit, { id, keeps }: Item): Telling[] =>
  keeps ? tellingsOf(tacit, 'directive', keeps.id) : tellingsOf(tacit, 'item', id)

/** The workspaces that a question about Everywhere is about. Undefined for any other item. */
export function workspacesOf(tacit: Tacit, profile: Profile, item: Item): string[] | undefined {
  const { reason, keeps, replaces } = item
  if (reason === 'everywhere')
    return [keeps, ...replaces].flatMap((each) => findDirective(profile, each?.id ?? '')?.workspace ?? [])
  if (reason !== 'widened') return undefined
  // Where it was first typed, and where it was said.
  const first = keeps && editsOf(tacit, keeps.id).find((edit) => edit.before?.workspace)?.before?.workspace
  const said = tellingsBehind(tacit, item).map(({ cwd }) => workspaceAt(profile, cwd))
  return [...new Set([first ?? '', ...said.toReversed()].filter(Boolean))]
}

/** Gives each workspace in which it was said a directive, or an item, of its own, with the words said there. */
export function narrowWidened(editing: Editing, item: Item): void {
  const { tacit, tx, profile, now } = editing
  const { id: _id, was = 'noticed', keeps, ...fields } = item
  const directive = widenedDirective(profile, item)
  const tellings = tellingsBehind(tacit, item)
  for (const scope of workspacesOf(tacit, profile, item) ?? []) {
    const tell = (owner: Pick<Telling, 'directive' | 'item'>): void => {
      for (const each of tellings)
        if (workspaceAt(profile, each.cwd) === scope) addTelling(tx, { ...each, ...owner })
    }
    if (!keeps) tell({ directive: null, item: addItem(tacit, tx, { ...fields, reason: was, scope }).id })
    if (!directive || twinOf(profile, directive.text, scope)) continue
    // The directive itself goes to the first workspace, so that it keeps its history.
    const copy = directive.workspace ? structuredClone(directive) : directive
    moveDirective(editing, copy, scope)
    requirePlace(profile, copy)
    if (copy === directive) continue
    copy.id = directiveId(now, (taken) => findDirective(profile, taken) !== undefined)
    profile.directives.push(copy)
    tell({ directive: copy.id, item: null })
  }
}
