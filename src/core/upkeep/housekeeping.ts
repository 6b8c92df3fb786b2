import { setImmediate as nextTick } from 'node:timers/promises'
import { DAY_MS, dayOf, startOfDay } from '../base/calendar.ts'
import type { Tacit } from '../context/tacit.ts'
import { claimsUnder, deleteClaim } from '../records/claims.ts'
import { readFact, writeFact } from '../records/facts.ts'
import { deleteLapsedItems } from '../records/inbox.ts'
import { expireJudgedText } from '../records/judgements.ts'
import { expireScriptCopies } from '../records/messages.ts'
import { refreshIndex } from '../records/reports/index.ts'
import { currentSettings } from '../records/settings/settings.ts'
import { dayDigests, listDays } from '../records/usage/day-index.ts'
import { TEMPORARY } from '../store/files.ts'
import { RUN_CLAIM, closeAbandonedRuns, expireUsage, trustedDay } from '../usage/books.ts'
import { sweepScratch } from './backup.ts'
import { catchUpOnForgetting } from './purge.ts'

/** Clears up after processes that died and, once a day, expires old usage. It never creates the store. */
export async function keepHouse(tacit: Tacit): Promise<void> {
  const { store } = tacit
  sweepScratch(store)
  await catchUpOnForgetting(tacit)
  const today = dayOf(tacit.now())
  // With the settings unreadable, the default could expire days that the user chose to keep.
  const daily =
    store.stamp('') !== '' && readFact(store, 'tidiedOn') !== today && !currentSettings(tacit).unreadable
  const dead = (): string[] => claimsUnder(tacit, '').flatMap(({ key, live }) => (live ? [] : [key]))
  if (!daily && dead().length === 0) return

  // The indexes are built in pieces first, so that the write under the lock is short.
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
    const trusted = startOfDay(trustedDay(tacit))
    deleteLapsedItems(tacit, tx, trusted)
    expireJudgedText(tx, trusted)
    expireScriptCopies(tx, trusted - 7 * DAY_MS)
    writeFact(tx, 'tidiedOn', today)
  })
}
