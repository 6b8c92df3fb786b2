import { Failure } from '../base/failure.ts'
import { directiveId } from '../base/ids.ts'
import { oneLine } from '../base/text/plain.ts'
import { directiveSchema } from '../records/profile/schema.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { isLive, isSteering, isTaught, markReworded, requeue, scopeOf } from '../records/profile/status.ts'
import { loosens } from './policy.ts'
import { hasRoom, liveIn } from './scopes.ts'
import type { Editing } from './recorder.ts'
import { MAX_TAUGHT_CHARS, isMasked, isSameText, wordingOf } from './wording.ts'

export function findDirective(profile: Profile, id: string): Directive | undefined {
  return profile.directives.find((directive) => directive.id === id)
}

/** An id, or a prefix that only one of `ids` has. */
export function resolveId(ids: readonly string[], prefix: string): string {
  const [id, ...others] = ids.includes(prefix)
    ? [prefix]
    : new Set(ids.filter((each) => each.startsWith(prefix)))
  if (others.length > 0) throw new Failure('ambiguous-id', [id, ...others].join(', '))
  if (!id) throw new Failure('unknown-directive', prefix)
  return id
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
  const id = directiveId(now, (taken) => findDirective(profile, taken) !== undefined)
  const directive = directiveSchema.parse({
    id,
    text,
    source,
    createdAt: now,
    updatedAt: now,
    status: source === 'user' ? 'active' : 'queued',
    ...(scope && { workspace: scope }),
    ...(isMasked(text) && { asTyped: true }),
  })
  profile.directives.push(directive)
  if (scope) profile.workspaceSeenAt[scope] = now
  return directive
}

/** Text as it is stored: masked, unless the user wants it `asTyped`. Throws if it is empty, too long, or loosens the harness's guards. */
export function acceptedWording(typed: string, asTyped = false): string {
  const text = asTyped && wordingOf(typed) ? oneLine(typed) : wordingOf(typed)
  if (text === '' || oneLine(typed).length > MAX_TAUGHT_CHARS) throw new Failure('bad-request', 'text')
  if (loosens(text)) throw new Failure('directive-policy')
  return text
}

export const twinOf = (profile: Profile, text: string, scope: string): Directive | undefined =>
  liveIn(profile, scope).find((other) => isSameText(other.text, text))

/** Throws if the directive's scope is full or already has its text. No other directive is ever removed to make room. */
export function requirePlace(profile: Profile, directive: Directive): void {
  const others = { ...profile, directives: profile.directives.filter((other) => other !== directive) }
  const twin = twinOf(others, directive.text, scopeOf(directive))
  if (twin) throw new Failure('duplicate-directive', twin.id)
  if (!hasRoom(others, scopeOf(directive), directive.source))
    throw new Failure('scope-full', scopeOf(directive) || 'the global scope')
}

function activate({ now }: Editing, directive: Directive): void {
  // An active directive with `evaluatedAt` is shown as having passed its trial, and this one failed it.
  if (directive.status === 'retired') directive.evaluatedAt = 0
  Object.assign(directive, { status: 'active', updatedAt: now })
  for (const key of ['retiredReason', 'retirement', 'replaces', 'replaced', 'flagged'] as const)
    delete directive[key]
}

/** Makes the directive active and taught. */
export function makeOwn(editing: Editing, directive: Directive): void {
  activate(editing, directive)
  directive.source = 'user'
  delete directive.trial
}

/**
 * Adds a taught directive. If the scope already has that text, the existing directive becomes taught and is
 * switched on instead. `replaces` are about to be removed, so their places count as free.
 */
export function addDirective(
  editing: Editing,
  typed: string,
  scope: string,
  replaces: readonly string[] = [],
  asTyped = false,
): { directive: Directive; duplicate: boolean } {
  const { profile, now } = editing
  const text = acceptedWording(typed, asTyped)
  const twin = twinOf(profile, text, scope)
  if (!(twin && isTaught(twin)) && !hasRoom(profile, scope, 'user', replaces))
    throw new Failure('scope-full', scope || 'the global scope')
  if (!twin) return { directive: newDirective(profile, now, text, scope, 'user'), duplicate: false }
  if (!isTaught(twin) || !isSteering(twin)) makeOwn(editing, twin)
  twin.enabled = true
  delete twin.origin
  return { directive: twin, duplicate: true }
}

export function switchDirective(editing: Editing, directive: Directive, enabled: boolean): void {
  const { profile, now } = editing
  if (directive.enabled === enabled) return
  if (enabled && !isLive(directive)) {
    // If the distilled places are full it becomes a taught directive, since the user asked for it.
    const reinstate = hasRoom(profile, scopeOf(directive), 'distilled') ? activate : makeOwn
    reinstate(editing, directive)
    requirePlace(profile, directive)
  }
  if (!enabled && directive.status === 'candidate') requeue(directive)
  Object.assign(directive, { enabled, updatedAt: now })
}

export function moveDirective({ profile, now }: Editing, directive: Directive, scope: string): void {
  if (scope === scopeOf(directive)) return
  if (scope) {
    directive.workspace = scope
    profile.workspaceSeenAt[scope] = now
  } else delete directive.workspace
  // A trial's baseline and slot belong to one scope, so the trial starts again.
  if (directive.status === 'candidate') requeue(directive)
  markReworded(directive, now)
}

export function removeDirective({ now }: Editing, directive: Directive): void {
  Object.assign(directive, { status: 'removed', enabled: false, updatedAt: now })
  delete directive.trial
}

/** Puts a directive from the history back into the profile, as it was when it left. */
export function reinsert({ profile, history }: Editing, ended: Directive): Directive {
  const present = findDirective(profile, ended.id)
  if (present) return present
  const directive = structuredClone(ended)
  profile.directives.push(directive)
  history.knew(directive)
  return directive
}
