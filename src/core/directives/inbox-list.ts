import { HARNESS } from '../agents/names.ts'
import { DAY_MS } from '../base/calendar.ts'
import type { Tacit } from '../context/tacit.ts'
import { named, openItems } from '../records/inbox.ts'
import type { Item, Named, Reason } from '../records/inbox.ts'
import { isParked, waitingMessages } from '../records/messages.ts'
import { readProfile } from '../records/profile/profile.ts'
import type { EvidenceRef } from '../records/profile/schema.ts'
import { isLive, scopeOf } from '../records/profile/status.ts'
import { readReport } from '../records/reports/reports.ts'
import { tellingsOf, toldOf } from '../records/tellings.ts'
import type { Told } from '../records/tellings.ts'
import { isCheckNote, subjectOfNote } from './check-changes.ts'
import { findingItemId, findingsOf, isLastChance } from './findings.ts'
import { isAskedAbout, isProposal, isStale, messageItemId } from './inbox.ts'
import { workspacesOf } from './scope-questions.ts'
import { workspaceAt } from './scopes.ts'
import { takenOutBy } from './teaching/match.ts'
import { askAt } from './validity.ts'
import { MAX_TAUGHT_CHARS } from './wording.ts'

/** The action that an item offers. Any item can also be dismissed. */
export type ItemAction = 'keep' | 'edit' | 'accept' | 'retry' | 'tell' | 'dismiss'

export interface InboxItem extends Omit<Item, 'reason' | 'evidence'> {
  /** `approval` is a taught directive that waits for `reviewCandidates`, `still-true` a temporary one, and `not-heard` a message that listening gave up on. */
  reason: Reason | 'approval' | 'still-true' | 'not-heard' | 'check-broken'
  action: ItemAction
  /** Tacit inferred it; the user did not say it. */
  distilled: boolean
  /** The user's words, newest first. */
  tellings: Told[]
  /** For `check-broken`. `last`: dismissing it switches the check off. */
  finding?: { sessionId: string; turn: number; quote: string; told: boolean; last: boolean }
  /** For a question about Everywhere: the workspaces that the rule comes from. */
  workspaces?: string[] | undefined
}

function actionFor(item: Item): ItemAction {
  if (isProposal(item) || isCheckNote(item) || item.reason === 'widened') return 'accept'
  if (item.reason === 'loosens') return 'dismiss'
  const isBlank = item.text === '' && item.replaces.length === 0
  return isBlank || item.text.length > MAX_TAUGHT_CHARS ? 'edit' : 'keep'
}

/** A rule's latest breach in each conversation, until the user replies to it. */
function findingItems(tacit: Tacit): InboxItem[] {
  const latest = new Map(findingsOf(tacit).map((each) => [`${each.directiveId} ${each.sessionId}`, each]))
  const open = [...latest.values()].filter(({ reply }) => !reply)
  return open.map((finding) => {
    const { directive, sessionId, turn, quote, why, told, at } = finding
    return {
      id: findingItemId(finding),
      reason: 'check-broken',
      action: 'tell',
      text: directive.text,
      scope: scopeOf(directive),
      replaces: [],
      detail: why,
      at,
      distilled: false,
      tellings: [],
      finding: { sessionId, turn, quote, told: told === 1, last: isLastChance(tacit, directive) },
    }
  })
}

/** A telling counts for half after this long. */
const HALF_LIFE_MS = 60 * DAY_MS

/** All that waits for the user, newest first. Findings from past messages come last, by how often and how lately they were said. */
export function inboxOf(tacit: Tacit): InboxItem[] {
  const profile = readProfile(tacit)
  const live = (id: string): Named[] =>
    profile.directives.filter((each) => each.id === id && isLive(each)).map(named)
  const quoted = ({ sessionId, turn }: EvidenceRef): Told[] => {
    const { followUp: quote, time: saidAt = 0, cwd = '' } = readReport(tacit, sessionId, turn) ?? {}
    return quote ? [{ quote, sessionId, turn, cwd, saidAt, agent: HARNESS, correction: true }] : []
  }
  const stored = openItems(tacit)
    .filter((item) => !isStale(profile, item))
    .map(({ evidence, ...item }): InboxItem => ({
      ...item,
      keeps: item.keeps && (live(item.keeps.id)[0] ?? item.keeps),
      replaces: takenOutBy(tacit, item).flatMap(live),
      workspaces: workspacesOf(tacit, profile, item),
      action: actionFor(item),
      check: isCheckNote(item) ? subjectOfNote(profile, item)?.check : item.check,
      distilled: evidence !== undefined,
      tellings: [...tellingsOf(tacit, 'item', item.id).map(toldOf), ...(evidence ?? []).flatMap(quoted)],
    }))
  const approvals = profile.directives
    .filter((directive) => isAskedAbout(directive, tacit.now()))
    .map((directive): InboxItem => ({
      id: directive.id,
      reason: directive.status === 'queued' ? (directive.flagged ?? 'approval') : 'still-true',
      until: directive.until,
      branch: directive.branch,
      temporary: directive.temporary,
      action: 'keep',
      text: directive.text,
      scope: scopeOf(directive),
      replaces: (directive.replaces ?? []).flatMap(live),
      at: directive.status === 'queued' ? directive.updatedAt : askAt(directive),
      distilled: false,
      tellings: tellingsOf(tacit, 'directive', directive.id).map(toldOf),
    }))
  const unheard = waitingMessages(tacit)
    .filter(isParked)
    .map((message): InboxItem => ({
      id: messageItemId(message),
      reason: 'not-heard',
      action: 'retry',
      text: '',
      scope: workspaceAt(profile, message.cwd),
      replaces: [],
      detail: message.failure,
      at: message.saidAt,
      distilled: false,
      tellings: [toldOf({ ...message, quote: message.text })],
    }))
  const worth = ({ saidAt }: Told): number => 1 + 0.5 ** (Math.max(0, tacit.now() - saidAt) / HALF_LIFE_MS)
  const weight = ({ tellings }: InboxItem): number => tellings.reduce((sum, told) => sum + worth(told), 0)
  const all = [...stored, ...approvals, ...unheard, ...findingItems(tacit)].toReversed()
  const isOld = ({ past, reason }: InboxItem): boolean => Boolean(past) || reason === 'found'
  const unsure = ({ reason }: InboxItem): number => Number(reason !== 'found')
  return [
    ...all.filter((item) => !isOld(item)).toSorted((a, b) => b.at - a.at),
    ...all.filter(isOld).toSorted((a, b) => unsure(a) - unsure(b) || weight(b) - weight(a)),
  ]
}
