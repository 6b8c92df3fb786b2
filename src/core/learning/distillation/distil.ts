import type { Route } from '../../base/route.ts'
import type { Tacit } from '../../context/tacit.ts'
import { newDirective } from '../../directives/lifecycle.ts'
import { isRiskyOrder, loosens, makesAgentAsk } from '../../directives/policy.ts'
import type { Editing } from '../../directives/recorder.ts'
import { replaceDirectives } from '../../directives/replace.ts'
import { covers, hasRoom } from '../../directives/scopes.ts'
import { editDirectives } from '../../directives/settle.ts'
import { MAX_DISTILLED_CHARS, isSameText, wordingOf } from '../../directives/wording.ts'
import { callModel, writeGated } from '../../model/call.ts'
import { withClaim } from '../../records/claims.ts'
import { endedDirectives } from '../../records/history.ts'
import { addItem, allItems, named } from '../../records/inbox.ts'
import type { Reason } from '../../records/inbox.ts'
import { mistakesIn } from '../../records/journal/turns.ts'
import { readProfile } from '../../records/profile/profile.ts'
import type { Directive, EvidenceRef } from '../../records/profile/schema.ts'
import {
  isLive,
  isTaught,
  isUnderTest,
  markReworded,
  requeue,
  scopeOf,
} from '../../records/profile/status.ts'
import { sendingOn } from '../../records/providers.ts'
import { markDistilled, undistilled } from '../../records/reports/reports.ts'
import { keyOfTurn } from '../../records/sources.ts'
import type { OpenRun } from '../../usage/open-run.ts'
import { gatherEvidence, nextBatch } from './evidence.ts'
import type { DistilEvidence } from './evidence.ts'
import { DISTIL } from './prompt.ts'
import type { Proposal } from './prompt.ts'
import { spentTest } from './spent.ts'

const MAX_PROPOSALS = 4
const MAX_EVIDENCE = 12

interface Distillation extends Pick<DistilEvidence, 'grounds' | 'workspaces'> {
  proposals: readonly Proposal[]
  /** The directives as they were when the call began. */
  before: readonly Directive[]
  runId: string
}

interface Accepted extends Proposal {
  scope: string
  evidence: EvidenceRef[]
  founded: boolean
  /** Every correction that it cites fell under a directive that exists. */
  covered: boolean
}

const distinct = (evidence: readonly EvidenceRef[]): EvidenceRef[] =>
  [...new Map(evidence.map((ref) => [keyOfTurn(ref), ref])).values()].slice(0, MAX_EVIDENCE)

function accept(editing: Editing, distillation: Distillation, proposal: Proposal): Accepted | undefined {
  const [{ tacit, profile }, { grounds, workspaces }] = [editing, distillation]
  const text = wordingOf(proposal.text)
  const scope = proposal.workspace === undefined ? '' : workspaces.get(proposal.workspace)
  if (text === '' || scope === undefined || loosens(text) || makesAgentAsk(text)) return undefined
  const ended = endedDirectives(tacit, profile)
  if (ended.some((old) => old.id === proposal.id || isSameText(old.text, text))) return undefined
  const sufficient = [...grounds.values()].filter((ground) => ground.sufficient)
  const cited =
    proposal.basis?.flatMap((ref) => grounds.get(ref) ?? []) ??
    (sufficient.length === 1 ? sufficient : undefined)
  const corrections = (proposal.basis ?? []).flatMap((ref) =>
    ref.startsWith('c') ? (grounds.get(ref)?.reports ?? []) : [],
  )
  const isCovered = ({ sessionId, turn }: EvidenceRef): boolean =>
    profile.directives.some((each) => isLive(each) && mistakesIn(tacit, sessionId, turn).includes(each.id))
  const covered = corrections.length > 0 && corrections.every(isCovered)
  // An answer with no basis may rest on anything that was sent, so it gets evidence only if there was one ground.
  const founded = (cited ?? sufficient).some((ground) => ground.sufficient)
  const evidence = distinct(cited?.flatMap(({ reports }) => reports) ?? [])
  return { ...proposal, text, scope, evidence, founded, covered }
}

function toInbox({ tacit, tx }: Editing, reason: Reason, proposal: Accepted, old?: Directive): void {
  const { text, scope, evidence } = proposal
  // Closed ones count too, so that a proposal which the user dismissed does not come back.
  if (allItems(tacit).some((item) => isSameText(item.text, text))) return
  addItem(tacit, tx, { reason, text, scope, evidence, replaces: old ? [named(old)] : [] })
}

/** Why a proposal must go to the inbox and not on trial, if there is a reason. */
function obstacleTo({ text }: Accepted): Reason | undefined {
  if (text.length > MAX_DISTILLED_CHARS) return 'too-long'
  return isRiskyOrder(text) ? 'risky' : undefined
}

/** Code cannot tell whether a new wording means the same, so every one goes back on trial. */
function reword(editing: Editing, directive: Directive, proposal: Accepted, runId: string): void {
  const obstacle = obstacleTo(proposal)
  if (obstacle) return toInbox(editing, obstacle, { ...proposal, scope: scopeOf(directive) }, directive)
  requeue(directive)
  markReworded(directive, editing.now)
  Object.assign(directive, {
    text: proposal.text,
    version: directive.version + 1,
    distillationRunId: runId,
    approvedAt: 0,
  })
}

function add(editing: Editing, proposal: Accepted, superseded: Directive | undefined, runId: string): void {
  const { profile, now } = editing
  const { text, scope, evidence } = proposal
  // A distilled directive never replaces a taught one, or one with a wider scope, without the user's consent.
  if (superseded && (isTaught(superseded) || !covers(scope, scopeOf(superseded))))
    return toInbox(editing, 'guess-conflict', proposal, superseded)
  if (proposal.covered && !superseded) return toInbox(editing, 'covered', proposal)
  const fits = hasRoom(profile, scope, 'distilled') || (superseded && scopeOf(superseded) === scope)
  const obstacle = obstacleTo(proposal) ?? (fits ? undefined : 'scope-full')
  if (obstacle) return toInbox(editing, obstacle, proposal, superseded)
  if (superseded) replaceDirectives(editing, [superseded.id], scope)
  Object.assign(newDirective(profile, now, text, scope, 'distilled'), { distillationRunId: runId, evidence })
}

/** Merges an answer into the profile as it is now, so that the user's edits during the call are kept. It deletes nothing. */
function mergeDistillation(editing: Editing, distillation: Distillation): void {
  const { profile, history } = editing
  const { before, runId } = distillation
  // The user may have overruled some of the evidence during the call.
  const isSpent = spentTest(editing.tacit)
  const grounds = new Map([...distillation.grounds].filter(([, { reports }]) => !reports.some(isSpent)))
  const isAsSent = ({ id, text, workspace }: Directive): boolean =>
    before.some((old) => old.id === id && old.text === text && old.workspace === workspace)

  for (const answered of distillation.proposals.slice(0, MAX_PROPOSALS)) {
    const proposal = accept(editing, { ...distillation, grounds }, answered)
    if (!proposal) continue
    const live = profile.directives.filter(isLive)
    const saysIt = (each: Directive): boolean =>
      covers(scopeOf(each), proposal.scope) && isSameText(each.text, proposal.text)
    const twin = live.find(saysIt)
    const same = twin ?? live.find(({ id }) => id === proposal.id)
    if (same) {
      if (isTaught(same) || !isAsSent(same)) continue
      if (!twin && (proposal.founded || same.notWorking) && !isUnderTest(same))
        reword(editing, same, proposal, runId)
      same.evidence = distinct([...proposal.evidence, ...same.evidence])
    } else {
      const superseded = live.find((each) => each.id === proposal.supersedes && isAsSent(each))
      // If it was sent and has changed since, the answer must not bring the old one back.
      if (proposal.founded && !before.some(saysIt)) add(editing, proposal, superseded, runId)
    }
    history.record({ by: 'distillation', why: 'distilled' })
  }
}

/**
 * Distils every report that no distillation has seen, with one call for each batch. A failed call changes
 * nothing. Returns false, without a call, if another process is distilling.
 */
export function distil(
  tacit: Tacit,
  run: OpenRun,
  route: Route | undefined,
  sessionId: string,
  automatic = true,
): Promise<boolean> {
  const work = async (): Promise<boolean> => {
    for (let more = true; more && !tacit.signal.aborted;) {
      const profile = readProfile(tacit)
      const sending = await sendingOn(tacit, route)
      const batch = nextBatch(sending)
      const { input, sources, ...evidence } = gatherEvidence(sending, profile, batch)
      const origin = { sources, automatic }
      // The call is skipped when there is no new evidence that a directive could rest on.
      const isNew =
        batch.fresh.length > 0 || (batch.taken.length === 0 && profile.analysesSinceDirectives > 0)
      const worthAsking = isNew && [...evidence.grounds.values()].some(({ sufficient }) => sufficient)
      const proposals = worthAsking
        ? (await callModel(tacit, DISTIL, { run, input, origin, route, sessionId })).answer.directives
        : []
      more = batch.more
      await writeGated(tacit, origin, (tx) =>
        editDirectives(tacit, tx, (editing) => {
          markDistilled(tx, batch.taken)
          editing.profile.analysesSinceDirectives = undistilled(tacit).length
          mergeDistillation(editing, { ...evidence, proposals, before: profile.directives, runId: run.id })
        }),
      )
    }
    return true
  }
  return withClaim(tacit, 'distillation', work, () => false)
}
