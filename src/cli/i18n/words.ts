import { COMMON } from '../../core/i18n/common.ts'
import type { CommonKey } from '../../core/i18n/common.ts'
import { translator } from '../../core/i18n/translate.ts'
import type { Language, Translate } from '../../core/i18n/translate.ts'
import { DASHBOARD } from './dashboard.ts'
import { HEALTH } from './health.ts'
import { HELP } from './help.ts'
import { LABELS } from './labels.ts'
import { LEARNING } from './learning.ts'
import { MESSAGES } from './messages.ts'

const TERMINAL = { ...HELP, ...LABELS, ...MESSAGES, ...LEARNING, ...HEALTH, ...DASHBOARD }

export type Key = CommonKey | keyof typeof TERMINAL
export type T = Translate<Key>

export function words(language: Language): T {
  const own = Object.entries(TERMINAL).map(([key, [en, zh]]) => [key, language === 'en' ? en : zh])
  const dictionary = { ...COMMON[language], ...Object.fromEntries(own) } as Record<Key, string>
  return translator({ en: dictionary, zh: dictionary }, language)
}
