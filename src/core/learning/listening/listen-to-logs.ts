import * as z from 'zod'
import type { PastMessage } from '../../agents/messages.ts'
import { Failure } from '../../base/failure.ts'
import { remembered } from '../../base/remembered.ts'
import { USUAL_ROUTE } from '../../base/route.ts'
import type { Route } from '../../base/route.ts'
import { estimateTokens } from '../../base/text/tokens.ts'
import { zeroTokens } from '../../base/totals.ts'
import type { Tacit } from '../../context/tacit.ts'
import { workspaceAt } from '../../directives/scopes.ts'
import type { BulkRun } from '../../records/bulk-runs.ts'
import { withClaim } from '../../records/claims.ts'
import { writeFact } from '../../records/facts.ts'
import { recordHeard } from '../../records/messages.ts'
import { readProfile } from '../../records/profile/profile.ts'
import { settingsOf } from '../../records/settings/settings.ts'
import type { Transaction } from '../../store/transaction.ts'
import { currentLimits, shortfall } from '../../usage/limits.ts'
import type { Shortfall } from '../../usage/limits.ts'
import { OpenRun, withRun } from '../../usage/open-run.ts'
import type { WithRun } from '../../usage/open-run.ts'
import { costOf, ratesFor } from '../../usage/pricing.ts'
import { Bulk } from '../analysis/bulk.ts'
import { listenTo } from './listen.ts'
import { LISTEN } from './prompt.ts'
import type { Said } from './request.ts'
import { fitBatch } from './waiting.ts'
import { barredTest, gather, keysOf } from './logged-messages.ts'
import type { Gathered, Selection } from './logged-messages.ts'

const BATCH_MESSAGES = 40

/** Each batch holds one workspace and one route. They are in the order of their first messages. */
function batchesOf(tacit: Tacit, messages: readonly PastMessage[]): PastMessage[][] {
  const profile = readProfile(tacit)
  const workspaceOf = remembered((cwd: string) => workspaceAt(profile, cwd))
  const batches: PastMessage[][] = []
  const groups = Map.groupBy(messages, ({ cwd, route }) => JSON.stringify([workspaceOf(cwd), route]))
  for (const left of groups.values())
    while (left.length > 0) batches.push(left.splice(0, fitBatch(left, BATCH_MESSAGES).length))
  return batches.toSorted(([a], [b]) => (a?.saidAt ?? 0) - (b?.saidAt ?? 0))
}

/** What a message adds to the request beside its text, and to the answer on average. */
const WRAPPING_TOKENS = 15
const ANSWER_TOKENS = 12
/** The directives and findings that go with each call, as far as the provider's cache misses them. */
const LIST_TOKENS = 600

/** An estimate at the prices of this moment. `fallback` is the route of messages that have none. */
function estimateUsd(tacit: Tacit, batches: readonly PastMessage[][], fallback: Route): number {
  const { model } = settingsOf(tacit)
  const promptTokens = estimateTokens(
    LISTEN.system + JSON.stringify(z.toJSONSchema(LISTEN.answer, { io: 'input' })),
  )
  return batches.reduce((usd, batch, index) => {
    const own = batch[0]?.route?.provider ? batch[0].route : fallback
    const route = { provider: own.provider, model: model === 'session' ? own.model : model }
    const rates = ratesFor(tacit, route)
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

const CLAIM = 'listening-to-past'

export interface PastPreview extends Omit<Gathered, 'messages'> {
  messages: number
  /** The times of the first and the last; 0 if there is none. */
  from: number
  to: number
  calls: number
  estimateUsd: number
  /** Where the messages will go. A provider of '' is the harness's default, which only the harness knows. */
  providers: { provider: string; messages: number }[]
  /** The limit that would stop the run before its end, if one would. */
  shortfall: Shortfall | null
}

const providerOf = ({ route }: PastMessage, fallback: Route | undefined): string =>
  route?.provider || (fallback?.provider ?? '')

/** `defaultRoute` is for a caller that has asked the harness for it. Without either, DeepSeek's usual model is priced. */
export async function previewPast(
  tacit: Tacit,
  selection: Selection,
  defaultRoute?: Route,
): Promise<PastPreview> {
  const { messages, ...gathered } = await gather(tacit, selection)
  const fallback = defaultRoute ?? (await tacit.model?.defaultRoute())
  const batches = batchesOf(tacit, messages)
  const usd = estimateUsd(tacit, batches, fallback ?? USUAL_ROUTE)
  return {
    ...gathered,
    messages: messages.length,
    from: messages[0]?.saidAt ?? 0,
    to: messages.at(-1)?.saidAt ?? 0,
    calls: batches.length,
    estimateUsd: usd,
    providers: [...Map.groupBy(messages, (message) => providerOf(message, fallback))].map(
      ([provider, own]) => ({ provider, messages: own.length }),
    ),
    shortfall: (usd > 0 && shortfall(currentLimits(tacit), usd)) || null,
  }
}

const asSaid = (past: PastMessage): PastMessage & Said => ({
  ...past,
  repliesTo: past.turn - 1,
  correction: 0,
})

function noteHeard(tx: Transaction, heard: readonly PastMessage[]): void {
  const keys = heard.flatMap((message) => [...keysOf(message), message.task ?? message.key])
  recordHeard(tx, keys)
  writeFact(tx, 'listenedToPast', 'yes')
}

export interface ListenedToPast {
  listened: number
  /** Messages that failed or were not reached. The next run takes them. */
  remaining: number
  bulk: BulkRun
}

/** Listens to past messages, oldest first, on no provider but the `agreed` ones. Each batch is saved, so a run can be stopped and resumed. */
export function listenToPast(
  tacit: Tacit,
  selection: Selection,
  agreed: readonly string[],
): Promise<WithRun<ListenedToPast>> {
  const work = async (run: OpenRun): Promise<ListenedToPast> => {
    if (!tacit.model) throw new Failure('no-llm')
    const fallback = await tacit.model.defaultRoute()
    const bulk = new Bulk(tacit, run, 'listening', '')
    const { messages } = await gather(bulk.tacit, selection)
    const other = messages
      .map((message) => providerOf(message, fallback))
      .find((provider) => !agreed.includes(provider))
    if (other !== undefined) throw new Failure('bad-request', other, { reason: 'provider-not-agreed' })
    // The default is fixed now, so that a change of it during the run sends nothing elsewhere.
    const routed = messages.map((each) => (each.route?.provider ? each : { ...each, route: fallback }))
    let listened = 0
    const listen = async (all: PastMessage[]): Promise<void> => {
      const barred = barredTest(tacit)
      const batch = all.filter((message) => !barred(message)).map(asSaid)
      if (batch.length === 0) throw new Failure('excluded-workspace')
      await listenTo(bulk.tacit, batch, { run, route: batch[0]?.route, past: true, done: noteHeard })
      listened += batch.length
    }
    await bulk.track(() => bulk.analyseEach(batchesOf(tacit, routed), 1, listen, ({ length }) => length))
    const { total, done, failed } = bulk.progress
    const result = { listened, remaining: total - done + failed, bulk: bulk.progress }
    const failure = bulk.stoppedBy ?? bulk.lastFailure
    if (failure) throw failure.with(result)
    return result
  }
  const subject = { type: 'listening', trigger: 'manual', cwd: selection.workspace ?? '' } as const
  return withClaim(tacit, CLAIM, () => withRun(tacit, subject, work))
}
