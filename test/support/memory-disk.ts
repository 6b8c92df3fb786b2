import { readFileSync, statfsSync } from 'node:fs'

const MEMORY = '/dev/shm'

/**
 * The environment that puts temporary folders in memory, where core's sync of every file costs nothing. Empty if
 * there is no such disk: in a container it is often too small, or may not hold the programs that tests write.
 */
export function memoryDisk(): { TMPDIR?: string } {
  if (process.platform !== 'linux') return {}
  const mount = readFileSync('/proc/mounts', 'utf8')
    .split('\n')
    .findLast((line) => line.includes(` ${MEMORY} tmpfs rw`))
  if (!mount || mount.includes('noexec')) return {}
  const { bavail, bsize } = statfsSync(MEMORY)
  return bavail * bsize > 2 ** 30 ? { TMPDIR: MEMORY } : {}
}
