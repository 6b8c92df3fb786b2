import { Failure } from '../../base/failure.ts'
import { paths } from '../../base/paths.ts'
import type { Route } from '../../base/route.ts'
import { OutOfTime } from '../../checks/limits.ts'
import { runsOnlyWhatIsSaid, tryActions } from '../../checks/try.ts'
import type { Tacit } from '../../context/tacit.ts'
import { noteRepeat, setConditions } from '../../directives/check-changes.ts'
import { wordingHash } from '../../directives/check-state.ts'
import { editDirectives } from '../../directives/settle.ts'
import { callModel } from '../../model/call.ts'
import { passGate } from '../../model/gate.ts'
import { settleWording } from '../../records/checks.ts'
import { comebacks } from '../../records/journal/held-turns.ts'
import { isListening } from '../../records/messages.ts'
import { tidyConditions } from '../../records/profile/check.ts'
import type { Conditions } from '../../records/profile/check.ts'
import type { Directive } from '../../records/profile/schema.ts'
import { directiveSource } from '../../records/sources.ts'
import { tellingsOf } from '../../records/tellings.ts'
import type { Action } from '../../timeline/action.ts'
import type { OpenRun } from '../../usage/open-run.ts'
import { BATCH_SIZE, PROPOSE_CHECKS, proposalInput } from './prompt.ts'
import type { Example, Proposal } from './prompt.ts'
import { wantingChecks } from './wanted.ts'

/** The examples are tried in this folder, which need not exist. */
const FOLDER = paths.resolve('/', 'project')

function actionsOf({ path, text, command }: Example): Action[] {
  const write: Action = { kind: 'files', files: [{ path, content: { how: 'replace', text } }] }
  const run: Action = { kind: 'shell', dialect: 'bash', command, workdir: '' }
  return [...(path ? [write] : []), ...(command ? [run] : [])]
}

/** A proposal's conditions, if they are valid and get all of its own examples right. `text` is its directive's. */
export function verified(proposal: Proposal, text: string): Conditions | undefined {
  const conditions = tidyConditions(proposal)
  const allGive = (examples: readonly Example[], broken: boolean): boolean => {
    const turns = examples.filter(({ path, command }) => path || command)
    return (
      turns.length > 0 &&
      turns.every((turn) => (tryActions(conditions, FOLDER, actionsOf(turn), turn) !== null) === broken)
    )
  }
  try {
    const holds =
      runsOnlyWhatIsSaid(conditions, text) &&
      allGive(proposal.breaks, true) &&
      allGive(proposal.passes, false)
    return holds ? conditions : undefined
  } catch (error) {
    if (error instanceof Failure || error instanceof OutOfTime) return undefined
    throw error
  }
}

/** A rule may have been said again before it had a check. One that was typed or imported has had no first telling. */
function wasRepeated(tacit: Tacit, directive: Directive): boolean {
  const since = directive.wordedAt ?? 0
  const tellings = tellingsOf(tacit, 'directive', directive.id)
  const repeats = directive.origin === 'said' ? tellings.slice(0, -1) : tellings
  return repeats.some(({ saidAt }) => saidAt >= since) || comebacks(tacit, directive).times > 0
}

async function proposeFor(
  tacit: Tacit,
  run: OpenRun,
  route: Route,
  cwd: string,
  batch: readonly Directive[],
): Promise<void> {
  const origin = { sources: [{ cwd }, ...batch.map(directiveSource)], automatic: true }
  const proposals: Proposal[] = await callModel(tacit, PROPOSE_CHECKS, {
    run,
    input: proposalInput(batch),
    origin,
    route,
  }).then(
    ({ answer }) => answer.checks,
    (error: unknown) => {
      // An answer that was unusable even after its repair is not paid for again.
      if (error instanceof Failure && error.code === 'empty-response') return []
      throw error
    },
  )
  const checks = batch.map(({ id, text }) => {
    const proposal = proposals.find((each) => each.id === id)
    return { id, text, conditions: proposal && verified(proposal, text) }
  })
  const kept = await tacit.store.write((tx) => {
    passGate(tacit, origin)
    // The user may have reworded a directive, or given it a check, during the call.
    const stillWanted = wantingChecks(tacit, cwd)
    for (const { id, text } of checks) settleWording(tx, id, wordingHash(text))
    const fresh = checks.filter(
      ({ id, text, conditions }) =>
        conditions && stillWanted.some((each) => each.id === id && each.text === text),
    )
    if (fresh.length === 0) return 0
    editDirectives(tacit, tx, ({ directives }, editing) => {
      for (const directive of directives) {
        const conditions = fresh.find(({ id }) => id === directive.id)?.conditions
        if (!conditions) continue
        setConditions(editing, directive, conditions, 'model')
        editing.history.record({ by: 'tacit', why: 'check-proposed' })
        if (wasRepeated(tacit, directive))
          noteRepeat(editing, directive, tellingsOf(tacit, 'directive', directive.id)[0]?.sessionId)
      }
    })
    return fresh.length
  })
  run.results['directives'] = (run.results['directives'] ?? 0) + batch.length
  run.results['checks'] = (run.results['checks'] ?? 0) + kept
}

/** Asks the model for the checks of directives that steer at `cwd` and have none. */
export async function proposeChecks(tacit: Tacit, run: OpenRun, route: Route, cwd: string): Promise<void> {
  while (isListening(tacit)) {
    const batch = wantingChecks(tacit, cwd).slice(0, BATCH_SIZE)
    if (batch.length === 0) return
    await proposeFor(tacit, run, route, cwd, batch)
  }
}
