import { clip } from '../../base/text/clip.ts'
import { oneLine } from '../../base/text/plain.ts'
import type { Share } from '../reports/reports.ts'
import type { Pattern, Profile } from './schema.ts'

const COUNTERS = ['count', 'applied', 'accepted', 'rejected', 'verified', 'unverified', 'resolved'] as const

/** The kinds that the analysis is offered. The model may invent others, in any words. */
export const USUAL_KINDS = [
  'missing-context',
  'vague-goal',
  'unclear-scope',
  'missing-constraint',
  'unstated-preference',
  'output-format',
  'wrong-assumption',
  'ignored-instruction',
  'unverified-work',
]

export type Counter = (typeof COUNTERS)[number]

export function normaliseKind(kind: string): string {
  return clip(oneLine(kind).toLowerCase().replaceAll(' ', '-'), 40) || 'general'
}

/** Most frequent first. Kinds that normalise alike become one, with the example of the larger. */
export function mergePatterns(patterns: readonly Pattern[]): Pattern[] {
  const byCount = (a: Pattern, b: Pattern): number => b.count - a.count
  const merged = new Map<string, Pattern>()
  for (const pattern of patterns.toSorted(byCount)) {
    const kind = normaliseKind(pattern.kind)
    const larger = merged.get(kind)
    if (larger) for (const counter of COUNTERS) larger[counter] += pattern[counter]
    else merged.set(kind, { ...pattern, kind })
  }
  return [...merged.values()].toSorted(byCount)
}

export function bump(profile: Profile, kinds: readonly string[], counter: Counter, by = 1): void {
  for (const pattern of profile.patterns) {
    if (kinds.includes(pattern.kind)) pattern[counter] = Math.max(0, pattern[counter] + by)
  }
}

/** Leaves out the kinds that the model invented and that no pattern has any more. */
export function knownKinds({ patterns }: Profile, kinds: readonly string[]): string[] {
  return kinds.filter(
    (kind) => USUAL_KINDS.includes(kind) || patterns.some((pattern) => pattern.kind === kind),
  )
}

export function trustOf({ accepted, verified, rejected, unverified, applied }: Pattern): number {
  return (accepted + 2 * verified - rejected - unverified) / (applied + 1)
}

/** Whether Improve may use the pattern. */
export function isOffered(pattern: Pattern): boolean {
  return pattern.applied < 2 || trustOf(pattern) > 0
}

export const EXAMPLE_CHARS = 200

export function dropExample(pattern: Pattern): void {
  Object.assign(pattern, {
    lastExample: '',
    exampleCwd: undefined,
    exampleSession: undefined,
    exampleTurn: undefined,
    exampleDrewOn: undefined,
  })
}

export const kindsOf = (items: readonly { kind: string }[] = []): string[] => [
  ...new Set(items.map(({ kind }) => normaliseKind(kind))),
]

/** Takes a report's share out of the pattern counts. */
export function uncount(profile: Profile, report: Pick<Share, 'problems' | 'strengths'>): void {
  bump(profile, kindsOf(report.problems), 'count', -1)
  bump(profile, kindsOf(report.strengths), 'resolved', -1)
}
