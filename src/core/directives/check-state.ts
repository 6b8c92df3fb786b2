import type { Settings } from '../base/settings.ts'
import type { Check } from '../records/profile/check.ts'
import type { Directive } from '../records/profile/schema.ts'

// This file is pure, so the browser imports it too.

/** A `suspended` check was made for an earlier wording, and turns nothing back until the user confirms it. */
export type CheckState = 'watching' | 'armed' | 'suspended'

/** Why it is in that state: by the user's own choice, by the setting, or by what has happened. */
export type CheckReason =
  | NonNullable<Check['chosen']>
  | Exclude<Settings['armChecks'], 'repeat'>
  | ('reworded' | 'overridden' | 'repeated' | 'waiting' | 'judged')

/** Equal for texts that differ only in case, spacing or a final stop. It is FNV-1a, so a check holds no second copy of the text. */
export function wordingHash(text: string): string {
  let hash = 0x811c9dc5
  for (const character of text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+|[.!。]$/g, ''))
    hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193)
  return (hash >>> 0).toString(36)
}

/** The directive's check, unless it is suspended. A judged one reads whatever wording there is. */
export function currentCheck({ check, text }: Pick<Directive, 'check' | 'text'>): Check | undefined {
  return check?.judge || check?.wording === wordingHash(text) ? check : undefined
}

export function stateOf(
  directive: Pick<Directive, 'check' | 'text' | 'source'>,
  armChecks: Settings['armChecks'],
): { state: CheckState; reason: CheckReason } {
  const check = currentCheck(directive)
  if (!check) return { state: 'suspended', reason: 'reworded' }
  if (check.overriddenAt > 0) return { state: 'watching', reason: 'overridden' }
  if (check.chosen) return { state: check.chosen, reason: check.chosen }
  if (check.judge) return { state: 'watching', reason: 'judged' }
  if (armChecks === 'never') return { state: 'watching', reason: 'never' }
  if (armChecks === 'always' || (armChecks === 'taught' && directive.source === 'user'))
    return { state: 'armed', reason: armChecks }
  return check.repeatedAt > 0
    ? { state: 'armed', reason: 'repeated' }
    : { state: 'watching', reason: 'waiting' }
}

export const isArmed = (directive: Directive, armChecks: Settings['armChecks']): boolean =>
  stateOf(directive, armChecks).state === 'armed'
