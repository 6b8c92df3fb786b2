import { formatCount, formatSpend, formatUsd } from '../core/base/i18n/format.ts'
import { tokenCount } from '../core/base/totals.ts'
import type { Totals } from '../core/base/totals.ts'
import type { Answer, Input, Name, Success } from '../core/operations/table.ts'
import { bulkCounts } from '../core/operations/views/bulk.ts'
import type { BulkRun } from '../core/records/bulk-runs.ts'
import type { Estimate } from '../core/usage/estimate.ts'
import type { Cli } from './cli.ts'
import { startRunner } from './harness.ts'
import type { T } from './i18n/words.ts'
import { note } from './output.ts'
import { progressBar } from './progress.ts'
import { EXIT, Refusal, refusalOf } from './refusal.ts'

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
const ECHO_MS = 500

export const describeEstimate = (t: T, { usd, basis, samples }: Estimate): string =>
  t(`estimate.${basis}`, { usd: formatUsd(usd), samples })

/** A failure carries its run too: a call that failed may still have been billed. */
function noteCost(t: T, { run, totals }: { run?: Totals | null; totals?: Totals }): void {
  const spent = run ?? totals
  if (!spent || spent.attempts === 0) return
  note(
    t('spend.cost', {
      usd: formatSpend(spent),
      calls: spent.attempts,
      tokens: formatCount(tokenCount(spent.tokens)),
    }),
  )
}

/** How far a bootstrap or a batch got, if it stopped before its end. */
function noteShortfall(t: T, { bulk }: { bulk?: BulkRun }): void {
  if (bulk?.cause && bulk.done < bulk.total) note(t('bulk.stopped', { progress: bulkCounts(t, bulk) }))
}

/** Runs an operation that calls the model, with a progress bar, the cost at the end, and a clean stop. */
export async function spend<N extends Name>(cli: Cli, name: N, input: Input<N>): Promise<Success<N>> {
  const { t } = cli
  await cli.ask('ready-to-send', {})
  const { harness } = await cli.ask('harness', {})
  const bar = progressBar(t('spend.starting'))
  const runner = startRunner(cli.home, harness, { name, input, row: cli.row.config }, (progress) =>
    bar.show(t('spend.working'), progress),
  )
  let stoppedAt: number | undefined
  const stop = (): void => {
    // A wrapper such as npm passes on the signal that the terminal has sent already.
    if (stoppedAt !== undefined && performance.now() - stoppedAt < ECHO_MS) return
    stoppedAt = performance.now()
    bar.show(t('spend.stopping'))
    runner.stop()
  }
  for (const signal of SIGNALS) process.on(signal, stop)
  const ending = await runner.ended
  for (const signal of SIGNALS) process.off(signal, stop)
  bar.end()

  const answer = 'answer' in ending ? (ending.answer as Answer<N>) : undefined
  if (answer) {
    noteShortfall(t, answer as object)
    noteCost(t, answer as object)
  }
  if (stoppedAt !== undefined)
    throw new Refusal(
      { ...answer, ok: false, code: 'interrupted', detail: '' },
      t('spend.stopped'),
      EXIT.interrupted,
    )
  if ('fault' in ending)
    throw new Refusal(
      { ok: false, code: ending.fault, detail: ending.detail },
      t(`spend.${ending.fault}`, { detail: ending.detail }),
    )
  const answered = ending.answer as Answer<N>
  if (!answered.ok) throw refusalOf(t, answered)
  return answered
}
