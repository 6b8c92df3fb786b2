import * as z from 'zod'
import { Failure } from '../base/failure.ts'
import { dailyCap } from '../records/daily-cap.ts'
import { RANGES, RUN_STATUSES } from '../records/usage/kinds.ts'
import { estimateFor } from '../usage/estimate.ts'
import { pricingAt } from '../usage/pricing.ts'
import { usageReport } from '../usage/report.ts'
import { clearUsage } from '../usage/retention.ts'
import { findRun } from '../usage/runs.ts'
import { id, nothing, operation } from './operation.ts'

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
      workspace: filter,
      sessionId: filter,
      page: z.int().min(1).default(1),
      pageSize: z.int().min(1).max(100).default(20),
    })
    .refine(({ since, until }) => !since || !until || since <= until, { path: ['until'] }),
  run: (tacit, query) => ({
    ...usageReport(tacit, query),
    pricing: pricingAt(tacit, tacit.now()),
    auto: dailyCap(tacit),
  }),
})

export const usageRun = operation({
  input: z.object({ runId: id }),
  empty: () => ({ run: null }),
  run(tacit, { runId }) {
    const run = findRun(tacit, runId)
    if (!run) throw new Failure('unknown-run', runId)
    return { run }
  },
})

export const usageClear = operation({
  input: nothing,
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

export const pricingRefresh = operation({
  input: nothing,
  async run(tacit) {
    await tacit.prices.refresh(tacit.now(), tacit.signal)
    return { pricing: pricingAt(tacit, tacit.now()) }
  },
})
