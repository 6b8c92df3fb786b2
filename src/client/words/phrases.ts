import { formatCount, formatSpend } from '../../core/base/i18n/format.ts'
import { isSettingKey } from '../../core/base/settings.ts'
import { inputTokensOf } from '../../core/base/totals.ts'
import type { Tokens, Totals } from '../../core/base/totals.ts'
import { explainFailure } from '../../core/operations/views/sentences.ts'
import type { Explained } from '../../core/operations/views/sentences.ts'
import { withLabels } from './setting-labels.ts'
import type { T } from './words.ts'

let translate: T = (key) => key

/** In the page's language. When that changes, the harness renders each slot again, so do not memoize its result. */
export const t: T = (key, values) => translate(key, values)

export function setTranslator(next: T): void {
  translate = next
}

export { counted, joined, sentences } from '../../core/operations/views/parts.ts'

export function explain(failure: Explained): string {
  const { code, detail, expected } = failure
  if (code === 'unreachable') return t('error.unreachable')
  // The terminal takes this list as JSON. The page's field takes one path.
  if (expected && detail === 'excludedWorkspaces') return t('excluded.notPath')
  const named = expected && isSettingKey(detail) ? t('quoted', { text: t(`setting.${detail}`) }) : detail
  return withLabels(t, explainFailure(t, { ...failure, detail: named }))
}

export const tokenSplit = (tokens: Tokens): string =>
  t('tokenSplit', { input: formatCount(inputTokensOf(tokens)), output: formatCount(tokens.outputTokens) })

/** What one run cost; empty if it made no call. */
export function costOfRun(run: Totals | null | undefined): string {
  if (!run?.attempts) return ''
  const usd = formatSpend(run)
  return usd === '?' ? t('bulk.unknownCost') : t('bulk.cost', { usd })
}

export const formatTime = (time: number, timeZone?: string): string =>
  new Date(time).toLocaleString(t('locale'), {
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
    timeZone,
  })

/** A time, or a calendar day of the harness's zone, which must not shift in the browser's. */
export const formatDay = (when: number | string, zone?: string): string =>
  new Date(when).toLocaleDateString(t('locale'), {
    month: 'short',
    day: 'numeric',
    timeZone: typeof when === 'string' ? 'UTC' : zone,
  })
