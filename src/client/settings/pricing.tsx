import { useId, useState } from 'react'
import type { ReactNode } from 'react'
import { formatPrice } from '../../core/base/i18n/format.ts'
import { OFFICIAL_PROVIDER } from '../../core/base/route.ts'
import type { Route } from '../../core/base/route.ts'
import { parseNumber } from '../../core/base/settings.ts'
import type { OwnPrices as Prices, Rates } from '../../core/base/settings.ts'
import { listedPrices, ownPrices } from '../../core/operations/views/pricing.ts'
import { POLL_MS, useAction, useQuery } from '../api.ts'
import { Button, Cross, Form, Input } from '../ui/controls.tsx'
import { Dialog } from '../ui/dialogs.tsx'
import { Badge, Facts, Group, Hint, List, Table } from '../ui/layout.tsx'
import { Failed, Loaded, Notice } from '../ui/notices.tsx'
import { counted, joined, t } from '../words/phrases.ts'

type Price = Route & Partial<Rates>

const NAMES = [
  ['provider', 'by.provider'],
  ['model', 'by.model'],
] as const
const RATES = [
  ['cacheHit', 'pricing.cached'],
  ['cacheMiss', 'column.input'],
  ['output', 'column.output'],
] as const

/** Adds one of the user's own prices or, if `price` has rates, edits them. */
function PriceForm({ price, onClose }: { price: Price; onClose: () => void }): ReactNode {
  const form = useId()
  const action = useAction('own-price')
  const editing = price.output !== undefined
  const [typed, setTyped] = useState({
    ...price,
    cacheHit: String(price.cacheHit ?? ''),
    cacheMiss: String(price.cacheMiss ?? ''),
    output: String(price.output ?? ''),
  })
  const [tried, setTried] = useState(false)
  const rateOf = (key: (typeof RATES)[number][0]): number => parseNumber(typed[key]) ?? -1
  const isBad = (key: (typeof NAMES | typeof RATES)[number][0]): boolean =>
    key === 'provider' || key === 'model' ? typed[key].trim() === '' : rateOf(key) < 0
  const fields = [...NAMES, ...RATES]
  const valid = !fields.some(([key]) => isBad(key))
  const save = async (): Promise<void> => {
    setTried(true)
    const rates = {
      cacheHit: rateOf('cacheHit'),
      cacheMiss: rateOf('cacheMiss'),
      cacheWrite: price.cacheWrite,
      output: rateOf('output'),
    }
    if (valid && (await action.run({ provider: typed.provider, model: typed.model, rates }))) onClose()
  }
  return (
    <Dialog
      title={t(editing ? 'pricing.edit' : 'pricing.add', { model: price.model })}
      onClose={onClose}
      failure={action.failure}
      action={{ text: t('save'), type: 'submit', form, busy: action.pending }}
    >
      <Form id={form} className="tc-stack tc-tight" onSubmit={save}>
        <Hint>{t('pricing.rates')}</Hint>
        {(editing ? RATES : fields).map(([key, label]) => (
          <label key={key} className="tc-row">
            <span className="tc-grow">{t(label)}</span>
            <Input
              inputMode={key === 'provider' || key === 'model' ? 'text' : 'decimal'}
              aria-invalid={tried && isBad(key)}
              value={typed[key]}
              onChange={(text) => setTyped({ ...typed, [key]: text })}
            />
          </label>
        ))}
        {tried && !valid && <Notice tone="bad">{t('pricing.invalid')}</Notice>}
      </Form>
    </Dialog>
  )
}

function OwnPrices({ own }: { own: Prices }): ReactNode {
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
      <Hint>{t('pricing.own')}</Hint>
      <List>
        {prices.map((price) => {
          const { provider, model } = price
          return (
            <li key={`${provider}\n${model}`} className="tc-row">
              <div className="tc-grow">
                <p>{joined(provider, model)}</p>
                <Hint>
                  {joined(...RATES.map(([key, label]) => `${t(label)} ${formatPrice(price[key])}`))}
                </Hint>
              </div>
              <Button kind="quiet" label={t('pricing.edit', { model })} onClick={() => setOpen(price)}>
                {t('edit')}
              </Button>
              <Cross
                label={t('pricing.remove', { model })}
                onClick={() => remove.run({ provider, model, rates: null })}
              />
            </li>
          )
        })}
      </List>
      <Failed failure={remove.failure} />
      {open && <PriceForm price={open} onClose={() => setOpen(undefined)} />}
    </Group>
  )
}

export function Pricing(): ReactNode {
  const read = useQuery('pricing', {}, POLL_MS)
  const refresh = useAction('pricing-refresh')
  const head = [t('by.model'), ...RATES.map(([, label]) => t(label))]
  return (
    <Loaded read={read}>
      {({ pricing }) => {
        const { source, asOf, ageDays, tierNow, fallback, own } = pricing
        const listed = listedPrices(pricing).map((row) => [
          <>
            {row.model} <Badge tone={row.applies ? 'info' : 'plain'} text={t(`tier.${row.tier}`)} />
          </>,
          ...RATES.map(([key]) => formatPrice(row[key])),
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
