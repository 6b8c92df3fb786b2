const UUID = /^(?:session-)?([\da-f]{8}-[\da-f-]{27})$/

/** The first eight digits of an id that the harness made. Any other id has no short form. */
export const shortSessionId = (id: string): string => UUID.exec(id)?.[1]?.slice(0, 8) ?? id

/** Needs at least four digits, so that a typo does not select a conversation. */
export function abbreviates(given: string, id: string): boolean {
  const digits = given.replace(/^session-/, '')
  return digits.length >= 4 && (UUID.exec(id)?.[1]?.startsWith(digits) ?? false)
}
