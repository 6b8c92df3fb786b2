import { Failure, asFailure } from '../../base/failure.ts'
import type { Route } from '../../base/route.ts'
import type { Tacit } from '../../context/tacit.ts'
import { BOOTSTRAP_CLAIM } from '../../records/bulk-runs.ts'
import type { BulkRun } from '../../records/bulk-runs.ts'
import { withClaim } from '../../records/claims.ts'
import { withoutForgotten } from '../../records/forgotten.ts'
import { correctedTurns, latestCorrected } from '../../records/journal/turns.ts'
import { readProfile } from '../../records/profile/profile.ts'
import { enqueue } from '../../records/queue.ts'
import { reportedTurns } from '../../records/reports/file.ts'
import { isExcluded, requireReadableSettings, settingsOf } from '../../records/settings/settings.ts'
import type { TurnId } from '../../records/sources.ts'
import { excerptLimits, isOwn } from '../../timeline/digest.ts'
import type { Timeline } from '../../timeline/digest.ts'
import { withRun } from '../../usage/open-run.ts'
import type { OpenRun, WithRun } from '../../usage/open-run.ts'
import { distil } from '../distillation/distil.ts'
import { analyse } from './analyse.ts'
import { Bulk } from './bulk.ts'
import { requireTimeline, subjectOf } from './subject.ts'

interface Candidate extends TurnId {
  endedAt: number
  corrected: boolean
  eligible: boolean
}

/** How far back the journal is searched for corrected turns that have no report. */
const CORRECTED_READ = 500
const LIMITS = excerptLimits(1)

function candidatesIn(tacit: Tacit, { conversation, turns }: Timeline): Candidate[] {
  if (isExcluded(settingsOf(tacit), conversation.cwd)) return []
  const { id: sessionId } = conversation
  const reported = new Set(reportedTurns(tacit.store, sessionId))
  const corrected = correctedTurns(tacit, sessionId)
  return withoutForgotten(tacit, conversation, turns)
    .filter((turn) => turn.finished && isOwn(conversation, turn))
    .map(({ turn, endedAt, continuation, prompt }) => ({
      sessionId,
      turn,
      endedAt,
      corrected: corrected.has(turn),
      eligible: !continuation && prompt.trim() !== '' && !reported.has(turn),
    }))
}

const best = (candidates: Candidate[], limit: number): Candidate[] =>
  candidates
    .filter(({ eligible }) => eligible)
    .toSorted((a, b) => Number(b.corrected) - Number(a.corrected) || b.endedAt - a.endedAt || b.turn - a.turn)
    .slice(0, limit)

/** Reads only as many logs as it takes: those of the journal's corrected turns, then the most recently changed. */
async function candidatesOnDisk(tacit: Tacit, limit: number): Promise<Candidate[]> {
  const found = new Map<string, Candidate[]>()
  const chosen = (): Candidate[] => best([...found.values()].flat(), limit)
  for (const { session, turn } of latestCorrected(tacit, CORRECTED_READ)) {
    if (chosen().filter((candidate) => candidate.corrected).length >= limit) return [...found.values()].flat()
    if (found.has(session) || reportedTurns(tacit.store, session).includes(turn)) continue
    const timeline = await tacit.conversations.read(session, LIMITS)
    found.set(session, timeline ? candidatesIn(tacit, timeline) : [])
  }
  for (const log of await tacit.conversations.list()) {
    const last = chosen()[limit - 1]
    if (last && (last.corrected || last.endedAt > log.changedAt)) break
    const read = await tacit.conversations.readListed(log, LIMITS)
    if (read.outcome === 'read') found.set(read.timeline.conversation.id, candidatesIn(tacit, read.timeline))
  }
  return [...found.values()].flat()
}

/** The turns that a bootstrap would analyse, oldest first, and how many it passes over on the way to them. */
export async function eligibleTurns(
  tacit: Tacit,
  sessionId: string,
  limit: number,
): Promise<{ turns: Candidate[]; skipped: number }> {
  requireReadableSettings(tacit)
  const candidates = sessionId
    ? candidatesIn(tacit, await requireTimeline(tacit, sessionId))
    : await candidatesOnDisk(tacit, limit)
  const turns = best(candidates, limit).toSorted((a, b) => a.endedAt - b.endedAt || a.turn - b.turn)
  const from = turns.length === limit ? (turns[0]?.endedAt ?? 0) : 0
  return { turns, skipped: candidates.filter(({ eligible, endedAt }) => !eligible && endedAt >= from).length }
}

export interface Bootstrapped extends Pick<BulkRun, 'analyzed' | 'failed'> {
  skipped: number
  /** How many directives are stored now. */
  directives: number
  bulk: BulkRun
}

/** Returns the route of the last turn that was analysed, if any was. */
async function analyseAll(bulk: Bulk, turns: readonly Candidate[]): Promise<Route | undefined> {
  const { tacit, run } = bulk
  const timelines = new Map<string, Promise<Timeline>>()
  const { bootstrapConcurrency } = settingsOf(tacit)
  const outcomes = await bulk.analyseEach(turns, bootstrapConcurrency, async ({ sessionId, turn }) => {
    const timeline = timelines.get(sessionId) ?? requireTimeline(tacit, sessionId)
    timelines.set(sessionId, timeline)
    const subject = subjectOf(tacit, await timeline, turn)
    await analyse(tacit, run, subject, 'bootstrap', () => false)
    return { provider: subject.turn.provider, model: subject.turn.model }
  })
  return outcomes.findLast((outcome): outcome is Route => !(outcome instanceof Failure))
}

async function distilOrQueue(bulk: Bulk, route: Route, sessionId: string): Promise<void> {
  const { tacit, run } = bulk
  const outcome = bulk.stoppedBy ?? (await distil(tacit, run, route, sessionId, false).catch(asFailure))
  if (outcome instanceof Failure) bulk.stop(outcome)
  // The analyses are paid for, so their distillation is queued, unless the user asked for the spending to stop.
  if (outcome !== true && !bulk.cancelled)
    await tacit.store.write((tx) => enqueue(tacit, tx, { kind: 'distil', ...route }))
}

/** Analyses past turns, then distils once. Only one bootstrap runs at a time, across all processes. */
export function bootstrap(tacit: Tacit, sessionId: string, limit: number): Promise<WithRun<Bootstrapped>> {
  const work = async (run: OpenRun): Promise<Bootstrapped> => {
    const eligible = await eligibleTurns(tacit, sessionId, limit)
    const bulk = new Bulk(tacit, run, 'bootstrap', sessionId)
    await bulk.track(async () => {
      const route = await analyseAll(bulk, eligible.turns)
      if (route) await distilOrQueue(bulk, route, sessionId)
    })
    const { analyzed, failed, done, total } = bulk.progress
    const skipped = eligible.skipped + done - analyzed - failed
    const directives = readProfile(tacit).directives.length
    Object.assign(run.results, { requested: limit, eligible: total, analyzed, skipped, directives })
    const result = { analyzed, skipped, failed, directives, bulk: bulk.progress }
    const failure = bulk.stoppedBy ?? (analyzed === 0 ? bulk.lastFailure : undefined)
    if (failure) throw failure.with(result)
    return result
  }
  const subject = { type: 'bootstrap', trigger: 'bootstrap', sessionId } as const
  return withClaim(tacit, BOOTSTRAP_CLAIM, () => withRun(tacit, subject, work))
}
