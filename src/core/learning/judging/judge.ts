import { within } from '../../base/deadline.ts'
import { asFailure } from '../../base/failure.ts'
import type { Code } from '../../base/failure.ts'
import type { Turn } from '../../checks/judged.ts'
import type { Tacit } from '../../context/tacit.ts'
import { findingsOf, handOut } from '../../directives/findings.ts'
import { callModel, writeGated } from '../../model/call.ts'
import { runQueues } from '../../queue/scheduler.ts'
import type { Queue } from '../../queue/scheduler.ts'
import { allowedJudgements, deleteWaitingTurn, recordVerdict } from '../../records/judgements.ts'
import type { WaitingTurn } from '../../records/judgements.ts'
import { readProfile } from '../../records/profile/profile.ts'
import { isSteering } from '../../records/profile/status.ts'
import { settingsOf } from '../../records/settings/settings.ts'
import { directiveSource } from '../../records/sources.ts'
import { saveWatch, savedWatch } from '../../records/watches.ts'
import { JUDGED_WAIT_MS } from '../../timeline/action.ts'
import { OpenRun } from '../../usage/open-run.ts'
import { JUDGE, judgeInput, verified } from './prompt.ts'

/** Leaves the time to store the verdict of a turn that waits for it. */
const AWAITED_CALL_MS = JUDGED_WAIT_MS - 500
const BARRED: Code[] = ['excluded-workspace', 'forgotten']

async function judge(tacit: Tacit, run: OpenRun, waiting: WaitingTurn): Promise<void> {
  const { sessionId, turn, cwd, at, provider, model } = waiting
  // A rule may have been removed or reworded since, or have lost its check.
  const current = readProfile(tacit).directives.filter(
    (each) => each.check?.judge && isSteering(each) && (each.wordedAt ?? 0) <= waiting.endedAt,
  )
  const directives = waiting.directives.filter(({ id }) => current.some((each) => each.id === id))
  const input = judgeInput({ ...waiting, directives }, settingsOf(tacit).maxToolCallsPerTurn)
  if (!input) return
  const rules = current.filter(({ id }) => directives.some((each) => each.id === id)).map(directiveSource)
  const origin = {
    sources: [{ sessionId, turn, cwd, at, lastAt: waiting.endedAt }, ...rules],
    automatic: true,
  }
  const call = { run, input, origin, route: { provider, model }, sessionId, turn }
  const timeout = waiting.awaited && { timeoutMs: AWAITED_CALL_MS }
  const breaches = verified((await callModel(tacit, JUDGE, { ...call, ...timeout })).answer.breaches, input)
  await writeGated(tacit, origin, (tx) => {
    deleteWaitingTurn(tx, waiting.id)
    for (const { id } of input.directives) {
      const { quote = '', why = '' } = breaches.find((each) => each.id === id) ?? {}
      recordVerdict(tx, { directiveId: id, sessionId, turn, at: waiting.endedAt, quote, why })
    }
  })
}

/** The ended turns that wait for their judged checks. A turn is paid for once, whatever the answer. */
export function judgementQueue(tacit: Tacit): Queue<WaitingTurn> {
  const drop = ({ id }: WaitingTurn): Promise<void> => tacit.store.write((tx) => deleteWaitingTurn(tx, id))
  return {
    allowed: () => allowedJudgements(tacit),
    claimOf: ({ id }) => `judgement:${id}`,
    inOrder: false,
    table: 'turnsToJudge',
    usesTry: ({ postponed }) => !postponed,
    expected: [...BARRED, 'paused'],
    drop,
    taskFor: (waiting) => ({
      items: [waiting],
      open: () => new OpenRun(tacit, { ...waiting, type: 'judgement', trigger: 'auto' }),
      async work(run) {
        const failure = await judge(tacit, run, waiting).then(() => undefined, asFailure)
        if (!failure || run.spent || BARRED.includes(failure.code)) await drop(waiting)
        if (failure) throw failure
      },
    }),
  }
}

/** Judges a turn whose end waits. Returns the reminder of the armed checks that it broke, or ''. */
export async function awaitVerdict(tacit: Tacit, at: Turn, signal: AbortSignal): Promise<string> {
  const isThis = (each: { sessionId: string; turn: number }): boolean =>
    each.sessionId === at.conversation.id && each.turn === at.turn
  // In order, so that it waits if the background has just taken the turn.
  const queue = judgementQueue(tacit)
  const own = { ...queue, inOrder: true, allowed: () => queue.allowed().filter(isThis) }
  if (!(await within(JUDGED_WAIT_MS, runQueues(tacit, [own], {}), signal))) return ''
  return tacit.store.write((tx) => {
    const findings = findingsOf(tacit).filter(
      (each) => isThis(each) && !each.told && each.directive.check?.chosen === 'armed',
    )
    if (findings.length === 0 || signal.aborted) return ''
    const watch = savedWatch(tacit, at.conversation.id)
    if (watch) saveWatch(tx, at.conversation.id, { ...watch, told: [] })
    return handOut(tx, findings)
  })
}
