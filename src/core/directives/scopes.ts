import { homedir } from 'node:os'
import { paths } from '../base/paths.ts'
import { remembered } from '../base/remembered.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { exceptionsOf, isLive, scopeOf } from '../records/profile/status.ts'
import { canonicalPath, isInside, placesOf, workspaceOf } from '../store/workspaces.ts'

/** A folder as it is stored in `workspace`, or '' for the global scope. */
export const scopeFor = (folder: string | undefined): string =>
  folder?.trim() ? canonicalPath(folder.trim()) : ''

export const isSameScope = (a: string, b: string): boolean =>
  a === b || (a !== '' && b !== '' && paths.isSame(a, b))

/** Whether the scope `outer` is `inner` or contains it. The global scope contains every other. */
export const covers = (outer: string, inner: string): boolean =>
  outer === '' || (inner !== '' && isInside(inner, outer))

export const overlaps = (a: string, b: string): boolean => covers(a, b) || covers(b, a)

export function liveIn(profile: Profile, scope: string): Directive[] {
  return profile.directives.filter((directive) => isLive(directive) && isSameScope(scopeOf(directive), scope))
}

/**
 * Whether the scope can hold one more directive, once those in `leaving` are gone. Taught and distilled
 * directives are counted separately, so neither kind crowds the other out.
 */
export function hasRoom(
  profile: Profile,
  scope: string,
  source: Directive['source'],
  leaving: readonly string[] = [],
): boolean {
  const places = source === 'user' ? 100 : scope === '' ? 8 : 4
  const staying = liveIn(profile, scope).filter(
    (each) => each.source === source && !leaving.includes(each.id),
  )
  return staying.length < places
}

/** Returns a test for the global scope, and for every workspace that `cwd` is in. */
function scopesAt(cwd: string): (scope: string) => boolean {
  let places = cwd ? undefined : ['']
  return remembered(
    (scope: string) => scope === '' || (places ??= placesOf(cwd)).some((place) => covers(scope, place)),
  )
}

export function inScopeAt(directives: readonly Directive[], cwd: string): Directive[] {
  const holds = scopesAt(cwd)
  return directives.filter((directive) => holds(scopeOf(directive)))
}

export function applyingTo(directives: readonly Directive[], cwd: string): Directive[] {
  const [holds, exceptions] = [scopesAt(cwd), exceptionsOf(directives)]
  return directives.filter((each) => holds(scopeOf(each)) && !exceptions[each.id]?.some(holds))
}

export function workspacesIn(profile: Profile): string[] {
  return [...new Set(profile.directives.filter(isLive).flatMap(({ workspace }) => workspace ?? []))]
}

/** The workspace that a teaching said at `cwd` is for. The home folder never counts as the workspace of a folder below it. */
export function workspaceAt(profile: Profile, cwd: string): string {
  const known = workspacesIn(profile).filter((folder) => !isInside(homedir(), folder))
  return cwd && workspaceOf(cwd, known)
}
