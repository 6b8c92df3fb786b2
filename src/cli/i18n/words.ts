import { COMMON } from '../../core/base/i18n/common.ts'
import { translator } from '../../core/base/i18n/translate.ts'
import type { KeysOf, Language, Translate } from '../../core/base/i18n/translate.ts'
import { DASHBOARD } from './dashboard.ts'
import { HELP } from './help.ts'
import { LEARNING } from './learning.ts'
import { MESSAGES } from './messages.ts'
import { TEACHING } from './teaching.ts'
import { UPKEEP } from './upkeep.ts'

export const CATALOGUES = [...COMMON, HELP, MESSAGES, LEARNING, UPKEEP, DASHBOARD, TEACHING] as const

export type Key = KeysOf<(typeof CATALOGUES)[number]>
export type T = Translate<Key>

export const words = (language: Language): T => translator(CATALOGUES, language)
