import * as z from 'zod'
import type { Day } from '../../base/calendar.ts'
import { byKey, TOKEN_KEYS, TOTAL_KEYS } from '../../base/totals.ts'
import { stored } from '../../store/json-file.ts'
import type { JsonFile } from '../../store/json-file.ts'
import { RUN_STATUSES } from './kinds.ts'

const count = z.number().nonnegative().default(0)
const text = z.string().default('')
const turn = z.number().nullable().default(null)

const tokens = stored(byKey(TOKEN_KEYS, () => count))
const totalsShape = { ...byKey(TOTAL_KEYS, () => count), tokens: tokens.prefault({}) }
const totals = stored(totalsShape)
const buckets = z.record(z.string(), totals).prefault({})

const priced = stored({
  /** `bundled`, `table`, `costMeter` or `user`. */
  source: text,
  /** `offPeak`, `peak` or `flat`. */
  tier: text,
  rates: stored({
    cacheHit: count,
    cacheMiss: count,
    cacheWrite: z.number().optional(),
    output: count,
  }).prefault({}),
  asOf: text,
  usd: z.number().nonnegative(),
})

const attempt = stored({
  id: text,
  op: text,
  startedAt: z.number(),
  durationMs: count,
  model: text,
  provider: text,
  reasoningEffort: z.string().nullable().default(null),
  finish: text,
  status: z.enum(['ok', 'failed', 'unmetered']).default('ok'),
  code: text,
  sessionId: text,
  turn,
  usage: tokens.nullable().default(null),
  priced: priced.nullable().default(null),
  /** Set in a run that covers several workspaces. */
  workspace: z.string().optional(),
  /** The day it was billed on, in the writer's zone, so that a reader in another zone agrees. */
  day: z.iso.date().optional(),
  /** Its position among that day's attempts, from 1. After a crash it shows which ones the summary lacks. */
  ordinal: z.number().optional(),
  /** What an unpriced or unmetered attempt counts for against the limits. */
  assumedUsd: z.number().nonnegative().optional(),
})

const run = stored({
  runId: z.string(),
  type: z.string(),
  trigger: text,
  startedAt: z.number(),
  endedAt: count,
  status: z.enum(RUN_STATUSES).default('running'),
  sessionId: text,
  turn,
  workspace: text,
  model: text,
  provider: text,
  results: z.record(z.string(), z.number()).prefault({}),
  attempts: z.array(attempt).prefault([]),
  totals: totals.prefault({}),
})

const daySchema = stored({ version: z.literal(1).default(1), day: text, runs: z.array(run).prefault([]) })

const summarySchema = stored({
  version: z.literal(1).default(1),
  /** Whether `refusedCalls` and `assumedUsd` cover the calls of release 1.0.0, which did not total them. */
  backfilled: z.boolean().default(false),
  trackingSince: count,
  lifetime: totals.prefault({}),
  byType: buckets,
  byModel: buckets,
  byProvider: buckets,
  byTrigger: buckets,
  days: z.record(z.string(), stored({ ...totalsShape, byType: buckets })).prefault({}),
})

export type Attempt = z.output<typeof attempt>
export type Run = z.output<typeof run>
export type DayFile = z.output<typeof daySchema>
export type Summary = z.output<typeof summarySchema>

export const newRun = (fields: z.input<typeof run>): Run => run.parse(fields)

export const SUMMARY_FILE: JsonFile<Summary> = {
  name: 'usage/summary.json',
  schema: summarySchema,
  empty: () => summarySchema.parse({ backfilled: true }),
}

export function dayFile(day: Day): JsonFile<DayFile> {
  return { name: `usage/${day}.json`, schema: daySchema, empty: () => ({ version: 1, day, runs: [] }) }
}
