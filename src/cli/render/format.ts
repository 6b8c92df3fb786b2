import { dayOf } from '../../core/base/calendar.ts'
import type { T } from '../i18n/words.ts'

/** Local time, to the minute. */
export const formatTime = (time: number): string =>
  time > 0 ? `${dayOf(time)} ${new Date(time).toTimeString().slice(0, 5)}` : '–'

export function formatAge(t: T, time: number, now: number): string {
  const minutes = Math.floor((now - time) / 60_000)
  if (minutes < 1) return t('age.now')
  if (minutes < 60) return t('age.minutes', { count: minutes })
  return minutes < 48 * 60
    ? t('age.hours', { count: Math.floor(minutes / 60) })
    : t('age.days', { count: Math.floor(minutes / 1440) })
}

const LEVELS = '▁▂▃▄▅▆▇█'
const EIGHTHS = ' ▏▎▍▌▋▊▉'

/** Only zero gets the lowest bar, so a small value never looks like none. */
export function sparkline(values: readonly number[]): string {
  const top = Math.max(...values, 0)
  return values.map((value) => LEVELS[value > 0 ? Math.max(1, Math.round((value / top) * 7)) : 0]).join('')
}

/** A share above zero always draws at least an eighth of a column. */
export function bar(share: number, width: number): string {
  const eighths = share > 0 ? Math.max(1, Math.round(Math.min(1, share) * width * 8)) : 0
  return ('█'.repeat(Math.floor(eighths / 8)) + EIGHTHS[eighths % 8]).trimEnd()
}

export function meter(share: number, width: number): string {
  const filled = share > 0 ? Math.max(1, Math.floor(Math.min(1, share) * width)) : 0
  return '█'.repeat(filled) + '░'.repeat(width - filled)
}
