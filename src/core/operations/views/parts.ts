// A view model is what a screen says, before a front end lays it out. The files of this folder are pure
// functions of an operation's result, so the browser imports them too. This file has the parts they share.

import type { CommonKey, Worded } from '../../base/i18n/common.ts'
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

type Part = string | false | null | undefined

/** The parts that say something. */
export const present = (...parts: Part[]): string[] => parts.flatMap((part) => part || [])

export const joined = (...parts: Part[]): string => present(...parts).join(' · ')

/** Chinese puts no space between sentences. */
export const sentences = (t: T, ...parts: Part[]): string => present(...parts).join(t('space'))

export function counted(t: T, noun: Worded<'count.'>, count: number): string {
  const n = String(count).replace(/\B(?=(\d{3})+$)/g, ',')
  return t(`count.${noun}`, { n }).replace(/(\w+)\|(\w+)$/, count === 1 ? '$1' : '$2')
}

/** Of a folder or a file. The browser has no `basename`. */
export const lastName = (path: string): string => path.split(/[/\\]/).at(-1) || path
