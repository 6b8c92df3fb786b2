import type { ReactNode } from 'react'
import { formatCount, formatUsd } from '../../../core/base/i18n/format.ts'
import { nameOf } from '../../../core/operations/views/sentences.ts'
import type { Attempt } from '../../../core/records/usage/files.ts'
import { POLL_MS, useQuery } from '../../api/use-query.ts'
import { Facts } from '../../ui/facts.tsx'
import type { Fact } from '../../ui/facts.tsx'
import { Group } from '../../ui/group.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { joined } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'
import type { T } from '../../words/words.ts'

function factsOf(t: T, { op, status, code, durationMs, model, provider, usage, priced }: Attempt): Fact[] {
  const base = op.replace(/-repair$/, '')
  const tokens =
    usage &&
    t('attempt.tokenSplit', {
      input: formatCount(usage.inputTokens),
      cached: formatCount(usage.cacheReadTokens + usage.cacheWriteTokens),
      output: formatCount(usage.outputTokens),
      reasoning: formatCount(usage.reasoningTokens),
    })
  const cost = priced
    ? joined(formatUsd(priced.usd), nameOf(t, 'priceSource', priced.source), nameOf(t, 'tier', priced.tier))
    : t(usage ? 'usage.unpriced' : 'usage.unmetered')
  return [
    [
      t('type'),
      joined(
        nameOf(t, 'run', base === 'enrichment' ? 'prompt-enrichment' : base),
        base !== op && t('attempt.repair'),
      ),
    ],
    [
      t('status'),
      joined(t(`runStatus.${status}`), code, t('seconds', { n: (durationMs / 1000).toFixed(1) })),
    ],
    [t('model'), joined(model, provider)],
    [t('attempt.tokens'), tokens ?? ''],
    [t('usage.cost'), cost],
  ]
}

export function Attempts({ runId, running }: { runId: string; running: boolean }): ReactNode {
  const t = useT()
  const read = useQuery('usage-run', { runId }, POLL_MS)
  return (
    <div className="tc-stack tc-inset">
      <Loaded read={read}>
        {({ run: { attempts } }) => (
          <>
            {attempts.map((attempt, index) => (
              <Group key={index} title={t('attempt', { n: index + 1 })}>
                <Facts facts={factsOf(t, attempt)} />
              </Group>
            ))}
            {attempts.length === 0 && (
              <p className="tc-hint">{t(running ? 'attempt.notYet' : 'attempt.none')}</p>
            )}
          </>
        )}
      </Loaded>
    </div>
  )
}
