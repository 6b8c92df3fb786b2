import { COMMON } from '../../core/base/i18n/common.ts'
import { translator } from '../../core/base/i18n/translate.ts'
import type { KeysOf, Language, Translate } from '../../core/base/i18n/translate.ts'
import { BACKUP } from './backup.ts'
import { CHECKS } from './checks.ts'
import { DASHBOARD } from './dashboard.ts'
import { HEALTH } from './health.ts'
import { HELP } from './help.ts'
import { INSTALL } from './install.ts'
import { LABELS } from './labels.ts'
import { LEARNING } from './learning.ts'
import { MESSAGES } from './messages.ts'
import { PRIVACY } from './privacy.ts'
import { PAST } from './past.ts'
import { TEACHING } from './teaching.ts'

export const CATALOGUES = [
  COMMON,
  HELP,
  LABELS,
  MESSAGES,
  PRIVACY,
  LEARNING,
  HEALTH,
  INSTALL,
  BACKUP,
  DASHBOARD,
  CHECKS,
  TEACHING,
  PAST,
] as const

export type Key = KeysOf<(typeof CATALOGUES)[number]>
export type T = Translate<Key>

export const words = (language: Language): T => translator(CATALOGUES, language)
