import { dayOf } from '../../core/base/calendar.ts'
import type { T } from '../i18n/words.ts'

/** Local time, to the minute. */
export const formatTime = (time: number): string =>
  time > 0 ? `${dayOf(time)} ${new Date(time).toTimeString().slice(0, 5)}` : '–'

export const isoTime = (time: number): string => (time > 0 ? (new Date(time).toJSON() ?? '') : '')

export function formatAge(t: T, time: number, now: number): string {
  const minutes = Math.floor((now - time) / 60_000)
  if (minutes < 1) return t('age.now')
  if (minutes < 60) return t('age.minutes', { count: minutes })
  return minutes < 48 * 60
    ? t('age.hours', { count: Math.floor(minutes / 60) })
    : t('age.days', { count: Math.floor(minutes / 1440) })
}
