// Runs before each unit test file. Core syncs every file that it writes, which in memory costs nothing.
// The store's own tests stay on the real disk, as all of test/e2e does.
import { readFileSync, statfsSync } from 'node:fs'
import { beforeAll, expect } from 'vitest'

const MEMORY = '/dev/shm'

/** In a container it is often too small, or may not hold the programs that tests write. */
function isUsable() {
  if (process.platform !== 'linux') return false
  const mount = readFileSync('/proc/mounts', 'utf8')
    .split('\n')
    .findLast((line) => line.includes(` ${MEMORY} tmpfs rw`))
  if (!mount || mount.includes('noexec')) return false
  const { bavail, bsize } = statfsSync(MEMORY)
  return bavail * bsize > 2 ** 30
}

beforeAll(() => {
  if (expect.getState().testPath.includes('/test/core/store/') || !isUsable()) return undefined
  const { TMPDIR } = process.env
  process.env.TMPDIR = MEMORY
  return () => {
    if (TMPDIR) process.env.TMPDIR = TMPDIR
    else delete process.env.TMPDIR
  }
})
