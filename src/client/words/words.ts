import { COMMON } from '../../core/i18n/common.ts'
import type { CommonKey } from '../../core/i18n/common.ts'
import type { Dictionaries, Translate } from '../../core/i18n/translate.ts'
import { CONVERSATION } from './conversation.ts'
import { GENERAL } from './general.ts'
import { GUIDANCE } from './guidance.ts'
import { SETTINGS_PAGE } from './settings-page.ts'
import { USAGE } from './usage.ts'

export const NAMESPACE = 'dsh-tacit'

/** The words that only the browser shows. */
export const OWN = { ...GENERAL, ...CONVERSATION, ...SETTINGS_PAGE, ...GUIDANCE, ...USAGE }

export type Key = CommonKey | keyof typeof OWN
export type T = Translate<Key>

const column = (index: 0 | 1): Record<keyof typeof OWN, string> =>
  Object.fromEntries(Object.entries(OWN).map(([key, pair]) => [key, pair[index]])) as Record<
    keyof typeof OWN,
    string
  >

export const WORDS: Dictionaries<Key> = {
  en: { ...COMMON.en, ...column(0) },
  zh: { ...COMMON.zh, ...column(1) },
}
