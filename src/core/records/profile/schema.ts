import * as z from 'zod'
import { stored } from '../../store/json-file.ts'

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
})

const trial = stored({
  turns: count,
  messy: count,
  corrected: count,
  baselineMessyRate: z.number().optional(),
  /** The same, in files from before Tacit 0.4. */
  baselineRate: z.number().optional(),
  /** -1 when there is no baseline. */
  baselineCorrectionRate: z.number().default(-1),
  startedAt: count,
  /** The counts that Tacit 0.x had reached; the journal's are added to them. Absent until the trial is ours. */
  carried: stored({ turns: count, messy: count, corrected: count }).optional(),
})

const arm = stored({ conversations: count, turns: count, mistakes: count, corrections: count })

const holdBack = stored({
  startedAt: z.number(),
  /** 0 while the test runs. */
  endedAt: count,
  verdict: z.enum(['not-enough-evidence', 'helps', 'harms']).default('not-enough-evidence'),
  /** The user ended it, or changed the directive, before it had a verdict. */
  stopped: z.boolean().default(false),
  /** Which count showed the harm. */
  harmIn: z.enum(['mistakes', 'corrections']).optional(),
  with: arm.prefault({}),
  without: arm.prefault({}),
  /** The change in the mistake's rate that the directive makes, and the range that the data allow. */
  interval: stored({ estimate: z.number(), low: z.number(), high: z.number() }).nullable().default(null),
})

const directive = stored({
  id: z.string().min(1),
  text: z.string().min(1),
  enabled: z.boolean().default(true),
  source: z.enum(['distilled', 'user']).default('distilled'),
  createdAt: count,
  updatedAt: count,
  version: z.number().default(1),
  status: z.enum(['queued', 'candidate', 'active', 'retired', 'removed']).default('active'),
  trial: trial.optional(),
  retiredReason: z.string().optional(),
  workspace: z.string().optional(),
  evidence: z.array(stored({ sessionId: z.string(), turn: z.number(), trigger: text })).prefault([]),
  distillationRunId: text,
  evaluatedAt: count,
  approvedAt: count,
  /** When the wording or the scope last changed. Only conversations begun since then held this directive as it is. */
  wordedAt: z.number().optional(),
  /** It was in the prompt, and its mistake was corrected all the same. */
  notWorking: z.boolean().optional(),
  test: holdBack.optional(),
})

export const profileSchema = stored({
  analyzedCount: count,
  patterns: z.array(pattern).prefault([]),
  updatedAt: count,
  styleRules: z.array(stored({ rule: z.string(), createdAt: count })).prefault([]),
  feedbackLog: z
    .array(
      stored({
        time: count,
        verdict: z.enum(['up', 'down']),
        reason: text,
        patternKinds: z.array(z.string()).prefault([]),
      }),
    )
    .prefault([]),
  pendingDistill: count,
  directives: z.array(directive).prefault([]),
  analysesSinceDirectives: count,
  workspaceSeenAt: z.record(z.string(), z.number()).prefault({}),
  /** Directives that were removed or retired and have left the list, which no resumed conversation may keep. */
  withdrawnIds: z.array(z.string()).optional(),
})

export type Profile = z.output<typeof profileSchema>
export type Pattern = z.output<typeof pattern>
export type Directive = z.output<typeof directive>
export type Trial = z.output<typeof trial>
export type HoldBackTest = z.output<typeof holdBack>
export type Arm = z.output<typeof arm>
export type EvidenceRef = Directive['evidence'][number]
