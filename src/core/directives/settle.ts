import type { Tacit } from '../context/tacit.ts'
import { PROFILE_FILE, editProfile, readProfile } from '../records/profile/profile.ts'
import type { Profile } from '../records/profile/schema.ts'
import { isLive, isSteering, isUnderTest } from '../records/profile/status.ts'
import { currentSettings } from '../records/settings/settings.ts'
import type { Transaction } from '../store/store.ts'
import { advanceTest, stopTest } from './hold-back.ts'
import { isNotWorking } from './recurrence.ts'
import { applyingTo, drop, liveIn, workspacesIn } from './scopes.ts'
import { advanceTrial, fillTrialSlots } from './trials.ts'

const KEPT_DEAD = 6
const MAX_WORKSPACES = 12

/** Past twelve workspaces, the one seen longest ago loses its distilled directives. Typed ones never go. */
function limitWorkspaces(profile: Profile): void {
  const seen = profile.workspaceSeenAt
  const distilledIn = (path: string): Profile['directives'] =>
    liveIn(profile, path).filter(({ source }) => source === 'distilled')
  const newestFirst = workspacesIn(profile)
    .filter((path) => distilledIn(path).length > 0)
    .toSorted((a, b) => (seen[b] ?? 0) - (seen[a] ?? 0))
  for (const directive of newestFirst.slice(MAX_WORKSPACES).flatMap(distilledIn)) drop(profile, directive)
  for (const path of Object.keys(seen))
    if (!profile.directives.some(({ workspace }) => workspace === path)) delete seen[path]
}

/** Notes that a conversation took place in the workspaces around `cwd`. */
export function markSeen(tacit: Tacit, tx: Transaction, cwd: string): void {
  const paths = applyingTo(readProfile(tacit).directives, cwd).flatMap(({ workspace }) => workspace ?? [])
  for (const path of paths) tx.edit(PROFILE_FILE).workspaceSeenAt[path] = tacit.now()
}

function limitDead(profile: Profile): void {
  const dead = profile.directives
    .filter((directive) => !isLive(directive))
    .toSorted((a, b) => a.updatedAt - b.updatedAt)
  for (const directive of dead.slice(0, -KEPT_DEAD)) drop(profile, directive)
}

/** Restores every rule that holds between directives, and between them and the journal. */
function settle(tacit: Tacit, profile: Profile): void {
  // The lost settings may have asked for longer trials, or for approval before one.
  const { unreadable } = currentSettings(tacit)
  for (const directive of profile.directives) {
    if (directive.status === 'candidate' && !unreadable) advanceTrial(tacit, directive)
    if (isUnderTest(directive)) (isSteering(directive) ? advanceTest : stopTest)(tacit, directive)
    if (isLive(directive) && isNotWorking(tacit, directive)) directive.notWorking = true
    else delete directive.notWorking
  }
  limitWorkspaces(profile)
  limitDead(profile)
  if (!unreadable) fillTrialSlots(tacit, profile)
  // The live ones first, typed before distilled; then the dead, the latest last.
  const place = (directive: Profile['directives'][number]): number =>
    isLive(directive) ? Number(directive.source !== 'user') : 2 + directive.updatedAt
  profile.directives.sort((a, b) => place(a) - place(b))
}

/** The way in which anything that bears on directives changes the profile. */
export function editDirectives<T>(tacit: Tacit, tx: Transaction, change: (profile: Profile) => T): T {
  return editProfile(tacit, tx, (profile) => {
    const result = change(profile)
    settle(tacit, profile)
    return result
  })
}

/** Recounts what rests on the journal. The store calls it in every transaction that changes the journal. */
export function reviewDirectives(tacit: Tacit, tx: Transaction): void {
  if (tacit.store.stamp('profile.json')) editDirectives(tacit, tx, () => {})
}
