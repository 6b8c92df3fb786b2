/** A local calendar day, `YYYY-MM-DD`. Days compare as strings. */
export type Day = string

export const DAY_MS = 86_400_000

const pad = (value: number): string => String(value).padStart(2, '0')

export function dayOf(time: number): Day {
  const date = new Date(time)
  return `${date.getFullYear()}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`
}

/** Counted in UTC, where no day has 23 hours. */
export function addDays(day: Day, count: number): Day {
  return new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10)
}

export function startOfDay(day: Day): number {
  return new Date(`${day}T00:00:00`).getTime()
}

export function firstOfMonth(day: Day): Day {
  return `${day.slice(0, 8)}01`
}

export function mondayOf(day: Day): Day {
  return addDays(day, -((new Date(day).getUTCDay() + 6) % 7))
}

/** Asks Intl last, because loading it adds a sixth to the time of `tacit usage`. */
export function zoneName(): string {
  return process.env['TZ'] || new Intl.DateTimeFormat().resolvedOptions().timeZone
}
