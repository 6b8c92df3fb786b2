import { useState } from 'react'
import type { ReactNode } from 'react'
import type { Route } from '../../../core/base/route.ts'
import type { Rates } from '../../../core/base/settings.ts'
import { parseNumber } from '../../../core/base/text/number.ts'
import { useAction } from '../../api/use-action.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { Failed, Notice } from '../../ui/notice.tsx'
import { useT } from '../../words/use-t.ts'

export type Price = Route & Partial<Rates>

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
export function PriceForm({ price, onClose }: { price: Price; onClose: () => void }): ReactNode {
  const t = useT()
  const action = useAction('own-price')
  const editing = price.output !== undefined
  const [typed, setTyped] = useState({
    ...price,
    cacheHit: String(price.cacheHit ?? ''),
    cacheMiss: String(price.cacheMiss ?? ''),
    output: String(price.output ?? ''),
  })
  const [tried, setTried] = useState(false)
  const rateOf = (key: keyof Rates): number => parseNumber(typed[key]) ?? -1
  const isBad = (key: keyof Price): boolean =>
    key === 'provider' || key === 'model' ? typed[key].trim() === '' : rateOf(key) < 0
  const fields = [...NAMES, ...RATES]
  const valid = !fields.some(([key]) => isBad(key))
  const save = async (): Promise<void> => {
    setTried(true)
    const rates = { cacheHit: rateOf('cacheHit'), cacheMiss: rateOf('cacheMiss'), output: rateOf('output') }
    if (valid && (await action.run({ provider: typed.provider, model: typed.model, rates }))) onClose()
  }
  return (
    <Dialog title={t(editing ? 'pricing.edit' : 'pricing.add', { model: price.model })} onClose={onClose}>
      <form
        className="tc-stack tc-tight"
        onSubmit={(event) => {
          event.preventDefault()
          void save()
        }}
      >
        <p className="tc-hint">{t('pricing.rates')}</p>
        {(editing ? RATES : fields).map(([key, label]) => (
          <label key={key} className="tc-row">
            <span className="tc-grow">{t(label)}</span>
            <input
              className="tc-input"
              inputMode={key === 'provider' || key === 'model' ? 'text' : 'decimal'}
              aria-invalid={tried && isBad(key)}
              value={typed[key]}
              onChange={({ target }) => setTyped({ ...typed, [key]: target.value })}
            />
          </label>
        ))}
        {tried && !valid && <Notice tone="bad">{t('pricing.invalid')}</Notice>}
        <Failed failure={action.failure} />
        <div className="tc-row tc-end">
          <Button onClick={onClose}>{t('cancel')}</Button>
          <Button kind="primary" type="submit" busy={action.pending}>
            {t('save')}
          </Button>
        </div>
      </form>
    </Dialog>
  )
}
