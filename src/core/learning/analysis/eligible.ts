import type { Tacit } from '../../context/tacit.ts'
import { withoutForgotten } from '../../records/forgotten.ts'
import { journalOf, latestCorrected } from '../../records/journal/turns.ts'
import { reportedTurns } from '../../records/reports/file.ts'
import { isExcluded, requireReadableSettings, settingsOf } from '../../records/settings/settings.ts'
import { excerptLimits, isOwn } from '../../timeline/digest.ts'
import type { Timeline } from '../../timeline/digest.ts'
import { requireTimeline } from './subject.ts'

export interface Candidate {
  sessionId: string
  turn: number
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
  const corrected = new Set(
    journalOf(tacit, sessionId).flatMap((row) => (row.corrected === 1 ? [row.turn] : [])),
  )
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
  for (const log of (await tacit.conversations.list()).toSorted((a, b) => b.changedAt - a.changedAt)) {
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
  sessionId: string | undefined,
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
