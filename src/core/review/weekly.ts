import { addDays, dayOf, startOfDay, zoneName } from '../base/calendar.ts'
import type { Day } from '../base/calendar.ts'
import { sumTotals } from '../base/totals.ts'
import type { Totals } from '../base/totals.ts'
import type { Tacit } from '../context/tacit.ts'
import { compareRates, tally } from '../evidence/rates.ts'
import type { Tally } from '../evidence/rates.ts'
import { recurrenceOf } from '../records/journal/held-turns.ts'
import { journalQueries } from '../records/journal/sums.ts'
import type { Sums } from '../records/journal/sums.ts'
import { readProfile } from '../records/profile/profile.ts'
import type { Directive, Retirement } from '../records/profile/schema.ts'
import { isLive, scopeOf } from '../records/profile/status.ts'
import { dayDigests, listDays } from '../records/usage/day-index.ts'
import { readSummary } from '../usage/summary.ts'
import { brokenInWeek } from './broken.ts'
import type { BrokenRule } from './broken.ts'

export interface Week extends Tally {
  from: Day
  to: Day
  /** What Tacit's own calls cost. */
  cost: Totals
  /** The reminders that the agent heeded, of the directives that still steer. */
  caught: number
}

/** Of a rate, from last week to this one. */
export type RateChange = 'better' | 'worse' | 'within-noise' | 'too-few'

type Listed = Pick<Directive, 'id' | 'text' | 'status' | 'source'> & { scope: string }

export interface Weekly {
  zone: string
  /** The seven days that end today, and the seven before them. */
  thisWeek: Week
  lastWeek: Week
  change: { corrections: RateChange; messy: RateChange }
  learned: Listed[]
  retired: (Listed & { reason: string; retirement: Retirement | null })[]
  broken: BrokenRule[]
  /** Of those, the ones whose mistake the user had to correct, the most often first. */
  comingBack: (Listed & { times: number; turns: number })[]
}

const MIN_CONVERSATIONS = 3

function changeOf(now: Sums[], before: Sums[], turns: keyof Sums, events: keyof Sums): RateChange {
  const comparison = compareRates(now, before, { turns, events }, MIN_CONVERSATIONS)
  if (!comparison) return 'too-few'
  if (Math.abs(comparison.difference) <= 1.96 * comparison.standardError) return 'within-noise'
  return comparison.difference < 0 ? 'better' : 'worse'
}

/** Tacit heard or distilled it. What the user typed or imported was not learned. */
const wasLearned = ({ source, origin }: Directive): boolean => source === 'distilled' || origin === 'said'

export function weeklyReview(tacit: Tacit): Weekly {
  const { store } = tacit
  const today = dayOf(tacit.now())
  const journal = journalQueries(tacit)
  const { days } = readSummary(store, dayDigests(store, listDays(store, addDays(today, -14))))
  const weekTo = (to: Day): [Week, Sums[]] => {
    const from = addDays(to, -6)
    const conversations = journal.byConversation(startOfDay(from), startOfDay(addDays(to, 1)))
    const cost = sumTotals(
      Object.entries(days).flatMap(([day, totals]) => (day >= from && day <= to ? [totals] : [])),
    )
    const caught = brokenInWeek(tacit, to).reduce((sum, rule) => sum + rule.caught, 0)
    return [{ from, to, ...tally(conversations), cost, caught }, conversations]
  }
  const [[thisWeek, now], [lastWeek, before]] = [weekTo(today), weekTo(addDays(today, -7))]

  const since = startOfDay(thisWeek.from)
  const { directives } = readProfile(tacit)
  const broken = brokenInWeek(tacit)
  const listed = (directive: Directive): Listed => {
    const { id, text, status, source } = directive
    return { id, text, status, source, scope: scopeOf(directive) }
  }
  return {
    zone: zoneName(),
    thisWeek,
    lastWeek,
    change: {
      corrections: changeOf(now, before, 'answered', 'corrected'),
      messy: changeOf(now, before, 'measured', 'messy'),
    },
    learned: directives
      .filter((directive) => isLive(directive) && wasLearned(directive) && directive.createdAt >= since)
      .map(listed),
    retired: directives
      .filter(({ status, evaluatedAt }) => status === 'retired' && evaluatedAt >= since)
      .map((directive) => ({
        ...listed(directive),
        reason: directive.retiredReason ?? '',
        retirement: directive.retirement ?? null,
      })),
    broken,
    comingBack: directives
      .filter((directive) => broken.some(({ id }) => id === directive.id))
      .map((directive) => ({ ...listed(directive), ...recurrenceOf(tacit, directive, since) }))
      .filter(({ times }) => times > 0)
      .toSorted((a, b) => b.times - a.times),
  }
}
