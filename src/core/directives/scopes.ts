import type { Directive, Profile } from '../records/profile/schema.ts'
import { isLive, scopeOf } from '../records/profile/status.ts'
import { isInside, placesOf } from '../store/workspaces.ts'

export const capacityOf = (scope: string): number => (scope === '' ? 8 : 4)

export function liveIn(profile: Profile, scope: string): Directive[] {
  return profile.directives.filter((directive) => isLive(directive) && scopeOf(directive) === scope)
}

export function isFull(profile: Profile, scope: string): boolean {
  return liveIn(profile, scope).length >= capacityOf(scope)
}

/** The global directives, and those of every workspace that `cwd` is in. */
export function applyingTo(directives: readonly Directive[], cwd: string): Directive[] {
  const places = cwd && directives.some(({ workspace }) => workspace) ? placesOf(cwd) : []
  return directives.filter(
    ({ workspace }) => !workspace || places.some((place) => isInside(place, workspace)),
  )
}

export function workspacesIn(profile: Profile): string[] {
  return [...new Set(profile.directives.filter(isLive).flatMap(({ workspace }) => workspace ?? []))]
}

/** The distilled directives of a scope, the one that would be missed least first. */
export function weakestIn(profile: Profile, scope: string): Directive[] {
  const strength = ({ enabled, status, notWorking }: Directive): number =>
    [status === 'queued', !enabled, notWorking, status === 'candidate', true].findIndex(Boolean)
  return liveIn(profile, scope)
    .filter(({ source }) => source === 'distilled')
    .toSorted(
      (a, b) =>
        strength(a) - strength(b) || a.evidence.length - b.evidence.length || a.createdAt - b.createdAt,
    )
}

const KEPT_WITHDRAWN_IDS = 500

/** One that is switched off is remembered by its id, so that an open conversation still loses it. */
export function drop(profile: Profile, directive: Directive): void {
  if (!directive.enabled || !isLive(directive))
    profile.withdrawnIds = [...(profile.withdrawnIds ?? []), directive.id].slice(-KEPT_WITHDRAWN_IDS)
  profile.directives = profile.directives.filter((other) => other !== directive)
}
