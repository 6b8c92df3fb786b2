import type { Tacit } from '../context.ts'
import { reviewDirectives } from '../directives/settle.ts'
import { Failure } from '../failure.ts'
import { isExcluded, requireReadableSettings, settingsOf } from '../settings/settings.ts'
import { listLogs } from '../store/logs.ts'
import type { LogFile } from '../store/logs.ts'
import { excerptLimits } from '../timeline/digest.ts'
import type { LogResult } from '../timeline/read-log.ts'
import { recordTurns } from './journal.ts'

export interface ScannedLogs {
  found: number
  /** The others had not changed since the last scan. */
  read: number
  skipped: { path: string; reason: 'unknown-format' | 'unreadable' }[]
}

/** Logs are entered in batches of about this many turns, which bounds both memory and the time under the lock. */
const BATCH_TURNS = 1000

/** The journal holds no text, so none is kept. */
const LIMITS = { ...excerptLimits(1), maxPromptChars: 0 }

/** Reads the harness's logs into the journal, with no model call. Only logs that changed are read again. */
export async function scan(tacit: Tacit): Promise<ScannedLogs> {
  const { store } = tacit
  requireReadableSettings(tacit)
  const settings = settingsOf(tacit)
  if (settings.paused) throw new Failure('paused')
  const logs = await listLogs(store.home)
  const known = new Map(
    store
      .all<{ folder: string; stamp: string; outcome: string }>('SELECT * FROM scannedLogs')
      .map((row) => [row.folder, row]),
  )
  // A log that was passed over as excluded is due again when the exclusions change.
  const exclusions = `excluded:${JSON.stringify(settings.excludedWorkspaces)}`
  const stampOf = ({ size, changedAt }: LogFile): string => `${size}:${changedAt}`
  const due = logs.filter((log) => {
    const row = known.get(log.folder)
    return row?.stamp !== stampOf(log) || (row.outcome !== 'read' && row.outcome !== exclusions)
  })
  const result: ScannedLogs = { found: logs.length, read: 0, skipped: [] }
  if (due.length === 0) return result

  const { readLog } = await import('../timeline/read-log.ts')
  let batch: [LogFile, Extract<LogResult, { outcome: 'read' }>][] = []
  let size = 0
  for (const [index, log] of due.entries()) {
    if (tacit.signal.aborted) throw new Failure('timeout', 'The scan was stopped.')
    const read = await readLog(log.path, LIMITS)
    if (read.outcome === 'read') {
      batch.push([log, read])
      size += 1 + read.timeline.turns.length
    } else result.skipped.push({ path: log.path, reason: read.outcome })
    if (batch.length === 0 || (size < BATCH_TURNS && index < due.length - 1)) continue
    await store.write((tx) => {
      for (const [each, { timeline }] of batch) {
        const excluded = isExcluded(settings, timeline.conversation.cwd)
        if (!excluded) recordTurns(tacit, tx, timeline.conversation, timeline.turns)
        tx.run(
          'INSERT OR REPLACE INTO scannedLogs VALUES (?, ?, ?)',
          each.folder,
          stampOf(each),
          excluded ? exclusions : 'read',
        )
      }
      reviewDirectives(tacit, tx)
    })
    result.read += batch.length
    tacit.onProgress({ done: index + 1, total: due.length })
    batch = []
    size = 0
  }
  return result
}
