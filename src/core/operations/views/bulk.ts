import { formatSpend } from '../../base/i18n/format.ts'
import type { BulkRun } from '../../records/bulk-runs.ts'
import { joined, sentences } from './parts.ts'
import type { T, Toned } from './parts.ts'
import { explainFailure } from './sentences.ts'

/** What a bootstrap or a batch has done so far. */
export function bulkCounts(t: T, { type, analyzed, failed, done, total }: BulkRun): string {
  const skipped = done - analyzed - failed
  return joined(
    t(type === 'listening' ? 'bulk.heard' : 'bulk.analyzed', { analyzed, total }),
    skipped > 0 && t('bulk.skipped', { n: skipped }),
    failed > 0 && t('bulk.failed', { n: failed }),
  )
}

/** The progress, the cost and, once the run is over, why it fell short, if it did. */
export function describeBulk(t: T, run: BulkRun): Toned {
  const { running, cancelRequested, cause, done, total } = run
  const usd = formatSpend(run.totals)
  const progress = joined(bulkCounts(t, run), usd === '?' ? t('bulk.unknownCost') : t('bulk.cost', { usd }))
  if (running) {
    const distils = done >= total && run.type === 'bootstrap'
    const stage = cancelRequested ? t('bulk.cancelling') : distils && t('bulk.distilling')
    return { tone: 'info', text: joined(progress, stage) }
  }
  if (!cause) return { tone: 'good', text: progress }
  return {
    tone: run.analyzed > 0 || cause.reason === 'cancelled' ? 'warn' : 'bad',
    text: sentences(
      t,
      t(done < total ? 'bulk.stopped' : 'bulk.ended', { progress }),
      explainFailure(t, cause),
    ),
  }
}
