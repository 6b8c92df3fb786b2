const counters = { directive: 0, rewrite: 0, run: 0 }

const base36 = (value: number): string => value.toString(36)

/** Two processes can generate the same id in one millisecond, so the caller says which ids are already in use. */
export function directiveId(now: number, isTaken: (id: string) => boolean): string {
  const id = `d${base36(now)}-${base36(++counters.directive)}`
  return isTaken(id) ? directiveId(now, isTaken) : id
}

export function rewriteId(now: number): string {
  return `rw${base36(now)}-${base36(++counters.rewrite)}`
}

export function runId(now: number): string {
  const salt = base36(Math.floor(Math.random() * 36 ** 2)).padStart(2, '0')
  return `u${base36(now)}${salt}-${base36(counters.run++)}`
}

const UUID = /^(?:session-)?([\da-f]{8}-[\da-f-]{27})$/

/** The first eight digits of a conversation's UUID. Any other id has no short form. */
export const shortSessionId = (id: string): string => UUID.exec(id)?.[1]?.slice(0, 8) ?? id

/** Needs at least four digits, so that a typo does not select a conversation. */
export function abbreviates(given: string, id: string): boolean {
  const digits = given.replace(/^session-/, '')
  return digits.length >= 4 && (UUID.exec(id)?.[1]?.startsWith(digits) ?? false)
}
