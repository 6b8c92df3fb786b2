import * as z from 'zod'
import { Failure } from '../base/failure.ts'
import { paths } from '../base/paths.ts'
import { dailyCap } from '../records/daily-cap.ts'
import { setOwnPrice } from '../records/settings/change.ts'
import { ratesSchema } from '../records/settings/resolve.ts'
import { RANGES, RUN_STATUSES } from '../records/usage/kinds.ts'
import { clearUsage } from '../usage/books.ts'
import { estimateFor } from '../usage/estimate.ts'
import { pricingAt } from '../usage/pricing.ts'
import { usageReport } from '../usage/report.ts'
import { findRun, ledgerWorkspace, runIdsWith } from '../usage/runs.ts'
import { id, operation, path } from './operation.ts'

const filter = z.string().max(256).optional()

export const usage = operation({
  input: z
    .object({
      range: z.enum(RANGES).default('30d'),
      since: z.iso.date().optional(),
      until: z.iso.date().optional(),
      type: filter,
      status: z.enum(RUN_STATUSES).optional(),
      model: filter,
      /** A name from the ledger, or the absolute path of a folder. */
      workspace: path.optional(),
      sessionId: filter,
      page: z.int().min(1).default(1),
      pageSize: z.int().min(1).max(100).default(20),
    })
    .refine(({ since, until }) => !since || !until || since <= until, { path: ['until'] }),
  run: (tacit, { workspace = '', ...query }) => ({
    ...usageReport(tacit, {
      ...query,
      workspace: paths.isAbsolute(workspace) ? ledgerWorkspace(tacit, workspace) : workspace,
    }),
    pricing: pricingAt(tacit, tacit.now()),
    auto: dailyCap(tacit),
  }),
})

export const usageRun = operation({
  input: z.object({ runId: id }),
  empty: () => ({ run: null }),
  run(tacit, { runId }) {
    const exact = findRun(tacit, runId)
    if (exact) return { run: exact }
    const ids = runIdsWith(tacit, runId)
    if (ids.length > 1) throw new Failure('ambiguous-id', ids.slice(0, 5).join(', '))
    const run = ids[0] && findRun(tacit, ids[0])
    if (!run) throw new Failure('unknown-run', runId)
    return { run }
  },
})

export const usageClear = operation({
  empty: () => ({ removed: 0, trackingSince: 0 }),
  run: clearUsage,
})

export const estimate = operation({
  input: z.object({
    analyses: z.int().min(0).max(10_000).default(1),
    distillation: z.boolean().default(false),
  }),
  run: (tacit, input) => ({ estimate: estimateFor(tacit, input.analyses, input.distillation) }),
})

export const pricing = operation({
  input: z.object({ at: z.number().min(0).max(Date.UTC(9999, 0)).optional() }),
  run: (tacit, { at }) => ({ pricing: pricingAt(tacit, at ?? tacit.now()) }),
})

const name = z.string().trim().min(1).max(256)

export const ownPrice = operation({
  input: z.object({
    provider: name,
    model: name,
    rates: ratesSchema.nullable(),
  }),
  async run(tacit, { rates, ...route }) {
    await tacit.store.write((tx) => setOwnPrice(tacit, tx, route, rates))
    return { pricing: pricingAt(tacit, tacit.now()) }
  },
})

export const pricingRefresh = operation({
  async run(tacit) {
    await tacit.prices.refresh(tacit.now(), tacit.signal)
    return { pricing: pricingAt(tacit, tacit.now()) }
  },
})
