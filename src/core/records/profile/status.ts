import type { Directive, Retirement } from './schema.ts'

/** A workspace's path, or '' for the global scope. */
export const scopeOf = (directive: Directive): string => directive.workspace ?? ''

export const isLive = ({ status }: Directive): boolean => status !== 'retired' && status !== 'removed'

export const isSteering = ({ status, enabled }: Directive): boolean =>
  enabled && (status === 'active' || status === 'candidate')

export const isTaught = ({ source }: Directive): boolean => source === 'user'

export const isUnderTest = ({ test }: Directive): boolean => test?.endedAt === 0

/** By id: the workspaces in which the user has made an exception to a directive. */
export function exceptionsOf(directives: readonly Directive[]): Record<string, string[]> {
  const folders: Record<string, string[]> = Object.create(null)
  for (const each of directives) {
    if (each.exceptIn?.length) (folders[each.id] ??= []).push(...each.exceptIn)
    if (isSteering(each)) for (const id of each.overrides ?? []) (folders[id] ??= []).push(scopeOf(each))
  }
  return folders
}

/** Returns a function that gives one of `all` with all its exceptions, as a screen shows it. */
export function withExceptionsIn(all: readonly Directive[]): (directive: Directive) => Directive {
  const exceptions = exceptionsOf(all)
  return (directive) => ({ ...directive, exceptIn: exceptions[directive.id] })
}

export function requeue(directive: Directive): void {
  directive.status = 'queued'
  delete directive.trial
}

export function retire(directive: Directive, retirement: Retirement, now: number): void {
  Object.assign(directive, {
    status: 'retired',
    enabled: false,
    retiredReason: reasonOf(retirement),
    retirement,
    evaluatedAt: now,
    updatedAt: now,
  })
}

/** Measurements of the old wording or scope do not apply to the new one. */
export function markReworded(directive: Directive, now: number): void {
  Object.assign(directive, { updatedAt: now, wordedAt: now })
  delete directive.notWorking
  delete directive.test
}

/** Why the directive cannot stand in a rule file, where a line holds for everyone and always. */
export function whyNotShared(directive: Directive): 'share-limited' | 'share-inactive' | undefined {
  const { status, enabled, until, branch, temporary } = directive
  if (status !== 'active' || !enabled || isUnderTest(directive)) return 'share-inactive'
  return until || branch || temporary ? 'share-limited' : undefined
}

// The English `retiredReason` of the file format, to and from its figures.

const MEASURES = {
  corrections: 'correction rate',
  messy: 'messy-turn rate',
  mistakes: 'rate of its own mistake',
}
const BY_TEST = 'hold-back test: '

const percent = (rate: number): string => `${Math.round(rate * 100)}%`

function reasonOf({ by, measure, from, to }: Retirement): string {
  return `${by === 'test' ? BY_TEST : ''}${MEASURES[measure]} went from ${percent(from)} to ${percent(to)}`
}

/** Release 1.0.0 stored only the sentence. Undefined for Tacit 0.x's free text. */
export function retirementIn(reason: string): Retirement | undefined {
  const [, from, to] = / went from (\d+)% to (\d+)%$/.exec(reason) ?? []
  const measure = (['corrections', 'messy', 'mistakes'] as const).find((key) =>
    reason.includes(MEASURES[key]),
  )
  const by = reason.startsWith(BY_TEST) ? 'test' : 'trial'
  return from && measure ? { by, measure, from: Number(from) / 100, to: Number(to) / 100 } : undefined
}
