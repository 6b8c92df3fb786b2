import { COMMON } from '../../core/i18n/common.ts'
import type { CommonKey } from '../../core/i18n/common.ts'
import { fill, translator } from '../../core/i18n/translate.ts'
import type { Language, Translate } from '../../core/i18n/translate.ts'
import { DASHBOARD } from './dashboard.ts'
import { HEALTH } from './health.ts'
import { HELP } from './help.ts'
import { LABELS } from './labels.ts'
import { LEARNING } from './learning.ts'
import { MESSAGES } from './messages.ts'
import type { Pairs } from './pairs.ts'

const TERMINAL = [HELP, LABELS, MESSAGES, LEARNING, HEALTH, DASHBOARD] as const

type KeysOf<Tables> = Tables extends unknown ? keyof Tables : never

export type Key = CommonKey | KeysOf<(typeof TERMINAL)[number]>
export type T = Translate<Key>

/** Looks each key up when it is asked for: merging the tables would slow every start. */
export function words(language: Language): T {
  const common = translator(COMMON, language)
  return (key, values = {}) => {
    const pair = (TERMINAL as readonly Pairs[]).find((table) => key in table)?.[key]
    return pair ? fill(pair[language === 'en' ? 0 : 1], values) : common(key as CommonKey, values)
  }
}
