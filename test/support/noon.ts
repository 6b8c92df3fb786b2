/** A `TZ` in which it is now about noon, for a process on the real clock whose day must not end during a test. */
export function zoneAtNoon(): string {
  const behind = new Date().getUTCHours() - 12
  return `Etc/GMT${behind < 0 ? '' : '+'}${behind}`
}
