import { HARNESS } from '../agents/names.ts'
import { Failure } from '../base/failure.ts'
import { paths } from '../base/paths.ts'
import { clip } from '../base/text/clip.ts'
import type { Tacit } from '../context/tacit.ts'
import { heardOnlyFrom } from '../directives/erase.ts'
import { EVERY_TURN, copyKey, erasedTest, isForgotten, recordForgotten } from '../records/forgotten.ts'
import type { Entry } from '../records/forgotten.ts'
import { endedDirectives } from '../records/history.ts'
import { journalOf } from '../records/journal/turns.ts'
import { readProfile } from '../records/profile/profile.ts'
import { everyReasonRef } from '../records/profile/reasons.ts'
import type { Directive, EvidenceRef } from '../records/profile/schema.ts'
import { dequeue, queuedJobs } from '../records/queue.ts'
import { folderOf, reportSources, reportedTurns } from '../records/reports/file.ts'
import { findShare, readReport, writeReport } from '../records/reports/reports.ts'
import { insideTest } from '../records/settings/settings.ts'
import { turnSource } from '../records/sources.ts'
import { allTellings, tellingsIn } from '../records/tellings.ts'
import { statOf } from '../store/files.ts'
import type { Transaction } from '../store/store.ts'
import { absolutePath, placesOf } from '../store/workspaces.ts'
import { EXCERPT_CHARS, isOwn } from '../timeline/digest.ts'
import type { Timeline } from '../timeline/digest.ts'
import { EVERY_EXCERPT, conversationsIn } from './conversations-in.ts'
import type { Found } from './conversations-in.ts'
import { purgeForgotten } from './purge.ts'
import type { Purged } from './purge.ts'

export type Target = { sessionId: string } | { workspace: string } | { directiveId: string }

type Named = Pick<Directive, 'id' | 'text'>

export interface DirectiveFates {
  /** Deleted for good, with their history and quotes. */
  deleted: Named[]
  /** Distilled from forgotten turns, at least in part. They are Tacit's own words, and stay unless `withDirectives`. */
  kept: Named[]
}

async function conversationsOf(tacit: Tacit, target: Target): Promise<Found> {
  if ('directiveId' in target) return { timelines: [], ids: [] }
  if ('workspace' in target) return conversationsIn(tacit, insideTest([target.workspace]))
  const timeline = await tacit.conversations.read(target.sessionId, EVERY_EXCERPT)
  return { timelines: timeline ? [timeline] : [], ids: [target.sessionId] }
}

/** A typing mistake must not pass for a deletion. A full path is trusted, since its folder may be gone. */
async function requireKnown(tacit: Tacit, target: Target, { timelines, ids }: Found): Promise<void> {
  if ('workspace' in target) {
    const folder = absolutePath(target.workspace)
    if (timelines.length + ids.length === 0 && !paths.isAbsolute(target.workspace) && !statOf(folder))
      throw new Failure('bad-request', folder, { reason: 'unknown-workspace' })
  } else if ('sessionId' in target) {
    const { sessionId } = target
    const isKnown =
      timelines.length + journalOf(tacit, sessionId).length + reportedTurns(tacit.store, sessionId).length >
        0 ||
      queuedJobs(tacit).some(({ session }) => session === sessionId) ||
      reasonsToForget(tacit, target).length + tellingsIn(tacit, sessionId).length > 0 ||
      isForgotten(tacit, { sessionId, at: 0 }) ||
      (await tacit.conversations.has(sessionId))
    if (!isKnown) throw new Failure('no-session', sessionId)
  } else if (!everyDirective(tacit).some(({ id }) => id === target.directiveId)) {
    throw new Failure('unknown-directive', target.directiveId)
  }
}

function turnsToForget(tacit: Tacit, { timelines, ids }: Found): Pick<Entry, 'conversations' | 'turns'> {
  const logged = new Set(timelines.map(({ conversation }) => folderOf(conversation.id)))
  // The journal can be a turn ahead of the log on disk.
  const lastTurn = ({ conversation, turns }: Timeline): number =>
    Math.max(turns.at(-1)?.turn ?? 0, journalOf(tacit, conversation.id).at(-1)?.turn ?? 0)
  return {
    conversations: [
      ...timelines.map((timeline) => ({ id: timeline.conversation.id, through: lastTurn(timeline) })),
      ...ids.filter((id) => !logged.has(folderOf(id))).map((id) => ({ id, through: EVERY_TURN })),
    ],
    turns: timelines.flatMap(({ conversation, turns }) =>
      turns
        .filter((turn) => isOwn(conversation, turn))
        .map((turn) => copyKey(turnSource(conversation, turn))),
    ),
  }
}

/** Other agents' conversations cannot be listed without reading their logs, so a workspace is closed to them by time. */
function cutOffsFor(tacit: Tacit, target: Target): Entry['cutOffs'] {
  if (!('workspace' in target)) return []
  // The clock may be behind the latest message that was found.
  const at = Math.max(tacit.now(), allTellings(tacit).find(({ agent }) => agent !== HARNESS)?.saidAt ?? 0)
  return placesOf(target.workspace).map((key) => ({ kind: 'other-agents', key, at }))
}

function reasonsToForget(tacit: Tacit, target: Target): string[] {
  const isThere = insideTest('workspace' in target ? [target.workspace] : [])
  return everyReasonRef(readProfile(tacit))
    .filter(({ sessionId, cwd }) => isThere(cwd) || ('sessionId' in target && sessionId === target.sessionId))
    .map(({ id }) => id)
}

/** Those that have left `profile.json` and are only in the history too. */
function everyDirective(tacit: Tacit): Directive[] {
  const all = [...endedDirectives(tacit), ...readProfile(tacit).directives]
  return [...new Map(all.map((directive) => [directive.id, directive])).values()]
}

function fatesOf(
  tacit: Tacit,
  target: Target,
  entry: Partial<Entry>,
  withDirectives: boolean,
): DirectiveFates {
  const directives = everyDirective(tacit)
  const isGone = erasedTest(tacit, entry)
  const restsOnGone = ({ sessionId, turn }: EvidenceRef): boolean => {
    const report = readReport(tacit, sessionId, turn) ?? findShare(tacit, sessionId, turn) ?? { turn }
    return reportSources(sessionId, report).some(isGone)
  }
  const heard = heardOnlyFrom(tacit, readProfile(tacit), isGone)
  const named = directives.filter(({ id }) => 'directiveId' in target && id === target.directiveId)
  // One with evidence still has its distilled wording, even if the user has since kept it or said the same.
  const distilled = directives.filter(
    ({ id, evidence }) => evidence.some(restsOnGone) && !heard.some((each) => each.id === id),
  )
  const brief = (list: Directive[]): Named[] => list.map(({ id, text }) => ({ id, text }))
  return {
    deleted: brief([...heard, ...named, ...(withDirectives ? distilled : [])]),
    kept: withDirectives ? [] : brief(distilled),
  }
}

/** Release 1.0.0 filed a fork's first message under the parent's turn, without recording where it came from. */
function traceOldForkNote(tacit: Tacit, tx: Transaction, { conversation, turns }: Timeline): void {
  const index = turns.findIndex((turn) => isOwn(conversation, turn))
  const [copy, first] = [turns[index - 1], turns[index]]
  if (!copy || !first) return
  const isFirst = (text = ''): boolean => text !== '' && clip(text, EXCERPT_CHARS) === first.prompt
  const report = readReport(tacit, conversation.parentId, copy.turn)
  if (report && !report.drewOn && isFirst(report.followUp))
    writeReport(tacit, tx, conversation.parentId, { ...report, drewOn: [turnSource(conversation, first)] })
  for (const job of queuedJobs(tacit))
    if (job.session === conversation.parentId && isFirst(job.note)) dequeue(tx, job)
}

/** What `forget` would do to the directives. */
export async function previewForget(
  tacit: Tacit,
  target: Target,
  withDirectives: boolean,
): Promise<DirectiveFates> {
  const found = await conversationsOf(tacit, target)
  await requireKnown(tacit, target, found)
  return fatesOf(
    tacit,
    target,
    { ...turnsToForget(tacit, found), cutOffs: cutOffsFor(tacit, target) },
    withDirectives,
  )
}

/** Records the target as forgotten, which closes the gate to it, and then deletes what the store holds of it. */
export async function forget(
  tacit: Tacit,
  target: Target,
  withDirectives: boolean,
): Promise<{ removed: Purged; directives: DirectiveFates }> {
  const found = await conversationsOf(tacit, target)
  await requireKnown(tacit, target, found)
  const directives = await tacit.store.write((tx) => {
    for (const timeline of found.timelines) traceOldForkNote(tacit, tx, timeline)
    const entry = { ...turnsToForget(tacit, found), cutOffs: cutOffsFor(tacit, target) }
    const fates = fatesOf(tacit, target, entry, withDirectives)
    recordForgotten(tx, {
      ...entry,
      reasons: reasonsToForget(tacit, target),
      directives: fates.deleted.map(({ id }) => id),
    })
    return fates
  })
  return { removed: await purgeForgotten(tacit), directives }
}
