import { newDirective } from '../../directives/lifecycle.ts'
import { makesAgentAsk, touchesPolicy } from '../../directives/policy.ts'
import { drop, isFull, liveIn, weakestIn } from '../../directives/scopes.ts'
import {
  distilledWording,
  isNegated,
  isSameText,
  restates,
  saysTheSame,
  sharesATopic,
} from '../../directives/wording.ts'
import type { Directive, EvidenceRef, Profile } from '../../records/profile/schema.ts'
import { isLive, isUnderTest, markReworded, requeue, scopeOf } from '../../records/profile/status.ts'
import { isFounded } from './evidence.ts'
import type { DistilEvidence, Ground } from './evidence.ts'
import type { Proposal } from './prompt.ts'

const MAX_PROPOSALS = 4
const MAX_EVIDENCE = 12

export interface Distillation extends Omit<DistilEvidence, 'input'> {
  proposals: readonly Proposal[]
  /** The directives as they were when the call began. */
  before: readonly Directive[]
  runId: string
  now: number
}

interface Accepted extends Proposal {
  scope: string
  evidence: EvidenceRef[]
  founded: boolean
}

/** The directive that already covers every correction cited: a proposal on its topic is that directive in other words. */
function coveringDirective(profile: Profile, text: string, cited: readonly Ground[]): Directive | undefined {
  const corrections = cited.flatMap(({ fallsUnder }) => (fallsUnder ? [fallsUnder] : []))
  return profile.directives.find(
    (known) =>
      isLive(known) &&
      corrections.length > 0 &&
      corrections.every((ids) => ids.includes(known.id)) &&
      sharesATopic(known.text, text),
  )
}

function accept(profile: Profile, { grounds, workspaces }: Distillation, proposal: Proposal): Accepted[] {
  const text = distilledWording(proposal.text)
  const scope = proposal.workspace === undefined ? '' : workspaces.get(proposal.workspace)
  if (text === '' || scope === undefined || touchesPolicy(text) || makesAgentAsk(text)) return []
  if (
    profile.directives.some(
      (dead) => !isLive(dead) && (dead.id === proposal.id || saysTheSame(dead.text, text)),
    )
  )
    return []
  const cited = (proposal.basis ?? [...grounds.keys()]).flatMap((ref) => grounds.get(ref) ?? [])
  const founded = isFounded(cited)
  const id = proposal.id ?? (proposal.supersedes ? undefined : coveringDirective(profile, text, cited)?.id)
  return [{ ...proposal, id, text, scope, founded, evidence: cited.flatMap(({ reports }) => reports) }]
}

function addEvidence(directive: Directive, evidence: readonly EvidenceRef[]): void {
  const key = ({ sessionId, turn }: EvidenceRef): string => `${sessionId}/${turn}`
  directive.evidence = [
    ...new Map([...evidence, ...directive.evidence].map((ref) => [key(ref), ref])).values(),
  ].slice(0, MAX_EVIDENCE)
}

function reword(directive: Directive, text: string, { now, runId }: Distillation): void {
  if (!saysTheSame(directive.text, text) || isNegated(directive.text) !== isNegated(text)) {
    requeue(directive)
    directive.approvedAt = 0
  }
  markReworded(directive, now)
  Object.assign(directive, { text, version: directive.version + 1, distillationRunId: runId })
}

/**
 * Merges an answer into the profile as it is now, so that what the user did during the call stands.
 * Answers the scopes that had no room for a new directive.
 */
export function mergeDistillation(profile: Profile, distillation: Distillation): string[] {
  const { before, now, runId } = distillation
  const accepted = distillation.proposals
    .slice(0, MAX_PROPOSALS)
    .flatMap((proposal) => accept(profile, distillation, proposal))
  const named = new Set<Directive>()
  const asSent = (directive: Directive): boolean =>
    directive.source === 'distilled' &&
    before.some(
      (old) =>
        old.id === directive.id && old.text === directive.text && old.workspace === directive.workspace,
    )

  const fresh = accepted.filter((proposal) => {
    const same =
      profile.directives.find(({ id }) => id === proposal.id) ??
      liveIn(profile, proposal.scope).find(({ text }) => isSameText(text, proposal.text))
    // It was sent but is gone or changed now: the answer must not bring the old one back.
    if (!same)
      return (
        proposal.founded &&
        !before.some((old) => old.id === proposal.id || isSameText(old.text, proposal.text))
      )
    named.add(same)
    if (!asSent(same)) return false
    const mayChange = (proposal.founded || same.notWorking) && !isUnderTest(same)
    if (mayChange && !isSameText(same.text, proposal.text)) reword(same, proposal.text, distillation)
    addEvidence(same, proposal.evidence)
    return false
  })

  const full = new Set<string>()
  for (const { text, scope, supersedes, evidence } of fresh) {
    const superseded = liveIn(profile, scope).find(
      (old) => old.id === supersedes && asSent(old) && !named.has(old),
    )
    const twin = [...liveIn(profile, ''), ...liveIn(profile, scope)].find(
      (old) => old !== superseded && restates(text, old.text),
    )
    if (twin) {
      named.add(twin)
      continue
    }
    const displaced =
      superseded ??
      (isFull(profile, scope)
        ? weakestIn(profile, scope).find(
            (old) => (old.status === 'queued' || old.notWorking) && !named.has(old) && !isUnderTest(old),
          )
        : undefined)
    if (displaced) drop(profile, displaced)
    if (isFull(profile, scope)) {
      full.add(scope)
      continue
    }
    const directive = Object.assign(newDirective(profile, now, text, scope, 'distilled'), {
      distillationRunId: runId,
    })
    addEvidence(directive, evidence)
    named.add(directive)
  }

  // The answer replaces only what is still waiting, and nothing that the user has approved or switched off.
  const replaced = new Set(named.size > 0 ? ['', ...accepted.map(({ scope }) => scope)] : [])
  const wasQueued = ({ id }: Directive): boolean =>
    before.some((old) => old.id === id && old.status === 'queued')
  for (const directive of profile.directives) {
    const waiting =
      directive.status === 'queued' && directive.enabled && !directive.approvedAt && wasQueued(directive)
    if (waiting && asSent(directive) && !named.has(directive) && replaced.has(scopeOf(directive)))
      drop(profile, directive)
  }
  return [...full]
}
