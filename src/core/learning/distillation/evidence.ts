import { clip } from '../../base/text/clip.ts'
import type { Tacit } from '../../context/tacit.ts'
import { workspacesIn } from '../../directives/scopes.ts'
import { forgottenTest } from '../../records/forgotten.ts'
import { everyDirective } from '../../records/history.ts'
import { idsOf } from '../../records/inbox.ts'
import { journalOf, mistakesIn } from '../../records/journal/turns.ts'
import { allowedMessages } from '../../records/messages.ts'
import { normaliseKind } from '../../records/profile/patterns.ts'
import { sendablePatterns } from '../../records/profile/profile.ts'
import { reasonSource, sendableStyleRules } from '../../records/profile/reasons.ts'
import type { EvidenceRef, Profile } from '../../records/profile/schema.ts'
import { isLive, scopeOf } from '../../records/profile/status.ts'
import { elsewhereTest } from '../../records/providers.ts'
import { reportFile, reportSources } from '../../records/reports/file.ts'
import type { Report } from '../../records/reports/file.ts'
import { latestReports, readReport, undistilled } from '../../records/reports/reports.ts'
import type { Undistilled } from '../../records/reports/reports.ts'
import { isExcluded, mayBeSent, settingsOf } from '../../records/settings/settings.ts'
import { directiveSource } from '../../records/sources.ts'
import type { Source } from '../../records/sources.ts'
import { tellingsIn } from '../../records/tellings.ts'
import { numberWorkspaces, outermost, workspaceOf } from '../../store/workspaces.ts'
import { findQuote } from '../../timeline/signals/typed-words.ts'
import { spentTest } from './spent.ts'

const LATEST_READ = 60
const BATCH = 12

export interface Found extends Report {
  ref: EvidenceRef
  sources: Source[]
  /** The user's correction of the turn; empty if there is none. */
  correction: string
  /** The user went on with the conversation, so it was not a one-turn script. */
  answered: boolean
}

interface Batch {
  /** The reports that this batch marks as distilled, usable or not. */
  taken: Undistilled[]
  /** The usable reports among those, oldest first. */
  fresh: Found[]
  /** Reports that an earlier distillation has seen, newest first. */
  earlier: Found[]
  /** Whether more is left for another distillation. */
  more: boolean
}

/** A correction that gave a teaching has been used, and is not evidence a second time. */
function gaveTeaching(tacit: Tacit, sessionId: string, { turn, followUp = '' }: Report): boolean {
  return tellingsIn(tacit, sessionId).some(
    ({ repliesTo, quote }) =>
      followUp !== '' && (repliesTo === turn || findQuote(followUp, quote) !== undefined),
  )
}

function usable(tacit: Tacit, sessionId: string, report: Report | null): Found[] {
  if (!report || !mayBeSent(settingsOf(tacit), report.cwd)) return []
  const sources = reportSources(sessionId, report)
  if (sources.some(forgottenTest(tacit)) || gaveTeaching(tacit, sessionId, report)) return []
  const journal = journalOf(tacit, sessionId)
  const overruled = journal.some(({ turn, corrected }) => turn === report.turn && corrected === 0)
  const correction = overruled ? '' : (report.followUp ?? '')
  const answered = correction !== '' || report.turn > 1 || journal.some(({ corrected }) => corrected !== null)
  const ref = { sessionId, turn: report.turn, trigger: report.trigger }
  return [{ ...report, ref, sources, correction, answered }]
}

/** The next reports that no distillation has seen. One whose correction still waits for listening, or that may not go to this provider, is left for later. */
export function nextBatch(tacit: Tacit): Batch {
  const unheard = new Set(
    allowedMessages(tacit).flatMap(({ correction, sessionId }) => (correction ? [sessionId] : [])),
  )
  const all = undistilled(tacit)
  const isElsewhere = elsewhereTest(tacit)
  const ready = all.filter(
    ({ sessionId, turn }) =>
      !unheard.has(sessionId) && !isElsewhere(tacit.store.read(reportFile(sessionId, turn))?.cwd),
  )
  const taken = ready.slice(0, BATCH)
  const isSeen = (sessionId: string, turn: number): boolean =>
    !all.some((each) => each.sessionId === sessionId && each.turn === turn)
  const isSpent = spentTest(tacit)
  const standing = (sessionId: string, report: Report | null): Found[] =>
    usable(tacit, sessionId, report).filter(({ ref }) => !isSpent(ref))
  return {
    taken,
    fresh: taken.flatMap(({ sessionId, turn }) => standing(sessionId, readReport(tacit, sessionId, turn))),
    earlier: latestReports(tacit, LATEST_READ).flatMap(({ sessionId, report }) =>
      isSeen(sessionId, report.turn) ? standing(sessionId, report) : [],
    ),
    more: ready.length > taken.length,
  }
}

/** Earlier corrections and lessons fill a batch up to these numbers, so that a repeat can be seen. */
const CORRECTIONS = 5
const LESSONS = 3
const PATTERNS = 12
/** How many ended directives are sent from the history, in addition to those still in the profile. */
const ENDED = 24

/** A piece of evidence that the model can cite for a directive. */
export interface Ground {
  /** Whether it is enough by itself: a correction, or a pattern that came again in conversations that the user answered. */
  sufficient: boolean
  reports: EvidenceRef[]
}

export interface DistilEvidence {
  /** What the model is sent. */
  input: object
  sources: Source[]
  grounds: Map<string, Ground>
  /** Workspace paths by the names that the model was given. */
  workspaces: Map<string, string>
}

export function gatherEvidence(tacit: Tacit, profile: Profile, { fresh, earlier }: Batch): DistilEvidence {
  const settings = settingsOf(tacit)
  const reports = [...fresh.toReversed(), ...earlier]
  const pick = (wanted: (report: Found) => unknown, least: number): Found[] =>
    reports.filter(wanted).slice(0, Math.max(least, fresh.filter(wanted).length))
  const corrections = pick(({ correction }) => correction, CORRECTIONS)
  const lessons = pick(({ lesson }) => lesson, LESSONS)
  const all = everyDirective(tacit, profile).slice(-ENDED - profile.directives.length)
  const isElsewhere = elsewhereTest(tacit)
  const directives = all.filter(
    ({ workspace }) => !isExcluded(settings, workspace) && !isElsewhere(workspace),
  )
  const live = directives.filter(isLive)
  const liveIds = idsOf(live)

  const known = [...workspacesIn(profile), ...outermost(reports.flatMap(({ cwd }) => cwd ?? []))]
  const pathOf = (cwd = ''): string => cwd && workspaceOf(cwd, known)
  const folders = [...live.map(scopeOf), ...[...corrections, ...lessons].map(({ cwd }) => pathOf(cwd))]
  const labels = numberWorkspaces(folders.filter(Boolean))
  const grounds = new Map<string, Ground>()
  const ref = (name: string, sufficient: boolean, from: typeof reports): string => {
    grounds.set(name, { sufficient, reports: from.map((report) => report.ref) })
    return name
  }

  const patterns = profile.patterns.filter(({ count }) => count > 0).slice(0, PATTERNS)
  const examples = sendablePatterns(tacit, patterns, 200)
  const style = sendableStyleRules(tacit, profile)
  const sources = [
    ...style.from.map(reasonSource),
    ...[...corrections, ...lessons].flatMap((report) => report.sources),
    ...examples.sources,
    ...directives.map(directiveSource),
  ]

  const input = {
    corrections: corrections.map((report, index) => {
      const fallsUnder = mistakesIn(tacit, report.ref.sessionId, report.turn).filter((id) =>
        liveIds.includes(id),
      )
      const problems = report.problems.slice(0, 3).map(({ what }) => what)
      return {
        ref: ref(`c${index + 1}`, true, [report]),
        workspace: labels.get(pathOf(report.cwd)),
        prompt: report.promptExcerpt ?? '',
        correction: report.correction,
        finding: [...problems, clip(report.explanation, 400)].join(' '),
        betterPrompt: clip(report.improvedPrompt, 400),
        ...(fallsUnder.length > 0 && { fallsUnder }),
      }
    }),
    patterns: patterns.map((pattern, index) => {
      const seenIn = reports.filter(
        ({ answered, problems }) =>
          answered && problems.some(({ kind }) => normaliseKind(kind) === pattern.kind),
      )
      return {
        ref: ref(`p${index + 1}`, seenIn.length >= 2, seenIn),
        ...examples.patterns[index],
        count: pattern.count,
        repeated: seenIn.length >= 2,
      }
    }),
    lessons: lessons.map((report, index) => ({
      ref: ref(`l${index + 1}`, false, [report]),
      workspace: labels.get(pathOf(report.cwd)),
      lesson: clip(report.lesson ?? '', 300),
    })),
    styleRules: style.texts,
    directives: live.map(({ id, text, workspace, source, status, notWorking }) => ({
      id,
      text,
      workspace: labels.get(workspace ?? ''),
      ...(source === 'user' ? { typed: true } : { status, notWorking }),
    })),
    doNotRepeat: directives.filter((directive) => !isLive(directive)).map(({ text }) => text),
  }
  return { input, sources, grounds, workspaces: new Map([...labels].map(([path, label]) => [label, path])) }
}
