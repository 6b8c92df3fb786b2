import { HARNESS } from '../agents/names.ts'
import { Failure } from '../base/failure.ts'
import { paths } from '../base/paths.ts'
import { clip } from '../base/text/clip.ts'
import type { Tacit } from '../context/tacit.ts'
import { traceDirectives } from '../directives/erase.ts'
import { workspacesIn } from '../directives/scopes.ts'
import { EVERY_TURN, copyKey, isForgotten, recordForgotten } from '../records/forgotten.ts'
import type { Entry } from '../records/forgotten.ts'
import { hookSession } from '../records/hook-sessions.ts'
import { journalOf, journalledFolders } from '../records/journal/turns.ts'
import { editProfile, readProfile } from '../records/profile/profile.ts'
import { everyReasonRef } from '../records/profile/reasons.ts'
import { dequeue, queuedJobs } from '../records/queue.ts'
import { folderOf, reportedTurns } from '../records/reports/file.ts'
import { readReport, writeReport } from '../records/reports/reports.ts'
import { withFormerPaths } from '../records/settings/change.ts'
import { insideTest } from '../records/settings/settings.ts'
import { watchFolder } from '../records/settings/watch.ts'
import { turnSource } from '../records/sources.ts'
import { allTellings, tellingsIn } from '../records/tellings.ts'
import { statOf } from '../store/files.ts'
import type { Transaction } from '../store/store.ts'
import { absolutePath, placesOf, workspaceOf } from '../store/workspaces.ts'
import { EXCERPT_CHARS, isOwn } from '../timeline/digest.ts'
import type { Timeline } from '../timeline/digest.ts'
import { knownBackups } from './backup.ts'
import { EVERY_EXCERPT, conversationsIn } from './conversations-in.ts'
import type { Found } from './conversations-in.ts'
import { eraseFromFiles, filesWith, knownRuleFiles } from './forget-files.ts'
import { planForget } from './forget-plan.ts'
import type { DirectiveFates, Plan } from './forget-plan.ts'
import { purgeForgotten } from './purge.ts'
import type { Purged } from './purge.ts'
import { purgeReplaced } from './restore.ts'
import type { Open } from './restore.ts'

export type Target = { sessionId: string } | { workspace: string } | { directiveId: string }

/** What a `forget` does, or would do. */
export interface Forgetting {
  directives: DirectiveFates
  /** How many 👎 reasons and style rules go. */
  reasons: number
  /** The workspaces inside the one that is forgotten, and its former paths. They go with it. */
  workspaces: string[]
  /** The rule files that have the words of a deleted directive. Afterwards, only where Tacit did not write them. */
  files: string[]
  /** The user's own backups, which are not changed. */
  backups: string[]
}

/** What a target covers. */
interface Covered extends Found {
  /** A workspace's folder, and the paths that it has had. */
  folders: string[]
}

async function coveredBy(tacit: Tacit, target: Target): Promise<Covered> {
  const covered: Covered = { timelines: [], ids: [], folders: [] }
  if ('workspace' in target) {
    watchFolder(tacit, target.workspace)
    covered.folders = withFormerPaths(tacit, target.workspace)
    Object.assign(covered, await conversationsIn(tacit, insideTest(covered.folders)))
  } else if ('sessionId' in target) {
    const timeline = await tacit.conversations.read(target.sessionId, EVERY_EXCERPT)
    Object.assign(covered, { timelines: timeline ? [timeline] : [], ids: [target.sessionId] })
  }
  await requireKnown(tacit, target, covered)
  return covered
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
      everyReasonRef(readProfile(tacit)).some((ref) => ref.sessionId === sessionId) ||
      traceDirectives(tacit).some(({ said }) => said.some((source) => source.sessionId === sessionId)) ||
      tellingsIn(tacit, sessionId).length > 0 ||
      hookSession(tacit, sessionId) ||
      isForgotten(tacit, { sessionId, at: 0 }) ||
      (await tacit.conversations.has(sessionId))
    if (!isKnown) throw new Failure('no-session', sessionId)
  } else if (!traceDirectives(tacit).some(({ directive }) => directive.id === target.directiveId)) {
    throw new Failure('unknown-directive', target.directiveId)
  }
}

function entryFor(tacit: Tacit, target: Target, { timelines, ids, folders }: Covered): Partial<Entry> {
  const logged = new Set(timelines.map(({ conversation }) => folderOf(conversation.id)))
  const unlogged = ids.filter((id) => !logged.has(folderOf(id)))
  // The journal can be a turn ahead of the log on disk.
  const lastTurn = ({ conversation, turns }: Timeline): number =>
    Math.max(turns.at(-1)?.turn ?? 0, journalOf(tacit, conversation.id).at(-1)?.turn ?? 0)

  // Other agents' logs are read only on request, and number their turns in their own way, so they are closed by time.
  const tellings = allTellings(tacit).filter(({ agent }) => agent !== HARNESS)
  const foreign = unlogged.filter(
    (id) => hookSession(tacit, id) || tellings.some((each) => each.sessionId === id),
  )
  // The clock may be behind the latest message that was found.
  const at = Math.max(tacit.now(), tellings[0]?.saidAt ?? 0)
  return {
    conversations: [
      ...timelines.map((timeline) => ({ id: timeline.conversation.id, through: lastTurn(timeline) })),
      ...unlogged.map((id) => ({
        id,
        through: foreign.includes(id) ? (hookSession(tacit, id)?.turn ?? 0) : EVERY_TURN,
      })),
    ],
    turns: timelines.flatMap(({ conversation, turns }) =>
      turns
        .filter((turn) => isOwn(conversation, turn))
        .map((turn) => copyKey(turnSource(conversation, turn))),
    ),
    cutOffs: [
      ...folders.flatMap(placesOf).map((key) => ({ kind: 'other-agents', key, at })),
      ...foreign.map((key) => ({ kind: 'session', key, at })),
    ],
    directives: 'directiveId' in target ? [target.directiveId] : [],
  }
}

function otherWorkspaces(tacit: Tacit, { timelines, folders }: Covered): string[] {
  const scoped = workspacesIn(readProfile(tacit))
  const known = [
    ...scoped,
    ...journalledFolders(tacit),
    ...timelines.map(({ conversation }) => conversation.cwd),
  ]
  const named = folders.slice(0, 1).flatMap(placesOf)
  return [...new Set(known.filter(insideTest(folders)).map((cwd) => workspaceOf(cwd, scoped)))].filter(
    (folder) => !named.some((place) => paths.isInside(place, folder)),
  )
}

/** The plan's wordings that no directive has once it is carried out. */
function goneWordings(tacit: Tacit, { wordings, directives: { deleted } }: Plan): string[] {
  const staying = readProfile(tacit).directives.filter(({ id }) => !deleted.some((each) => each.id === id))
  return wordings.filter((wording) => !staying.some(({ text }) => text === wording))
}

const describe = (tacit: Tacit, found: Covered, plan: Plan): Omit<Forgetting, 'files'> => ({
  directives: plan.directives,
  reasons: plan.reasons.count,
  workspaces: otherWorkspaces(tacit, found),
  backups: knownBackups(tacit.store),
})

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

export async function previewForget(
  tacit: Tacit,
  target: Target,
  withDirectives: boolean,
): Promise<Forgetting> {
  const found = await coveredBy(tacit, target)
  const plan = planForget(tacit, [entryFor(tacit, target, found)], withDirectives)
  return {
    ...describe(tacit, found, plan),
    files: filesWith(knownRuleFiles(tacit), goneWordings(tacit, plan)),
  }
}

/** Records the target as forgotten, which closes the gate to it, and then deletes it from the store and Tacit's copies. */
export async function forget(
  tacit: Tacit,
  target: Target,
  withDirectives: boolean,
  open: Open,
): Promise<Forgetting & { removed: Purged }> {
  const found = await coveredBy(tacit, target)
  const files = knownRuleFiles(tacit)
  const [planned, done] = await tacit.store.write((tx) => {
    for (const timeline of found.timelines) traceOldForkNote(tacit, tx, timeline)
    const entry = entryFor(tacit, target, found)
    const plan = planForget(tacit, [entry], withDirectives)
    recordForgotten(tx, {
      ...entry,
      reasons: plan.reasons.ids,
      directives: plan.directives.deleted.map(({ id }) => id),
    })
    // The history that shows that these were not typed may be about to go.
    editProfile(tacit, tx, ({ directives }) => {
      for (const each of directives) if (plan.from.has(each.id)) each.from = plan.from.get(each.id)
    })
    return [plan, describe(tacit, found, plan)] as const
  })
  const removed = await purgeForgotten(tacit)
  const erase = async (wordings: string[]): Promise<string[]> => {
    const gone = goneWordings(tacit, { ...planned, wordings })
    await tacit.store.write(() => eraseFromFiles(tacit, files, gone))
    return gone
  }
  // A rule file can still have a directive that a restore took out of the store.
  const gone = [...(await erase(planned.wordings)), ...(await erase(await purgeReplaced(tacit, open)))]
  return { ...done, removed, files: filesWith(files, gone) }
}
