import * as z from 'zod'
import type { PastMessage } from '../../agents/messages.ts'
import type { Route } from '../../base/route.ts'
import { estimateTokens } from '../../base/text/tokens.ts'
import { zeroTokens } from '../../base/totals.ts'
import type { Tacit } from '../../context/tacit.ts'
import { workspaceAt } from '../../directives/scopes.ts'
import { readProfile } from '../../records/profile/profile.ts'
import { settingsOf } from '../../records/settings/settings.ts'
import { assumedRates } from '../../usage/price-cards.ts'
import { costOf, quoteFor } from '../../usage/pricing.ts'
import { MAX_BATCH_CHARS } from '../listening/batch.ts'
import { LISTEN } from '../listening/prompt.ts'

const BATCH_MESSAGES = 40

/** Each batch holds one workspace and one route. They are in the order of their first messages. */
export function batchesOf(tacit: Tacit, messages: readonly PastMessage[]): PastMessage[][] {
  const profile = readProfile(tacit)
  const workspaces = new Map(
    [...new Set(messages.map(({ cwd }) => cwd))].map((cwd) => [cwd, workspaceAt(profile, cwd)]),
  )
  const open = new Map<string, { batch: PastMessage[]; chars: number }>()
  const batches: PastMessage[][] = []
  for (const message of messages) {
    const group = JSON.stringify([workspaces.get(message.cwd), message.route])
    let current = open.get(group)
    if (
      !current ||
      current.batch.length === BATCH_MESSAGES ||
      current.chars + message.text.length > MAX_BATCH_CHARS
    ) {
      current = { batch: [], chars: 0 }
      open.set(group, current)
      batches.push(current.batch)
    }
    current.batch.push(message)
    current.chars += message.text.length
  }
  return batches
}

/** What a message adds to the request beside its text, and to the answer on average. */
const WRAPPING_TOKENS = 10
const ANSWER_TOKENS = 12
/** The directives and findings that go with each call, as far as the provider's cache misses them. */
const LIST_TOKENS = 600

/** An estimate at the prices of this moment. `fallback` is the route of messages that have none. */
export function estimateUsd(tacit: Tacit, batches: readonly PastMessage[][], fallback: Route): number {
  const { model, prices } = settingsOf(tacit)
  const promptTokens = estimateTokens(
    LISTEN.system + JSON.stringify(z.toJSONSchema(LISTEN.answer, { io: 'input' })),
  )
  return batches.reduce((usd, batch, index) => {
    const own = batch[0]?.route?.provider ? batch[0].route : fallback
    const route = { provider: own.provider, model: model === 'session' ? own.model : model }
    const rates =
      quoteFor(prices, tacit.prices, route, tacit.now())?.rates ?? assumedRates(route.model, tacit.now())
    const text = batch.reduce((tokens, message) => tokens + estimateTokens(message.text) + WRAPPING_TOKENS, 0)
    const cached = index === 0 ? 0 : promptTokens
    const tokens = {
      inputTokens: text + LIST_TOKENS + promptTokens - cached,
      cacheReadTokens: cached,
      outputTokens: (batch.length + 3) * ANSWER_TOKENS,
    }
    return usd + costOf({ ...zeroTokens(), ...tokens }, rates)
  }, 0)
}
