import { SETTINGS, parseNumber } from '../../base/settings.ts'
import type { SettingKey } from '../../base/settings.ts'

/** The number of days, if the change lowers `costHistoryDays`. That deletes runs, so the user is asked first. */
export function fewerDaysKept(key: SettingKey, current: unknown, typed: string | number): number | undefined {
  const days = parseNumber(String(typed)) ?? NaN
  return key === 'costHistoryDays' && SETTINGS[key].min <= days && days < Number(current) ? days : undefined
}
