import type { Success } from '../../../core/operations/table.ts'
import type { T } from '../../words/words.ts'

export type OnChanged = (result: Success<'directives'>) => void

/** What a change did beyond what the user asked for; empty if nothing. */
export function sideEffectOf(t: T, { displaced, duplicate }: Success<'directives'>): string {
  if (displaced) return t('directive.displaced', { text: displaced.text })
  return duplicate ? t('directive.duplicate') : ''
}
