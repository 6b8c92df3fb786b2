import type { Route } from '../base/route.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'
import { isClaimed } from './claims.ts'
import { allowedJudgements } from './judgements.ts'
import { allowedMessages, isListening } from './messages.ts'
import type { Schedule } from './messages.ts'
import { isPaused, settingsOf } from './settings/settings.ts'

export type AnalysisKind = 'auto' | 'correction' | 'good'

/** A piece of queued work. Its row survives a restart, and is deleted when the work is done or dropped. */
export interface Job extends Schedule, Route {
  kind: AnalysisKind | 'distil' | 'style' | 'checks'
  /** Empty for a distillation and for check proposals, of which each kind is queued at most once. */
  session: string
  turn: number
  cwd: string
  /** The masked note on a mark or a thumbs-down, in a job that release 1.0.0 queued. */
  note: string
  queuedAt: number
}

export const isAnalysis = (job: Job): job is Job & { kind: AnalysisKind } =>
  job.kind !== 'distil' && job.kind !== 'style' && job.kind !== 'checks'

export const claimOf = (job: Job): string => `job:${job.id}`

/** Whether an earlier try failed. `tries` also counts the one in progress. */
export const hasFailed = (tacit: Tacit, job: Job): boolean =>
  job.tries > Number(isClaimed(tacit, claimOf(job)))

export function enqueue(
  tacit: Tacit,
  tx: Transaction,
  job: Pick<Job, 'kind'> & Partial<Pick<Job, 'session' | 'turn' | 'cwd' | 'provider' | 'model'>>,
): void {
  const { kind, session = '', turn = 0, cwd = '', provider = '', model = '' } = job
  const queued = tacit.store.get<Job>(
    'SELECT * FROM queue WHERE kind = ? AND session = ? AND turn = ?',
    kind,
    session,
    turn,
  )
  // A correction's analysis replaces any other that is queued for the turn.
  if (kind === 'correction') tx.run('DELETE FROM queue WHERE session = ? AND turn = ?', session, turn)
  const [queuedAt, note] = [tacit.now(), queued?.note ?? '']
  tx.save('queue', { kind, session, turn, cwd, provider, model, note, queuedAt, dueAt: queuedAt })
  tx.changed('queue')
}

/** In the order in which they run: corrections, then jobs that the daily cap does not count, then the other analyses. */
export function queuedJobs({ store }: Tacit): Job[] {
  return store.all(`SELECT * FROM queue ORDER BY kind != 'correction', kind IN ('auto', 'good'), id`)
}

/** The jobs that the settings allow now. The others stay queued. */
export function allowedJobs(tacit: Tacit): Job[] {
  if (isPaused(tacit)) return []
  const { autoAnalyze } = settingsOf(tacit)
  return queuedJobs(tacit).filter((job) =>
    job.kind === 'checks' ? isListening(tacit) : autoAnalyze || !isAnalysis(job),
  )
}

/** The messages, turns and jobs that the settings allow now, in the order in which they run. */
export const allowedWork = (tacit: Tacit): (Schedule & Route)[] => [
  ...allowedMessages(tacit),
  ...allowedJudgements(tacit),
  ...allowedJobs(tacit),
]

export function dequeue(tx: Transaction, job: Job): void {
  tx.run('DELETE FROM queue WHERE id = ?', job.id)
  // A trial's verdict may have waited for this job.
  if (job.kind === 'correction') tx.changed('journal')
}

export function dequeueCorrection(tx: Transaction, sessionId: string, turn: number): void {
  tx.run(`DELETE FROM queue WHERE kind = 'correction' AND session = ? AND turn = ?`, sessionId, turn)
}

export const queuedTurns = (tacit: Tacit, sessionId: string): number[] =>
  queuedJobs(tacit).flatMap((job) => (job.session === sessionId ? [job.turn] : []))
