import { clip } from '../../base/text/clip.ts'
import type { Tacit } from '../../context/tacit.ts'
import { workspacesIn } from '../../directives/scopes.ts'
import { MAX_CHARS } from '../../directives/wording.ts'
import { forgottenTest } from '../../records/forgotten.ts'
import { journalRow, mistakesIn } from '../../records/journal/turns.ts'
import { normaliseKind } from '../../records/profile/patterns.ts'
import { sendablePatterns } from '../../records/profile/profile.ts'
import type { EvidenceRef, Profile } from '../../records/profile/schema.ts'
import { isLive } from '../../records/profile/status.ts'
import { reportSources } from '../../records/reports/file.ts'
import { latestReports } from '../../records/reports/reports.ts'
import { isExcluded, mayBeSent, settingsOf } from '../../records/settings/settings.ts'
import { directiveSource } from '../../records/sources.ts'
import type { Source } from '../../records/sources.ts'
import { numberWorkspaces, outermost, workspaceOf } from '../../store/workspaces.ts'

const REPORTS_READ = 60
const CORRECTIONS = 5
const LESSONS = 3
const PATTERNS = 12

/** One thing that a directive can rest on. */
export interface Ground {
  /** Whether it is enough by itself: the user's own words, or a repeated pattern. */
  sufficient: boolean
  reports: EvidenceRef[]
  /** For a correction, the directives that its mistake fell under. */
  fallsUnder?: string[] | undefined
}

/** One turn is one piece of evidence, however many patterns and lessons came of it. */
export function isFounded(grounds: readonly Ground[]): boolean {
  const turns = new Set(
    grounds.flatMap(({ reports }) => reports.map(({ sessionId, turn }) => `${sessionId}/${turn}`)),
  )
  return turns.size > 1 || grounds.some(({ sufficient }) => sufficient)
}

export interface DistilEvidence {
  /** What the model is sent. */
  input: object
  sources: Source[]
  grounds: Map<string, Ground>
  /** Workspace paths by the names that the model was given. */
  workspaces: Map<string, string>
}

export function gatherEvidence(tacit: Tacit, profile: Profile): DistilEvidence {
  const settings = settingsOf(tacit)
  const forgotten = forgottenTest(tacit)
  const reports = latestReports(tacit, REPORTS_READ)
    .filter(
      ({ sessionId, report }) =>
        mayBeSent(settings, report.cwd) && !reportSources(sessionId, report).some(forgotten),
    )
    .map(({ sessionId, report }) => ({
      ...report,
      ref: { sessionId, turn: report.turn, trigger: report.trigger },
      sources: reportSources(sessionId, report),
    }))
  const corrections = reports
    .filter(({ followUp, ref }) => followUp && journalRow(tacit, ref.sessionId, ref.turn)?.corrected !== 0)
    .slice(0, CORRECTIONS)
    .map((report) => ({ ...report, fallsUnder: mistakesIn(tacit, report.ref.sessionId, report.turn) }))
  const lessons = reports.filter(({ lesson }) => lesson).slice(0, LESSONS)
  const directives = profile.directives.filter(({ workspace }) => !isExcluded(settings, workspace))
  const live = directives.filter(isLive)

  const known = [...workspacesIn(profile), ...outermost(reports.flatMap(({ cwd }) => cwd ?? []))]
  const pathOf = (cwd: string | undefined): string | undefined => (cwd ? workspaceOf(cwd, known) : undefined)
  const labels = numberWorkspaces(
    [
      ...live.map(({ workspace }) => workspace),
      ...[...corrections, ...lessons].map(({ cwd }) => pathOf(cwd)),
    ].flatMap((path) => path ?? []),
  )
  const grounds = new Map<string, Ground>()
  const ref = (name: string, sufficient: boolean, from: typeof reports, fallsUnder?: string[]): string => {
    grounds.set(name, { sufficient, reports: from.map((report) => report.ref), fallsUnder })
    return name
  }

  const patterns = profile.patterns.filter(({ count }) => count > 0).slice(0, PATTERNS)
  const examples = sendablePatterns(tacit, patterns, 200)
  const sources = [
    ...[...corrections, ...lessons].flatMap((report) => report.sources),
    ...examples.sources,
    ...directives.map(directiveSource),
  ]

  const input = {
    corrections: corrections.map((report, index) => ({
      ref: ref(`c${index + 1}`, true, [report], report.fallsUnder),
      workspace: labels.get(pathOf(report.cwd) ?? ''),
      prompt: clip(report.promptExcerpt ?? '', 120),
      correction: clip(report.followUp ?? '', 200),
      ...(report.fallsUnder.length > 0 && { fallsUnder: report.fallsUnder }),
    })),
    patterns: patterns.map((pattern, index) => ({
      ref: ref(
        `p${index + 1}`,
        pattern.count >= 2,
        reports.filter(({ problems }) => problems.some(({ kind }) => normaliseKind(kind) === pattern.kind)),
      ),
      kind: pattern.kind,
      count: pattern.count,
      example: examples.patterns[index]?.example,
    })),
    lessons: lessons.map((report, index) => ({
      ref: ref(`l${index + 1}`, false, [report]),
      workspace: labels.get(pathOf(report.cwd) ?? ''),
      lesson: clip(report.lesson ?? '', 300),
    })),
    styleRules: profile.styleRules.map(({ rule }) => clip(rule, 300)),
    directives: live.map(({ id, text, workspace, source, status, notWorking }) => ({
      id,
      text: clip(text, MAX_CHARS),
      workspace: labels.get(workspace ?? ''),
      ...(source === 'user' ? { typed: true } : { status, notWorking }),
    })),
    doNotRepeat: directives
      .filter((directive) => !isLive(directive))
      .map(({ text }) => clip(text, MAX_CHARS)),
  }
  return { input, sources, grounds, workspaces: new Map([...labels].map(([path, label]) => [label, path])) }
}
