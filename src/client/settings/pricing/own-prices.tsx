import { useState } from 'react'
import type { ReactNode } from 'react'
import { formatPrice } from '../../../core/base/i18n/format.ts'
import { OFFICIAL_PROVIDER } from '../../../core/base/route.ts'
import type { OwnPrices as Prices } from '../../../core/base/settings.ts'
import { ownPrices } from '../../../core/operations/views/pricing.ts'
import { useAction } from '../../api/use-action.ts'
import { Button } from '../../ui/button.tsx'
import { Group } from '../../ui/group.tsx'
import { Failed } from '../../ui/notice.tsx'
import { joined } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'
import { PriceForm } from './price-form.tsx'
import type { Price } from './price-form.tsx'

export function OwnPrices({ own }: { own: Prices }): ReactNode {
  const t = useT()
  const [open, setOpen] = useState<Price>()
  const remove = useAction('own-price')
  const prices = ownPrices(own)
  const add = (
    <Button aria-haspopup="dialog" onClick={() => setOpen({ provider: OFFICIAL_PROVIDER, model: '' })}>
      {t('pricing.add')}
    </Button>
  )
  return (
    <Group title={t('setting.prices')} aside={add}>
      <p className="tc-hint">{t('pricing.own')}</p>
      {prices.length > 0 && (
        <ul className="tc-list">
          {prices.map((price) => {
            const { provider, model } = price
            return (
              <li key={`${provider}\n${model}`} className="tc-row">
                <div className="tc-grow">
                  <p>{joined(provider, model)}</p>
                  <p className="tc-hint">
                    {joined(
                      `${t('pricing.cached')} ${formatPrice(price.cacheHit)}`,
                      `${t('column.input')} ${formatPrice(price.cacheMiss)}`,
                      `${t('column.output')} ${formatPrice(price.output)}`,
                    )}
                  </p>
                </div>
                <Button kind="quiet" label={t('pricing.edit', { model })} onClick={() => setOpen(price)}>
                  {t('edit')}
                </Button>
                <Button
                  kind="quiet"
                  icon="close"
                  label={t('pricing.remove', { model })}
                  onClick={() => remove.run({ provider, model, rates: null })}
                />
              </li>
            )
          })}
        </ul>
      )}
      <Failed failure={remove.failure} />
      {open && <PriceForm price={open} onClose={() => setOpen(undefined)} />}
    </Group>
  )
}
