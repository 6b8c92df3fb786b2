import { clip } from '../base/text/clip.ts'
import type { Tacit } from '../context/tacit.ts'
import { forgetTeachings } from '../directives/erase.ts'
import type { ForgottenTeachings } from '../directives/erase.ts'
import type { Editing } from '../directives/recorder.ts'
import { editDirectives } from '../directives/settle.ts'
import { renderSteering } from '../directives/steering-text.ts'
import { forgetChecks } from '../records/checks.ts'
import { readFact, writeFact } from '../records/facts.ts'
import { entriesTest, erasedTest, keepCutOffs, recordStamp } from '../records/forgotten.ts'
import type { Entry } from '../records/forgotten.ts'
import {
  deleteTurn,
  journalRow,
  journalledTurns,
  recordJudgement,
  recordVoice,
} from '../records/journal/turns.ts'
import { directivesInHistory } from '../records/history.ts'
import { allItems, deleteItem } from '../records/inbox.ts'
import { forgetJudgements } from '../records/judgements.ts'
import { allNotes, deleteNote } from '../records/notes.ts'
import { EXAMPLE_CHARS, USUAL_KINDS, dropExample, knownKinds, uncount } from '../records/profile/patterns.ts'
import { editProfile, exampleSources, readProfile } from '../records/profile/profile.ts'
import { everyReasonRef, purgeReasons, reasonSource } from '../records/profile/reasons.ts'
import type { EvidenceRef, Profile } from '../records/profile/schema.ts'
import { dequeue, dequeueCorrection, isAnalysis, queuedJobs } from '../records/queue.ts'
import { folderPath, reportFile, reportKey, reportSources } from '../records/reports/file.ts'
import {
  clearedShares,
  everyReport,
  removeReports,
  reportFolders,
  takeShare,
} from '../records/reports/reports.ts'
import type { ReportFile, Share } from '../records/reports/reports.ts'
import type { IsGone } from '../records/sources.ts'
import { eraseFromSteering } from '../records/steering.ts'
import { clearWatches } from '../records/watches.ts'
import type { Store, Transaction } from '../store/store.ts'

// Deletes from the store all that the record of what was forgotten names. Running it again is harmless.

export interface Purged extends Omit<ForgottenTeachings, 'reworded'> {
  reports: number
  turns: number
  jobs: number
  examples: number
}

function purgeJournal(tacit: Tacit, tx: Transaction, isGone: IsGone): Pick<Purged, 'turns' | 'jobs'> {
  const turns = journalledTurns(tacit).filter(isGone)
  for (const { sessionId, turn } of turns) deleteTurn(tx, sessionId, turn)
  const jobs = queuedJobs(tacit).filter(
    (job) => isAnalysis(job) && isGone({ sessionId: job.session, turn: job.turn }),
  )
  for (const job of jobs) dequeue(tx, job)
  for (const note of allNotes(tacit)) {
    const { session, turn, source } = note
    if (!isGone(source) && !isGone({ sessionId: session, turn })) continue
    deleteNote(tx, note)
    // The turn that a forgotten fork corrected goes back to what its own conversation says of it.
    recordVoice(tx, session, turn, 'judged', null)
    if (journalRow(tacit, session, turn)?.corrected === 1) continue
    recordJudgement(tx, session, turn, undefined, [])
    dequeueCorrection(tx, session, turn)
  }
  return { turns: turns.length, jobs: jobs.length }
}

interface GoneReports {
  files: ReportFile[]
  /** Of the reports that had been cleared. */
  shares: (Share & { sessionId: string })[]
}

function purgeReports(
  tacit: Tacit,
  tx: Transaction,
  all: readonly ReportFile[],
  isGone: IsGone,
): GoneReports {
  const files = all.filter(
    ({ sessionId, turn, report }) =>
      reportSources(sessionId, report ?? { turn }).some(isGone) &&
      // Another process may have purged it since it was read.
      tacit.store.stamp(reportFile(sessionId, turn).name) !== '',
  )
  removeReports(tx, files)
  const shares = clearedShares(tacit)
    .filter(({ sessionId, share }) => reportSources(sessionId, share).some(isGone))
    .filter(({ sessionId, share }) => takeShare(tacit, tx, sessionId, share.turn))
    .map(({ sessionId, share }) => ({ ...share, sessionId }))
  return { files, shares }
}

/** Returns how many examples went. */
function purgePatterns(profile: Profile, { files, shares }: GoneReports, isGone: IsGone): number {
  const reports = files.flatMap(({ report }) => report ?? [])
  for (const share of [...reports, ...shares]) uncount(profile, share)
  // The earliest releases did not record where an example came from.
  const quoted = new Set(
    reports.flatMap(({ problems }) => problems.map(({ what }) => clip(what, EXAMPLE_CHARS))),
  )
  const gone = profile.patterns.filter(
    (pattern) =>
      pattern.lastExample && (quoted.has(pattern.lastExample) || exampleSources(pattern).some(isGone)),
  )
  for (const pattern of gone) dropExample(pattern)
  // The model may have named a kind after the forgotten words.
  profile.patterns = profile.patterns.filter(
    (pattern) => USUAL_KINDS.includes(pattern.kind) || !gone.includes(pattern),
  )
  for (const verdict of profile.feedbackLog) verdict.patternKinds = knownKinds(profile, verdict.patternKinds)
  return gone.length
}

/** A directive loses the evidence that has gone. A proposal that rests on any goes with it. */
function purgeDirectives(
  { tacit, tx, profile }: Editing,
  { files, shares }: GoneReports,
  isGone: IsGone,
): void {
  const deleted = new Set([...files, ...shares].map(reportKey))
  const isLost = ({ sessionId, turn }: EvidenceRef): boolean =>
    isGone({ sessionId, turn }) || deleted.has(reportKey({ sessionId, turn }))
  profile.directives = profile.directives.filter(({ id }) => !isGone({ directiveId: id }))
  for (const directive of profile.directives)
    directive.evidence = directive.evidence.filter((ref) => !isLost(ref))
  for (const { id, evidence } of allItems(tacit)) if (evidence?.some(isLost)) deleteItem(tx, id)
}

async function purgeRecords(tacit: Tacit, also: Partial<Entry> = {}): Promise<Purged> {
  const { store } = tacit
  await store.write((tx) => keepCutOffs(tacit, tx))
  const [stamp, isErased, isAlso] = [recordStamp(store), erasedTest(tacit), entriesTest([also])]
  const isGone: IsGone = (source) => isErased(source) || isAlso(source)
  // The gate stores no more reports from these sources, so the files can be read outside the lock.
  const files = await everyReport(store)
  const purged = await store.write((tx) => {
    const { reworded, ...teachings } = editProfile(tacit, tx, (profile) =>
      forgetTeachings(tacit, tx, profile, isGone),
    )
    // A directive that lost its wording stays, but whatever repeats that wording goes.
    editProfile(tacit, tx, ({ directives }) => {
      for (const each of directives)
        if (reworded.includes(each.id) && each.check?.by === 'model') delete each.check
    })
    const isStale: IsGone = (source) => isGone(source) || reworded.includes(source.directiveId ?? '')
    const gone = purgeReports(tacit, tx, files, isStale)
    const journal = purgeJournal(tacit, tx, isGone)
    forgetChecks(tacit, tx, isGone)
    forgetJudgements(tacit, tx, isStale)
    clearWatches(tx)
    // A restore leaves a conversation the words of directives that the store no longer has. Their origin is unknown.
    const known = new Set([
      ...directivesInHistory(tacit),
      ...readProfile(tacit).directives.map(({ id }) => id),
    ])
    const isUnknown: IsGone = ({ directiveId }) => Boolean(directiveId && !known.has(directiveId))
    eraseFromSteering(tacit, tx, (source) => isStale(source) || isUnknown(source), renderSteering)
    writeFact(tx, 'purged', stamp)
    const examples = editDirectives(tacit, tx, (editing) => {
      const { profile } = editing
      purgeDirectives(editing, gone, isGone)
      purgeReasons(profile, isGone)
      return purgePatterns(profile, gone, isStale)
    })
    return { reports: gone.files.length, ...journal, examples, ...teachings }
  })
  store.eraseDeleted()
  return purged
}

/** Copies of damaged files and half-written ones cannot be searched, so all that could hold a conversation's words go. */
function removeCopies(store: Store, tx: Transaction): void {
  const isCopy = (name: string): boolean => /\.(?:damaged|tmp)-/.test(name)
  for (const name of store.list(''))
    if (/^(?:profile\.json|tacit\.db)/.test(name) && isCopy(name)) tx.remove(name)
  for (const folder of reportFolders(store).map(folderPath)) {
    const copies = store.list(folder).filter((name) => /^\d+\.json\./.test(name) && isCopy(name))
    for (const name of copies) tx.remove(`${folder}/${name}`)
    if (copies.length > 0) tx.remove(`${folder}/`)
  }
}

/** `also` goes without being recorded as forgotten. */
export async function purgeForgotten(tacit: Tacit, also?: Partial<Entry>): Promise<Purged> {
  const { store } = tacit
  const purged = await purgeRecords(tacit, also)
  // A transaction of its own, since the one before sets aside any damaged file that it rewrites.
  await store.write((tx) => removeCopies(store, tx))
  // Earlier releases logged a provider's error whole, and it can quote the request.
  store.problems.clear()
  return purged
}

/** Purges again if an older database or profile was put back by hand, or a `forget` was cut short. */
export async function catchUpOnForgetting(tacit: Tacit): Promise<void> {
  const stamp = recordStamp(tacit.store)
  if (stamp === '') return
  const isGone = erasedTest(tacit)
  const profile = readProfile(tacit)
  const { directives, patterns } = profile
  const isBehind =
    readFact(tacit.store, 'purged') !== stamp ||
    directives.some(({ id }) => isGone({ directiveId: id })) ||
    patterns.some((pattern) => pattern.lastExample && exampleSources(pattern).some(isGone)) ||
    everyReasonRef(profile).map(reasonSource).some(isGone)
  if (isBehind) await purgeRecords(tacit)
}
