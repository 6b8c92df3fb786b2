import type { Option } from '../ui/select.tsx'
import type { T } from '../words/words.ts'

/** The strip's two scopes. A conversation outside any workspace has only the second. */
export function scopesAt(t: T, here: string): Option[] {
  const everywhere = ['', t('learned.everywhere')] as const
  return here ? [[here, t('learned.here')], everywhere] : [everywhere]
}
