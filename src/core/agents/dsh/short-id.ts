const UUID = /^(?:session-)?([\da-f]{8}-[\da-f-]{27})$/

/** The first eight digits of an id that the harness made. Any other id has no short form. */
export const shortSessionId = (id: string): string => UUID.exec(id)?.[1]?.slice(0, 8) ?? id

/** Four digits at least, so that a slip does not pick a conversation. */
export function abbreviates(given: string, id: string): boolean {
  const digits = given.replace(/^session-/, '')
  return digits.length >= 4 && (UUID.exec(id)?.[1]?.startsWith(digits) ?? false)
}
