import type { ReactNode } from 'react'
import { formatPrice } from '../../core/base/i18n/format.ts'
import type { Rates } from '../../core/base/settings.ts'
import { listedPrices } from '../../core/operations/views/pricing.ts'
import { useAction } from '../api/use-action.ts'
import { POLL_MS, useQuery } from '../api/use-query.ts'
import { Badge } from '../ui/badge.tsx'
import { Button } from '../ui/button.tsx'
import { Facts } from '../ui/facts.tsx'
import { Group } from '../ui/group.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { Failed, Notice } from '../ui/notice.tsx'
import { Table } from '../ui/table.tsx'
import { counted, joined } from '../words/phrases.ts'
import { useT } from '../words/use-t.ts'
import { OwnPrices } from './pricing/own-prices.tsx'

const cellsOf = ({ cacheHit, cacheMiss, output }: Rates): string[] =>
  [cacheHit, cacheMiss, output].map(formatPrice)

export function Pricing(): ReactNode {
  const t = useT()
  const read = useQuery('pricing', {}, POLL_MS)
  const refresh = useAction('pricing-refresh')
  const head = [t('by.model'), t('pricing.cached'), t('column.input'), t('column.output')]
  return (
    <Loaded read={read}>
      {({ pricing }) => {
        const { source, asOf, ageDays, tierNow, fallback, own } = pricing
        const listed = listedPrices(pricing).map((row) => [
          <>
            {row.model} <Badge tone={row.applies ? 'info' : 'plain'}>{t(`tier.${row.tier}`)}</Badge>
          </>,
          ...cellsOf(row),
        ])
        const age = ageDays ? t('pricing.age', { count: counted(t, 'day', ageDays) }) : ''
        return (
          <>
            <div className="tc-stack tc-tight">
              <div className="tc-row tc-top">
                <div className="tc-grow">
                  <Facts
                    facts={[
                      [t('column.source'), t(`priceSource.${source}`)],
                      [t('pricing.asOf'), joined(asOf.slice(0, 10), age)],
                      [t('pricing.tier'), t(`tier.${tierNow}`)],
                    ]}
                  />
                </div>
                <Button busy={refresh.pending} onClick={() => refresh.run({})}>
                  {t('pricing.refresh')}
                </Button>
              </div>
              <Failed failure={refresh.failure} />
              {(fallback || refresh.result) && (
                <Notice tone={fallback && fallback !== 'absent' ? 'warn' : 'plain'}>
                  {refresh.result && t('pricing.refreshed') + t('space')}
                  {fallback && t(`fallback.${fallback}`)}
                </Notice>
              )}
            </div>
            <Group title={t('pricing.rates')}>
              <Table label={t('pricing.rates')} head={head} rows={listed} />
            </Group>
            <OwnPrices own={own} />
          </>
        )
      }}
    </Loaded>
  )
}
