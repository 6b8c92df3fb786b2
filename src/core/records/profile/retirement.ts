import type { Retirement } from './schema.ts'

// The English `retiredReason` of the file format, to and from its figures.

const MEASURES = {
  corrections: 'correction rate',
  messy: 'messy-turn rate',
  mistakes: 'rate of its own mistake',
}
const BY_TEST = 'hold-back test: '

const percent = (rate: number): string => `${Math.round(rate * 100)}%`

export function reasonOf({ by, measure, from, to }: Retirement): string {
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
