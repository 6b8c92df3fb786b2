import * as z from 'zod'
import { stored } from '../../store/json-file.ts'
import { sourceSchema } from '../sources.ts'
import { checkSchema } from './check.ts'

const count = z.number().nonnegative().default(0)
const text = z.string().default('')

const pattern = stored({
  kind: z.string(),
  count,
  lastExample: text,
  applied: count,
  accepted: count,
  rejected: count,
  verified: count,
  unverified: count,
  resolved: count,
  /** Where `lastExample` was seen, so that it can be kept out of calls, or forgotten. */
  exampleCwd: z.string().optional(),
  exampleSession: z.string().optional(),
  exampleTurn: z.number().optional(),
  exampleDrewOn: z.array(sourceSchema).optional(),
})

export const newPattern = (kind: string): Pattern => pattern.parse({ kind })

/** Where a reason for rejecting a rewrite was given. */
const reasonRef = stored({ id: z.string(), sessionId: text, cwd: text })
const from = z.array(reasonRef).optional()

const trial = stored({
  turns: count,
  messy: count,
  corrected: count,
  baselineMessyRate: z.number().optional(),
  /** The same, in files from before Tacit 0.4. */
  baselineRate: z.number().optional(),
  /** -1 when there is no baseline. */
  baselineCorrectionRate: z.number().default(-1),
  baselineTurns: z.number().optional(),
  /** The turns counted when the trial last looked bad, and was extended. */
  extendedAt: z.number().optional(),
  startedAt: count,
  /** The counts that Tacit 0.x had reached; the journal's are added to them. Absent until the trial is ours. */
  carried: stored({ turns: count, messy: count, corrected: count }).optional(),
})

const arm = stored({
  conversations: count,
  turns: count,
  /** The turns that `corrections` is out of. Release 1.0.0 counted only those, and did not store it. */
  answered: z.number().optional(),
  mistakes: count,
  corrections: count,
})

const holdBack = stored({
  startedAt: z.number(),
  /** 0 while the test runs. */
  endedAt: count,
  verdict: z.enum(['not-enough-evidence', 'helps', 'harms']).default('not-enough-evidence'),
  /** The user ended it, or changed the directive, before it had a verdict. */
  stopped: z.boolean().default(false),
  /** Its mistakes are its check's matches, not the user's corrections. */
  outcome: z.literal('check').optional(),
  /** Which count showed the harm. */
  harmIn: z.enum(['mistakes', 'corrections']).optional(),
  with: arm.prefault({}),
  without: arm.prefault({}),
  /** The change in the mistake's rate that the directive makes, and the range that the data allow. */
  interval: stored({ estimate: z.number(), low: z.number(), high: z.number() }).nullable().default(null),
})

const retirement = stored({
  by: z.enum(['trial', 'test']),
  measure: z.enum(['corrections', 'messy', 'mistakes']),
  /** The rate without the directive, and with it. */
  from: z.number(),
  to: z.number(),
})

export const directiveSchema = stored({
  id: z.string().min(1),
  text: z.string().min(1),
  enabled: z.boolean().default(true),
  /** `user` is a taught directive. */
  source: z.enum(['distilled', 'user']).default('distilled'),
  /** How it was taught, if not by typing. */
  origin: z.enum(['imported', 'said']).optional(),
  /** The conversations that it came from, where no quote or evidence says so. Its presence means that it was not typed. */
  from: z.array(sourceSchema).optional(),
  createdAt: count,
  updatedAt: count,
  version: z.number().default(1),
  status: z.enum(['queued', 'candidate', 'active', 'retired', 'removed']).default('active'),
  trial: trial.optional(),
  /** `retirement` in English, as Tacit 0.x stored it. */
  retiredReason: z.string().optional(),
  retirement: retirement.optional(),
  workspace: z.string().optional(),
  /** Its last day, in the local calendar. */
  until: z.iso.date().optional(),
  /** The branch on which alone it holds, as a name or a glob. */
  branch: z.string().optional(),
  /** It ends on an event that Tacit cannot see, so the user is asked about it from time to time. */
  temporary: z.boolean().optional(),
  confirmedAt: z.number().optional(),
  /** The user confirmed its text, although a part looks like a secret. */
  asTyped: z.boolean().optional(),
  evidence: z.array(stored({ sessionId: z.string(), turn: z.number(), trigger: text })).prefault([]),
  distillationRunId: text,
  evaluatedAt: count,
  approvedAt: count,
  /** When the wording or the scope last changed. */
  wordedAt: z.number().optional(),
  /** It was in the prompt, and its mistake was corrected all the same. */
  notWorking: z.boolean().optional(),
  test: holdBack.optional(),
  check: checkSchema.optional(),
  /** Wider directives to which this one is an exception. They do not steer where it does. */
  overrides: z.array(z.string()).optional(),
  /** Workspaces in which the user withdrew it. */
  exceptIn: z.array(z.string()).optional(),
  /** While it waits for approval: the directives whose place it will take. */
  replaces: z.array(z.string()).optional(),
  /** What the second look found. It then waits in the inbox until the user keeps it. */
  flagged: z.enum(['loosens', 'risky']).optional(),
  /** A change of mind removed it. */
  replaced: z.boolean().optional(),
})

export const profileSchema = stored({
  analyzedCount: count,
  patterns: z.array(pattern).prefault([]),
  updatedAt: count,
  styleRules: z.array(stored({ rule: z.string(), createdAt: count, from })).prefault([]),
  feedbackLog: z
    .array(
      stored({
        time: count,
        verdict: z.enum(['up', 'down']),
        reason: text,
        from,
        patternKinds: z.array(z.string()).prefault([]),
      }),
    )
    .prefault([]),
  pendingDistill: count,
  directives: z.array(directiveSchema).prefault([]),
  analysesSinceDirectives: count,
  workspaceSeenAt: z.record(z.string(), z.number()).prefault({}),
})

export type Profile = z.output<typeof profileSchema>
export type ReasonRef = z.output<typeof reasonRef>
export type Pattern = z.output<typeof pattern>
export type Directive = z.output<typeof directiveSchema>
export type Validity = Pick<Directive, 'until' | 'branch' | 'temporary'>
export type Trial = z.output<typeof trial>
export type HoldBackTest = z.output<typeof holdBack>
export type Retirement = z.output<typeof retirement>
export type Arm = z.output<typeof arm>
export type EvidenceRef = Directive['evidence'][number]

/**
 * - `history`: a change to it is recorded, and can be undone.
 * - `export`: an export carries it as it is, and an import gives it back.
 * - `tag`: it says where or when the directive applies. Every row, receipt and change shows it.
 * - `receipt`: the receipt has it as it is.
 */
type Use = 'history' | 'export' | 'tag' | 'receipt'

/** What each field of a directive is used for. A new field does not compile until it is listed. */
const USES = {
  id: ['receipt'],
  text: ['history', 'export', 'receipt'],
  workspace: ['history', 'export', 'tag'],
  until: ['history', 'export', 'tag'],
  branch: ['history', 'export', 'tag'],
  temporary: ['history', 'export', 'tag'],
  confirmedAt: [],
  asTyped: ['history'],
  enabled: ['history', 'export', 'receipt'],
  status: ['history', 'export', 'receipt'],
  source: ['history', 'export', 'receipt'],
  exceptIn: ['history', 'export', 'tag'],
  overrides: ['history'],
  check: ['history'],
  origin: ['receipt'],
  from: [],
  createdAt: ['receipt'],
  updatedAt: ['receipt'],
  version: ['receipt'],
  trial: [],
  retiredReason: [],
  retirement: [],
  evidence: [],
  distillationRunId: [],
  evaluatedAt: ['receipt'],
  approvedAt: ['receipt'],
  wordedAt: [],
  notWorking: [],
  test: [],
  replaces: [],
  flagged: ['receipt'],
  replaced: [],
} satisfies Record<keyof Directive, Use[]>

export type FieldFor<U extends Use> = {
  [Field in keyof typeof USES]: U extends (typeof USES)[Field][number] ? Field : never
}[keyof typeof USES]

export function fieldsFor<U extends Use>(use: U): FieldFor<U>[] {
  return Object.entries<Use[]>(USES).flatMap(([field, uses]) =>
    uses.includes(use) ? (field as FieldFor<U>) : [],
  )
}

/** A copy with only the fields that have this use, so also without any that a later Tacit stored. */
export function partFor<U extends Use>(use: U, from: Directive): Pick<Directive, FieldFor<U>> {
  const entries = fieldsFor(use).map((field) => [field, from[field]])
  return Object.fromEntries(entries) as Pick<Directive, FieldFor<U>>
}
