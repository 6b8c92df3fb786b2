export const RUN_TYPES = [
  'analysis',
  'analysis-batch',
  'bootstrap',
  'improve',
  'directive-distillation',
  'style-distillation',
  'prompt-enrichment',
  'listening',
  'directive-review',
  'check-proposal',
  'judgement',
  'directive-import',
] as const
export const RUN_STATUSES = ['running', 'success', 'partial', 'failed'] as const
export const RANGES = ['today', '7d', '30d', 'month', 'all'] as const
export const BREAKDOWNS = ['day', 'type', 'model', 'provider', 'trigger', 'workspace'] as const
/** The workspace of calls that belong to none, such as distillations. */
export const NO_WORKSPACE = '(none)'

export type RunType = (typeof RUN_TYPES)[number]
export type Range = (typeof RANGES)[number]
export type Breakdown = (typeof BREAKDOWNS)[number]
/** The kind of one call. Batches and bootstraps are runs of analyses. */
export type Op = Exclude<RunType, 'analysis-batch' | 'bootstrap' | 'prompt-enrichment'> | 'enrichment'
