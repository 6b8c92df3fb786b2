import { Failure } from '../base/failure.ts'
import { directiveId } from '../base/ids.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { isLive, markReworded, requeue, scopeOf } from '../records/profile/status.ts'
import { canonicalPath } from '../store/workspaces.ts'
import { touchesPolicy } from './policy.ts'
import { capacityOf, drop, isFull, liveIn, weakestIn } from './scopes.ts'
import { fitsAsCandidate, startTrial } from './trials.ts'
import { isSameText, typedWording } from './wording.ts'

/** What one of the user's changes did. */
export interface Change {
  directive: Directive | null
  /** The distilled directive that gave up its place in a full scope. */
  displaced?: Directive | undefined
  /** The scope already had this text. */
  duplicate?: boolean
}

export const scopeFor = (workspace: string | undefined): string =>
  workspace?.trim() ? canonicalPath(workspace.trim()) : ''

export function findDirective(profile: Profile, id: string): Directive | undefined {
  return profile.directives.find((directive) => directive.id === id)
}

/** An id, or any prefix that only one directive has. A removed directive answers only to its whole id. */
export function resolvePrefix(profile: Profile, prefix: string): Directive {
  const found = profile.directives.filter(({ id, status }) => status !== 'removed' && id.startsWith(prefix))
  if (found.length > 1 && !findDirective(profile, prefix))
    throw new Failure('ambiguous-id', found.map(({ id }) => id).join(', '))
  return findDirective(profile, prefix) ?? requireDirective(profile, found[0]?.id ?? prefix)
}

export function requireDirective(profile: Profile, id: string): Directive {
  const directive = findDirective(profile, id)
  if (!directive) throw new Failure('unknown-directive', id)
  return directive
}

export function newDirective(
  profile: Profile,
  now: number,
  text: string,
  scope: string,
  source: Directive['source'],
): Directive {
  const id = directiveId(now, (taken) => profile.directives.some((directive) => directive.id === taken))
  const directive: Directive = {
    id,
    text,
    enabled: true,
    source,
    createdAt: now,
    updatedAt: now,
    version: 1,
    status: source === 'user' ? 'active' : 'queued',
    ...(scope && { workspace: scope }),
    evidence: [],
    distillationRunId: '',
    evaluatedAt: 0,
    approvedAt: 0,
  }
  profile.directives.push(directive)
  if (scope) profile.workspaceSeenAt[scope] = now
  return directive
}

function acceptedWording(typed: string): string {
  const text = typedWording(typed)
  if (text === '') throw new Failure('bad-request', 'text')
  if (touchesPolicy(typed) || touchesPolicy(text)) throw new Failure('directive-policy')
  return text
}

/** The user's choice takes the place of the weakest distilled directive, never of another typed one. */
function makeRoom(profile: Profile, scope: string): Directive | undefined {
  if (!isFull(profile, scope)) return undefined
  const [weakest] = weakestIn(profile, scope)
  if (!weakest)
    throw new Failure(
      'scope-full',
      `All ${capacityOf(scope)} directives of ${scope || 'the global scope'} are typed.`,
    )
  drop(profile, weakest)
  return weakest
}

function activate(directive: Directive, now: number): void {
  // The verdict that the user overrules must not read as a trial passed.
  if (directive.status === 'retired') directive.evaluatedAt = 0
  Object.assign(directive, { status: 'active', updatedAt: now })
  delete directive.retiredReason
}

function makeOwn(directive: Directive, now: number): void {
  activate(directive, now)
  directive.source = 'user'
  delete directive.trial
}

export function addDirective(profile: Profile, now: number, typed: string, scope: string): Change {
  const text = acceptedWording(typed)
  const same = liveIn(profile, scope).find((directive) => isSameText(directive.text, text))
  if (same) {
    if (same.source !== 'user' || !same.enabled) makeOwn(same, now)
    same.enabled = true
    return { directive: same, duplicate: true }
  }
  const displaced = makeRoom(profile, scope)
  return { directive: newDirective(profile, now, text, scope, 'user'), displaced }
}

export function editDirective(profile: Profile, now: number, directive: Directive, typed: string): Change {
  const text = acceptedWording(typed)
  if (text === directive.text) return { directive }
  const displaced = isLive(directive) ? undefined : makeRoom(profile, scopeOf(directive))
  makeOwn(directive, now)
  markReworded(directive, now)
  Object.assign(directive, { text, version: directive.version + 1, evidence: [], distillationRunId: '' })
  return { directive, displaced }
}

export function switchDirective(
  profile: Profile,
  now: number,
  directive: Directive,
  enabled: boolean,
): Change {
  if (directive.enabled === enabled) return { directive }
  const displaced = enabled && !isLive(directive) ? makeRoom(profile, scopeOf(directive)) : undefined
  if (enabled && !isLive(directive)) activate(directive, now)
  if (!enabled && directive.status === 'candidate') requeue(directive)
  Object.assign(directive, { enabled, updatedAt: now })
  return { directive, displaced }
}

export function rescopeDirective(profile: Profile, now: number, directive: Directive, scope: string): Change {
  if (scope === scopeOf(directive)) return { directive }
  const displaced = isLive(directive) ? makeRoom(profile, scope) : undefined
  if (scope) {
    directive.workspace = scope
    profile.workspaceSeenAt[scope] = now
  } else delete directive.workspace
  // Its baseline and its slot belonged to the old scope.
  if (directive.status === 'candidate') requeue(directive)
  markReworded(directive, now)
  return { directive, displaced }
}

export function removeDirective(now: number, directive: Directive): Change {
  Object.assign(directive, { status: 'removed', enabled: false, updatedAt: now })
  delete directive.trial
  return { directive }
}

/** Approves a queued directive. Its trial starts now or, if the scope has one running, after that. */
export function approveDirective(tacit: Tacit, profile: Profile, directive: Directive): Change {
  if (directive.status !== 'queued') throw new Failure('bad-request', 'id', { reason: 'not-queued' })
  Object.assign(directive, { approvedAt: tacit.now(), enabled: true })
  const taken = liveIn(profile, scopeOf(directive)).some(({ status }) => status === 'candidate')
  if (!taken && fitsAsCandidate(profile, directive)) startTrial(tacit, directive)
  return { directive }
}
