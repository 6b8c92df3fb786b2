import { formatSpend, formatUsd } from '../../base/i18n/format.ts'
import type { PastPreview } from '../../learning/listening/listen-to-logs.ts'
import type { BulkRun } from '../../records/bulk-runs.ts'
import { counted, joined, present, sentences } from './parts.ts'
import type { FormatTime, T } from './parts.ts'

const NAMED_FILES = 10

/** What the user is told before anything is sent: how many messages, the cost, where they go, and what stays out. */
export function previewLines(t: T, preview: PastPreview, formatDay: FormatTime): string[] {
  const { messages, files, providers, leftOut, skippedRows, skippedFiles, shortfall } = preview
  const reasons = (['heard', 'copies', 'scripted', 'excluded', 'forgotten'] as const).map(
    (reason) => leftOut[reason] > 0 && t(`past.leftOut.${reason}`, { count: leftOut[reason] }),
  )
  const [what, unnamed] = [joined(...reasons), skippedFiles.length - NAMED_FILES]
  return present(
    messages === 0
      ? t('past.none', { files })
      : t('past.found', { messages, files, from: formatDay(preview.from), to: formatDay(preview.to) }),
    messages > 0 && t('past.cost', { usd: formatUsd(preview.estimateUsd), calls: preview.calls }),
    ...providers.map(({ provider, messages: count }) =>
      t('past.provider', { count, provider: provider || t('past.defaultProvider') }),
    ),
    shortfall && t('past.limit', { setting: shortfall.setting }),
    what && t('past.leftOut', { what }),
    skippedRows > 0 && t('past.rows', { count: skippedRows }),
    ...skippedFiles.slice(0, NAMED_FILES).map(({ path, reason }) => t(`past.file.${reason}`, { path })),
    unnamed > 0 && t('past.moreFiles', { count: unnamed }),
  )
}

/** `findings` are those that wait in the inbox, from this run and earlier ones. */
export function describeFindings(
  t: T,
  { analyzed, totals }: BulkRun,
  findings: readonly { tellings: readonly unknown[] }[],
): string {
  const found = findings.length
  return t(found === 0 ? 'past.doneNone' : 'past.done', {
    messages: analyzed,
    usd: formatSpend(totals),
    repeated: findings.filter(({ tellings }) => tellings.length > 1).length,
    found: counted(t, 'thing', found),
  })
}

/** `left` counts only findings, so 0 does not mean that the inbox is empty. */
export const describeKept = (t: T, { kept, left }: { kept: readonly unknown[]; left: number }): string =>
  sentences(t, t('past.kept', { count: kept.length }), left > 0 && t('past.notKept', { count: left }))
