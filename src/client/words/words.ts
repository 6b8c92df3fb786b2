import { COMMON } from '../../core/base/i18n/common.ts'
import type { CommonKey } from '../../core/base/i18n/common.ts'
import { dictionaryOf } from '../../core/base/i18n/translate.ts'
import type { Translate } from '../../core/base/i18n/translate.ts'
import { CHECKS } from './checks.ts'
import { CONVERSATION } from './conversation.ts'
import { DOCK } from './dock.ts'
import { GENERAL } from './general.ts'
import { GUIDANCE } from './guidance.ts'
import { IMPROVE } from './improve.ts'
import { OFFLINE } from './offline.ts'
import { PAST } from './past.ts'
import { SETTINGS_PAGE } from './settings-page.ts'
import { TEACHING } from './teaching.ts'
import { USAGE } from './usage.ts'

/** The words that only the browser shows. */
export const OWN = {
  ...PAST,
  ...OFFLINE,
  ...GENERAL,
  ...CONVERSATION,
  ...SETTINGS_PAGE,
  ...GUIDANCE,
  ...USAGE,
  ...IMPROVE,
  ...DOCK,
  ...CHECKS,
  ...TEACHING,
}

export type Key = CommonKey | keyof typeof OWN
export type T = Translate<Key>

const ALL = { ...COMMON, ...OWN }

/** In the form that the harness's locale service takes. The build writes it to `dist/words.json`; import only its type. */
export const WORDS = { en: dictionaryOf(ALL, 'en'), zh: dictionaryOf(ALL, 'zh') }
