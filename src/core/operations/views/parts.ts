// A view model is what a screen says, before a front end lays it out. The files of this folder are pure
// functions of an operation's result, so the browser imports them too. This file has the parts they share.

import type { CommonKey } from '../../base/i18n/common.ts'
import type { Translate } from '../../base/i18n/translate.ts'

export type T = Translate<CommonKey>

/** What a text means for the user. Each front end picks its own colour for it. */
export type Tone = 'plain' | 'info' | 'good' | 'warn' | 'bad'

export interface Toned {
  text: string
  tone: Tone
}

/** A fact with an empty value is not shown. */
export type Fact = [name: string, value: string]

/** The terminal and the browser write a time in different forms. */
export type FormatTime = (time: number) => string

export const joined = (...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join(' · ')

/** Chinese puts no space between sentences. */
export const sentences = (t: T, ...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join(t('space'))

type Countable<Key = CommonKey> = Key extends `count.${infer Noun}` ? Noun : never

export function counted(t: T, noun: Countable, count: number): string {
  const n = String(count).replace(/\B(?=(\d{3})+$)/g, ',')
  return t(`count.${noun}`, { n }).replace(/(\w+)\|(\w+)$/, count === 1 ? '$1' : '$2')
}

/** Of a folder or a file. The browser has no `basename`. */
export const lastName = (path: string): string => path.split(/[/\\]/).at(-1) || path
