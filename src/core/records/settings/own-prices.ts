import type { Route } from '../../base/route.ts'
import type { Rates } from '../../base/settings.ts'
import type { Tacit } from '../../context/tacit.ts'
import type { Transaction } from '../../store/store.ts'
import { PATCH_FILE, requireReadableSettings, settingsOf } from './settings.ts'

/** Sets or, with null, removes one price. It edits the setting as it is under the lock, so other changes stay. */
export function setOwnPrice(
  tacit: Tacit,
  tx: Transaction,
  { provider, model }: Route,
  rates: Rates | null,
): void {
  requireReadableSettings(tacit)
  const providers = new Map(Object.entries(settingsOf(tacit).prices))
  const models = new Map(Object.entries(providers.get(provider) ?? {}))
  if (rates) models.set(model, rates)
  else models.delete(model)
  if (models.size > 0) providers.set(provider, Object.fromEntries(models))
  else providers.delete(provider)
  tx.edit(PATCH_FILE)['prices'] = Object.fromEntries(providers)
  tx.changed('settings')
}
