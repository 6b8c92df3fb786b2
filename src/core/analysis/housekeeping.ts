import { setImmediate as nextTick } from 'node:timers/promises'
import { DAY_MS, dayOf } from '../calendar.ts'
import type { Tacit } from '../context.ts'
import { currentSettings } from '../settings/settings.ts'
import { claimsUnder, deleteClaim } from '../store/claims.ts'
import { TEMPORARY } from '../store/files.ts'
import { readMark, writeMark } from '../store/marks.ts'
import { RUN_CLAIM, closeAbandonedRuns } from '../usage/books.ts'
import { dayDigests, listDays } from '../usage/day-index.ts'
import { expireUsage } from '../usage/retention.ts'
import { refreshIndex } from './report-index.ts'

/** Clears up after processes that died and, once a day, expires old usage. It never creates the store. */
export async function keepHouse(tacit: Tacit): Promise<void> {
  const { store } = tacit
  const today = dayOf(tacit.now())
  // With the settings unreadable, the default could expire days that the user chose to keep.
  const daily =
    store.stamp('') !== '' && readMark(store, 'tidiedOn') !== today && !currentSettings(tacit).unreadable
  const dead = (): string[] => claimsUnder(tacit, '').flatMap(({ key, live }) => (live ? [] : [key]))
  if (!daily && dead().length === 0) return

  // The indexes are built in pieces first, so that the lock is held briefly.
  for (const day of daily ? listDays(store) : []) {
    await nextTick()
    if (!tacit.signal.aborted) dayDigests(store, [day])
  }
  if (daily) await refreshIndex(store, tacit.signal)
  if (tacit.signal.aborted) return
  await store.write((tx) => {
    if (daily) expireUsage(tacit, tx)
    else if (dead().some((key) => key.startsWith(RUN_CLAIM))) closeAbandonedRuns(tacit, tx)
    for (const key of dead()) deleteClaim(tx, key)
    if (!daily) return
    const leftovers = ['', 'usage/']
      .flatMap((folder) => store.list(folder).map((name) => folder + name))
      .filter((name) => TEMPORARY.test(name))
    for (const name of leftovers) if (Number(name.split('-').at(-1)) < Date.now() - DAY_MS) tx.remove(name)
    writeMark(tx, 'tidiedOn', today)
  })
}
