import { DAY_MS } from '../base/calendar.ts'
import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { passGate } from '../model/call.ts'
import { readFact, writeFact } from '../records/facts.ts'
import { lastTurnAt } from '../records/journal/turns.ts'
import { recordScanned, scannedLogs } from '../records/scanned-logs.ts'
import { isExcluded, settingsOf } from '../records/settings/settings.ts'
import { NO_TEXT } from '../timeline/digest.ts'
import type { LogFile, LogResult } from '../timeline/port.ts'
import { recordTurns } from '../usage/record-turns.ts'

export interface ScannedLogs {
  found: number
  /** The others had not changed since the last scan. */
  read: number
  skipped: { path: string; reason: 'unknown-format' | 'unreadable' }[]
}

/** Logs are entered in batches of about this many turns, which bounds both memory and the time under the lock. */
const BATCH_TURNS = 1000

/** Reads the harness's logs into the journal, with no model call. Only logs that changed are read again. */
export async function scan(tacit: Tacit, changedSince = -Infinity): Promise<ScannedLogs> {
  const { store } = tacit
  const requireWatching = (): void => passGate(tacit, { sources: [], automatic: true })
  requireWatching()
  const logs = (await tacit.conversations.list()).filter(({ changedAt }) => changedAt >= changedSince)
  const known = scannedLogs(tacit)
  // A log that was passed over as excluded is due again when the exclusions change.
  const exclusionsNow = (): string => `excluded:${JSON.stringify(settingsOf(tacit).excludedWorkspaces)}`
  const exclusions = exclusionsNow()
  const stampOf = ({ size, changedAt }: LogFile): string => `${size}:${changedAt}`
  const due = logs.filter((log) => {
    const row = known.get(log.folder)
    return row?.stamp !== stampOf(log) || (row.outcome !== 'read' && row.outcome !== exclusions)
  })
  const result: ScannedLogs = { found: logs.length, read: 0, skipped: [] }
  if (due.length === 0) return result

  let batch: [LogFile, Extract<LogResult, { outcome: 'read' }>][] = []
  let size = 0
  for (const [index, log] of due.entries()) {
    if (tacit.signal.aborted) throw new Failure('timeout', 'The scan was stopped.')
    const read = await tacit.conversations.readListed(log, NO_TEXT)
    if (read.outcome === 'read') {
      batch.push([log, read])
      size += 1 + read.timeline.turns.length
    } else result.skipped.push({ path: log.path, reason: read.outcome })
    if (batch.length === 0 || (size < BATCH_TURNS && index < due.length - 1)) continue
    await store.write((tx) => {
      requireWatching()
      for (const [each, { timeline }] of batch) {
        const excluded = isExcluded(settingsOf(tacit), timeline.conversation.cwd)
        if (!excluded) recordTurns(tacit, tx, timeline.conversation, timeline.turns)
        recordScanned(tx, {
          folder: each.folder,
          stamp: stampOf(each),
          outcome: excluded ? exclusionsNow() : 'read',
        })
      }
    })
    result.read += batch.length
    tacit.onProgress({ done: index + 1, total: due.length })
    batch = []
    size = 0
  }
  return result
}

/** A day more than the two weeks that a review compares. */
const RECENT_MS = 15 * DAY_MS

/**
 * Makes the journal whole for the recent weeks, if it may have only a part of them, as after an install or a bootstrap.
 * A review still shows what there is while Tacit is paused or cannot write.
 */
export async function fillRecentWeeks(tacit: Tacit): Promise<void> {
  if (readFact(tacit.store, 'recentLogsRead') || lastTurnAt(tacit) === 0) return
  try {
    await scan({ ...tacit, onProgress: () => {} }, tacit.now() - RECENT_MS)
    await tacit.store.write((tx) => writeFact(tx, 'recentLogsRead', 'yes'))
  } catch (error) {
    if (!(error instanceof Failure)) throw error
  }
}
