import { clip } from '../../base/text/clip.ts'
import { oneLine } from '../../base/text/plain.ts'
import { redact, redactEvident } from '../../base/text/redact.ts'
import type { Tacit } from '../../context/tacit.ts'
import type { JsonFile } from '../../store/json-file.ts'
import type { Transaction } from '../../store/store.ts'
import { normalisePath } from '../../store/workspaces.ts'
import { forgottenTest } from '../forgotten.ts'
import { isExcluded, mayBeSent, settingsOf } from '../settings/settings.ts'
import type { Source } from '../sources.ts'
import { USUAL_KINDS, mergePatterns } from './patterns.ts'
import { profileSchema } from './schema.ts'
import type { Directive, Pattern, Profile } from './schema.ts'
import { requeue, retirementIn, scopeOf } from './status.ts'

/** Brings a profile of any earlier release to today's rules. The earliest stored paths and text as they came. */
function repair(profile: Profile): Profile {
  profile.patterns = mergePatterns(profile.patterns)
  for (const pattern of profile.patterns) pattern.lastExample = redact(pattern.lastExample)
  for (const style of profile.styleRules) style.rule = redact(style.rule)
  for (const verdict of profile.feedbackLog) verdict.reason = redact(verdict.reason)
  for (const directive of profile.directives) {
    const line = oneLine(directive.text)
    directive.text = (directive.asTyped ? line : redactEvident(line)) || '…'
    directive.updatedAt ||= directive.createdAt
    if (directive.workspace) directive.workspace = normalisePath(directive.workspace)
    else delete directive.workspace
    const retirement = directive.retirement ?? retirementIn(directive.retiredReason ?? '')
    if (retirement) directive.retirement = retirement
    if (directive.trial) {
      directive.trial.baselineMessyRate ??= directive.trial.baselineRate ?? -1
      delete directive.trial.baselineRate
    }
  }
  const onTrial = new Set<string>()
  const startOf = ({ trial }: Directive): number => trial?.startedAt ?? 0
  const candidates = profile.directives.filter(({ status }) => status === 'candidate')
  for (const candidate of candidates.toSorted((a, b) => startOf(a) - startOf(b))) {
    if (!candidate.enabled || onTrial.has(scopeOf(candidate))) requeue(candidate)
    else onTrial.add(scopeOf(candidate))
  }
  return profile
}

export const PROFILE_FILE: JsonFile<Profile> = {
  name: 'profile.json',
  schema: profileSchema.transform(repair),
  empty: () => profileSchema.parse({}),
  keepsLastGood: true,
  // The defaults would have such a directive steer everywhere.
  onLoss(directive, key) {
    if (['enabled', 'status', 'workspace', 'until', 'branch'].includes(String(key)))
      directive['enabled'] = false
  },
}

export function readProfile({ store }: Tacit): Profile {
  return store.read(PROFILE_FILE)
}

export interface ProfileDamage {
  file: string
  /** What `readProfile` returns in its place. */
  using: 'last-good' | 'readable-part' | 'empty'
}

/** Undefined while the profile can be read whole. */
export function profileDamage({ store }: Tacit): ProfileDamage | undefined {
  const { damaged, fallback } = store.load(PROFILE_FILE)
  return damaged ? { file: store.path(PROFILE_FILE.name), using: fallback ?? 'readable-part' } : undefined
}

/** Changes the profile as it is under the lock, and stamps it if anything changed. */
export function editProfile<T>(tacit: Tacit, tx: Transaction, change: (profile: Profile) => T): T {
  const profile = tx.edit(PROFILE_FILE)
  const before = JSON.stringify(profile)
  const result = change(profile)
  if (JSON.stringify(profile) !== before) profile.updatedAt = tacit.now()
  return result
}

export function exampleSources({
  exampleCwd,
  exampleSession,
  exampleTurn,
  exampleDrewOn = [],
}: Pattern): Source[] {
  return [{ cwd: exampleCwd, sessionId: exampleSession, turn: exampleTurn }, ...exampleDrewOn]
}

/** The patterns as a call may see them, in the same order, and the sources of the examples that are shown. */
export function sendablePatterns(
  tacit: Tacit,
  patterns: readonly Pattern[],
  limit: number,
): { patterns: { kind: string; example: string }[]; sources: Source[] } {
  const [settings, forgotten] = [settingsOf(tacit), forgottenTest(tacit)]
  const isBarred = (pattern: Pattern): boolean =>
    exampleSources(pattern).some((source) => forgotten(source) || isExcluded(settings, source.cwd))
  const shown = patterns.filter((pattern) => mayBeSent(settings, pattern.exampleCwd) && !isBarred(pattern))
  return {
    patterns: patterns.map((pattern) => ({
      kind: USUAL_KINDS.includes(pattern.kind) || !isBarred(pattern) ? pattern.kind : 'general',
      example: shown.includes(pattern) ? clip(pattern.lastExample, limit) : '',
    })),
    sources: shown.flatMap(exampleSources),
  }
}
