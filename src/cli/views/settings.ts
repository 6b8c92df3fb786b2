import { SETTINGS, isSettingKey } from '../../core/base/settings.ts'
import type { SettingKey } from '../../core/base/settings.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import type { T } from '../i18n/words.ts'
import { misuse } from '../refusal.ts'

export const showValue = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value)

export function requireKey(t: T, key: string): SettingKey {
  if (!isSettingKey(key)) throw misuse(t('config.unknown', { key }), key)
  return key
}

/** What was typed, in the shape that the setting takes. Whether it is a good value is for core to say. */
export function typedValue(key: SettingKey, words: string[]): unknown {
  const { type } = SETTINGS[key]
  const text = words.join(' ').trim()
  if (type !== 'paths' && type !== 'prices') return text
  if (type === 'paths' && !/^[[{]/.test(text))
    return words.filter((word) => word.trim() !== '').map((word) => absolutePath(word.trim()))
  try {
    return JSON.parse(text) ?? text
  } catch {
    return text
  }
}
