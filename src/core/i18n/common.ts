import { en } from './en.ts'
import type { Dictionaries } from './translate.ts'
import { zh } from './zh.ts'

export type CommonKey = keyof typeof en

/** The words that the browser, the terminal and `/tacit` share. Each front end adds those that only it shows. */
export const COMMON: Dictionaries<CommonKey> = { en, zh }
