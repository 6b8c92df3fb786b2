import { accessSync, constants, existsSync, rmSync, statSync, statfsSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { Failure, asFailure } from '../base/failure.ts'
import { Database, storeFailure } from './database.ts'
import { FILE_MODE } from './files.ts'
import { DATABASE } from './store.ts'
import type { Store } from './store.ts'

/** About what one write of the profile and a day file takes. */
const PROBE_BYTES = 256 * 1024

function causeOf(store: Store, attempt: () => void): Failure | undefined {
  try {
    attempt()
    return undefined
  } catch (error) {
    return asFailure(storeFailure(error, store.root))
  }
}

const nearest = (path: string): string =>
  existsSync(path) || path === dirname(path) ? path : nearest(dirname(path))

/** Why a write would fail now, as far as permissions and free space show. It writes nothing. */
export function probeAccess(store: Store): Failure | undefined {
  return causeOf(store, () => {
    const folder = nearest(store.root)
    if (!statSync(folder).isDirectory()) throw new Failure('store-read-only', store.root)
    const inside = [DATABASE, 'usage', 'reports'].map((name) => store.path(name)).filter(existsSync)
    for (const path of [folder, ...inside]) accessSync(path, constants.W_OK)
    const { bavail, bsize, blocks } = statfsSync(folder)
    // Some network file systems report no size at all.
    if (blocks > 0 && bavail * bsize < PROBE_BYTES) throw new Failure('disk-full', store.root)
  })
}

/** Why a write would fail now, found by trying one. It leaves nothing behind, and does not create the store. */
export function probeFolder(store: Store): Failure | undefined {
  const denied = probeAccess(store)
  if (denied || !existsSync(store.root)) return denied
  return causeOf(store, () => {
    const probe = store.path(`probe.tmp-${process.pid}-${Date.now()}`)
    try {
      writeFileSync(probe, Buffer.alloc(PROBE_BYTES), { mode: FILE_MODE, flush: true })
    } finally {
      rmSync(probe, { force: true })
    }
  })
}

/** Reads every page, since damage in one table shows nowhere else until that table is used. */
export function probeDatabase(store: Store): Failure | undefined {
  const database = new Database(store.path(DATABASE))
  const cause = causeOf(store, () => {
    const [row] = database.all<{ quick_check: string }>('PRAGMA quick_check(1)', [])
    if (row && row.quick_check !== 'ok') throw new Failure('damaged-database', store.root)
  })
  database.close()
  return cause
}
