import { CHECK_WORDS } from './checks.ts'
import { CONDITION_WORDS } from './condition.ts'
import { DIRECTIVE_WORDS } from './directives.ts'
import { ERROR_WORDS } from './errors.ts'
import { JUDGED_WORDS } from './judged.ts'
import { LABEL_WORDS } from './labels.ts'
import { LEARNED_WORDS } from './learned.ts'
import { LEDGER_WORDS } from './ledger.ts'
import { PRIVACY_WORDS } from './privacy.ts'
import { REVIEW_WORDS } from './review.ts'
import { SETTING_WORDS } from './settings.ts'
import { TEACHING_WORDS } from './teaching.ts'
import { TRANSFER_WORDS } from './transfer.ts'
import type { KeysOf, KeysUnder } from './translate.ts'
import { UPKEEP_WORDS } from './upkeep.ts'

/** The words that the browser, the terminal and `/tacit` share. Each front end adds those that only it shows. */
export const COMMON = [
  TEACHING_WORDS,
  TRANSFER_WORDS,
  ERROR_WORDS,
  CHECK_WORDS,
  JUDGED_WORDS,
  DIRECTIVE_WORDS,
  LABEL_WORDS,
  CONDITION_WORDS,
  UPKEEP_WORDS,
  PRIVACY_WORDS,
  REVIEW_WORDS,
  LEARNED_WORDS,
  LEDGER_WORDS,
  SETTING_WORDS,
] as const

export type CommonKey = KeysOf<(typeof COMMON)[number]>

/** The names that have words under a prefix. */
export type Worded<Prefix extends string> = KeysUnder<Prefix, CommonKey>
