/** The zone that `/etc/localtime` links to, on a system that keeps it so. */
export function systemZone(): string | undefined {
  try {
    return /\/zoneinfo\/(?:Etc\/(?=UTC$))?(.+)$/.exec(
      process.getBuiltinModule('node:fs').readlinkSync('/etc/localtime'),
    )?.[1]
  } catch {
    return undefined
  }
}
