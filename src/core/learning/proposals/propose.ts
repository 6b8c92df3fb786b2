import { Failure, asFailure, causeOf } from '../../base/failure.ts'
import { paths } from '../../base/paths.ts'
import type { Route } from '../../base/route.ts'
import { OutOfTime } from '../../checks/limits.ts'
import { runsOnlyWhatIsSaid, tryActions } from '../../checks/try.ts'
import type { Tacit } from '../../context/tacit.ts'
import { noteRepeat, setConditions } from '../../directives/check-changes.ts'
import { wordingHash } from '../../directives/check-state.ts'
import { editDirectives } from '../../directives/settle.ts'
import { afterLook, awaitingLook, holdFlagged } from '../../directives/teaching/second-look.ts'
import { callModel, writeGated } from '../../model/call.ts'
import { settleWording } from '../../records/checks.ts'
import { named, updateItem } from '../../records/inbox.ts'
import type { Item } from '../../records/inbox.ts'
import { comebacks } from '../../records/journal/held-turns.ts'
import { isListening } from '../../records/messages.ts'
import { tidyConditions } from '../../records/profile/check.ts'
import type { Conditions } from '../../records/profile/check.ts'
import type { Directive } from '../../records/profile/schema.ts'
import { directiveSource } from '../../records/sources.ts'
import { sourceOf, tellingsOf } from '../../records/tellings.ts'
import type { Action } from '../../timeline/action.ts'
import type { OpenRun } from '../../usage/open-run.ts'
import { BATCH_SIZE, PROPOSE_CHECKS } from './prompt.ts'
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

/** A rule may have been said again while it steered, and before it had a check. What was said while it was in the inbox does not count. */
function wasRepeated(tacit: Tacit, directive: Directive): boolean {
  const since = directive.wordedAt ?? directive.createdAt
  const tellings = tellingsOf(tacit, 'directive', directive.id)
  const repeats = directive.origin === 'said' ? tellings.slice(0, -1) : tellings
  return repeats.some(({ saidAt, item }) => !item && saidAt >= since) || comebacks(tacit, directive).times > 0
}

/** An answer that was unusable even after its repair, or a text that was refused, is not asked for again. */
function asFinal(error: unknown): Failure {
  const failure = asFailure(error)
  if (failure.code === 'empty-response' || causeOf(failure).reason === 'content-refused') return failure
  throw error
}

async function proposeFor(
  tacit: Tacit,
  run: OpenRun,
  route: Route,
  cwd: string,
  batch: readonly (Directive | Item)[],
): Promise<void> {
  const sources = batch.flatMap((each) =>
    'reason' in each ? tellingsOf(tacit, 'item', each.id).map(sourceOf) : directiveSource(each),
  )
  const origin = { sources: [{ cwd }, ...sources], automatic: true }
  const input = { directives: batch.map(named) }
  const reply = await callModel(tacit, PROPOSE_CHECKS, { run, input, origin, route }).catch(asFinal)
  const [proposals, failed] = reply instanceof Failure ? [[], reply.code] : [reply.answer.checks, '']
  const checks = batch.map(({ id, text }) => {
    const own = proposals.filter((each) => each.id === id)
    const flag = (['loosens', 'risky'] as const).find((name) => own.some((each) => each[name]))
    return { id, text, conditions: own[0] && verified(own[0], text), flag }
  })
  const kept = await writeGated(tacit, origin, (tx) => {
    // The user may have kept an item, reworded a directive or given it a check during the call.
    const stillWanted = wantingChecks(tacit, cwd)
    for (const each of batch) if (!('reason' in each)) settleWording(tx, each.id, wordingHash(each.text))
    const fresh = checks.filter(
      ({ id, text, conditions, flag }) =>
        (conditions || flag) && stillWanted.some((each) => each.id === id && each.text === text),
    )
    if (fresh.length === 0 && !batch.some((each) => 'reason' in each)) return 0
    return editDirectives(tacit, tx, (editing) => {
      const { directives } = editing.profile
      holdFlagged(editing, new Map(fresh.map(({ id, flag }) => [id, flag])))
      for (const looked of checks) {
        const item = awaitingLook(tacit, cwd).find(({ id }) => id === looked.id)
        if (item && failed) updateItem(tx, { ...item, detail: failed })
        const id = item && !failed && afterLook(editing, item, looked.flag)
        if (!id) continue
        settleWording(tx, id, wordingHash(looked.text))
        if (directives.some((each) => each.id === id && !each.check)) fresh.push({ ...looked, id })
      }
      for (const directive of directives) {
        const conditions = fresh.find(({ id }) => id === directive.id)?.conditions
        if (!conditions) continue
        setConditions(editing, directive, conditions, 'model')
        editing.history.record({ by: 'tacit', why: 'check-proposed' })
        if (wasRepeated(tacit, directive))
          noteRepeat(editing, directive, tellingsOf(tacit, 'directive', directive.id)[0]?.sessionId)
      }
      return fresh.filter(({ conditions }) => conditions).length
    })
  })
  run.results['directives'] = (run.results['directives'] ?? 0) + batch.length
  run.results['checks'] = (run.results['checks'] ?? 0) + kept
}

/** Gives the second look to the rules at `cwd` that wait for it, and to the directives there that have no check, and asks for their checks. */
export async function proposeChecks(tacit: Tacit, run: OpenRun, route: Route, cwd: string): Promise<void> {
  while (isListening(tacit)) {
    const batch = [...awaitingLook(tacit, cwd), ...wantingChecks(tacit, cwd)].slice(0, BATCH_SIZE)
    if (batch.length === 0) return
    await proposeFor(tacit, run, route, cwd, batch)
  }
}
