import { homedir } from 'node:os'
import { paths } from '../base/paths.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { isLive, isSteering, scopeOf } from '../records/profile/status.ts'
import { canonicalPath, isInside, placesOf, workspaceOf } from '../store/workspaces.ts'

/** A folder as it is stored in `workspace`, or '' for the global scope. */
export const scopeFor = (folder: string | undefined): string =>
  folder?.trim() ? canonicalPath(folder.trim()) : ''

export const isSameScope = (a: string, b: string): boolean =>
  a === b || (a !== '' && b !== '' && paths.isSame(a, b))

/** Whether the scope `outer` is `inner` or contains it. The global scope contains every other. */
export const covers = (outer: string, inner: string): boolean =>
  outer === '' || (inner !== '' && isInside(inner, outer))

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
  return (
    liveIn(profile, scope).filter((each) => each.source === source && !leaving.includes(each.id)).length <
    places
  )
}

/** The global directives, and those of every workspace that `cwd` is in. */
export function inScopeAt(directives: readonly Directive[], cwd: string): Directive[] {
  const workspaces = new Set(directives.flatMap(({ workspace }) => workspace ?? []))
  const places = cwd && workspaces.size > 0 ? placesOf(cwd) : []
  const around = new Set([...workspaces].filter((folder) => places.some((place) => isInside(place, folder))))
  return directives.filter(({ workspace }) => !workspace || around.has(workspace))
}

/** The ids of the directives to which the user has made an exception at `cwd`. */
export function exceptionsAt(directives: readonly Directive[], cwd: string): Set<string> {
  const overriding = directives.filter((directive) => directive.overrides && isSteering(directive))
  const withdrawn = directives.filter(
    ({ exceptIn }) =>
      cwd && exceptIn?.some((folder) => placesOf(cwd).some((place) => isInside(place, folder))),
  )
  return new Set([
    ...inScopeAt(overriding, cwd).flatMap(({ overrides = [] }) => overrides),
    ...withdrawn.map(({ id }) => id),
  ])
}

export function applyingTo(directives: readonly Directive[], cwd: string): Directive[] {
  const excepted = exceptionsAt(directives, cwd)
  return inScopeAt(directives, cwd).filter(({ id }) => !excepted.has(id))
}

export function workspacesIn(profile: Profile): string[] {
  return [...new Set(profile.directives.filter(isLive).flatMap(({ workspace }) => workspace ?? []))]
}

/** The workspace that a teaching said at `cwd` is for. The home folder never counts as the workspace of a folder below it. */
export function workspaceAt(profile: Profile, cwd: string): string {
  const known = workspacesIn(profile).filter((folder) => !isInside(homedir(), folder))
  return cwd && workspaceOf(cwd, known)
}

/** By id: the workspaces in which the user has made an exception to a directive. */
export function exceptionsOf(directives: readonly Directive[]): Record<string, string[]> {
  const pairs = directives.flatMap((directive) => [
    ...(directive.exceptIn ?? []).map((folder) => ({ id: directive.id, folder })),
    ...(isSteering(directive) ? (directive.overrides ?? []) : []).map((id) => ({
      id,
      folder: scopeOf(directive),
    })),
  ])
  return Object.fromEntries(
    [...Map.groupBy(pairs, ({ id }) => id)].map(([id, own]) => [id, own.map(({ folder }) => folder)]),
  )
}
