import { isSettingKey } from '../../core/base/settings.ts'
import type { SettingKey } from '../../core/base/settings.ts'
import type { T } from '../i18n/words.ts'
import { misuse } from '../refusal.ts'

export const showValue = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value)

export function requireKey(t: T, key: string): SettingKey {
  if (!isSettingKey(key)) throw misuse(t('config.unknown', { key }), key)
  return key
}
