import { Failure } from '../base/failure.ts'
import { paths } from '../base/paths.ts'
import { oneLine } from '../base/text/plain.ts'
import { redactAndClip } from '../base/text/redact.ts'
import type { Tacit } from '../context/tacit.ts'
import { applyingTo, covers, scopeFor } from '../directives/scopes.ts'
import { brokenTurnsSince, holdersOf, saveReplay } from '../records/checks.ts'
import type { Broken } from '../records/checks.ts'
import { withoutForgotten } from '../records/forgotten.ts'
import { journalRow } from '../records/journal/turns.ts'
import type { Check } from '../records/profile/check.ts'
import type { Directive } from '../records/profile/schema.ts'
import { scopeOf } from '../records/profile/status.ts'
import { isExcluded, requireReadableSettings, settingsOf } from '../records/settings/settings.ts'
import { keyOfTurn } from '../records/sources.ts'
import type { TurnId } from '../records/sources.ts'
import { holdingsAt } from '../records/steering.ts'
import { existedAt } from '../store/user-files.ts'
import { branchAt, normalisePath } from '../store/workspaces.ts'
import type { LoggedAction } from '../timeline/action.ts'
import { NO_TEXT, detectedCorrection, isOwn } from '../timeline/digest.ts'
import type { Conversation, Digest, Limits } from '../timeline/digest.ts'
import { compileSaved, examineAt, reachOf } from './apply.ts'
import { OutOfTime } from './limits.ts'
import type { Applied, CheckKind, Files, Findings } from './matching/match.ts'
import { applySteps, isDue } from './turn-watch.ts'

export interface PastMatch extends TurnId {
  time: number
  kind: CheckKind
  /** The command, the path or the added text, masked. For `finish`, the command that did not run. */
  what: string
  turnedBack: boolean
  /** Null if the user did not answer the turn. */
  corrected: boolean | null
}

export interface Backtest {
  conversations: number
  turns: number
  /** The turns in which the check was broken, and how many of those the user then corrected. */
  broken: number
  corrected: number
  /** The parts of `broken` that its receipt counts. The rest are turns in which it was not in force, or not watched. */
  before: number
  since: number
  /** The latest, newest first. `omitted` counts the older ones. */
  matches: PastMatch[]
  omitted: number
  unreadable: number
  /** Only for a judged check: the turns for which the model gave no verdict. */
  unjudged?: number
}

const SHOWN_MATCHES = 500
const SHOWN_CHARS = 160

export type PastTurn = Digest & Pick<PastMatch, 'sessionId' | 'corrected'>

/** The newest `atMost` logs that are wanted and not excluded, each with the person's finished turns. Null for one that cannot be read. */
export async function* pastConversations(
  tacit: Tacit,
  limits: Limits,
  isWanted: (conversation: Conversation) => boolean,
  atMost = Infinity,
): AsyncGenerator<{ conversation: Conversation; turns: PastTurn[]; actions: LoggedAction[] } | null> {
  const logs = (await tacit.conversations.list()).slice(0, atMost)
  for (const [index, log] of logs.entries()) {
    if (tacit.signal.aborted) throw new Failure('timeout', 'The backtest was stopped.')
    const read = await tacit.conversations.readListed(log, limits)
    tacit.onProgress({ done: index + 1, total: logs.length })
    if (read.outcome !== 'read') {
      yield null
      continue
    }
    const { conversation, turns: all } = read.timeline
    if (isExcluded(settingsOf(tacit), conversation.cwd) || !isWanted(conversation)) continue
    const kept = new Set(conversation.subagent ? [] : withoutForgotten(tacit, conversation, all))
    const turns = all.flatMap((turn, at) =>
      turn.finished && isOwn(conversation, turn) && kept.has(turn)
        ? { ...turn, sessionId: conversation.id, corrected: detectedCorrection(turn, all[at + 1]) }
        : [],
    )
    yield { conversation, turns, actions: await tacit.conversations.readActions(log) }
  }
}

/** Where a match was found, and what the user made of that turn. The journal also knows of analyses, thumbs and marks. */
export function placeOf(tacit: Tacit, past: PastTurn): Omit<PastMatch, 'kind' | 'what'> {
  const { sessionId, turn, endedAt } = past
  const verdict = journalRow(tacit, sessionId, turn)?.corrected ?? null
  const corrected = verdict === null ? past.corrected : verdict === 1
  return { sessionId, turn, time: endedAt, turnedBack: false, corrected }
}

const brokenIn = (matches: readonly PastMatch[]): Set<string> =>
  new Set(matches.filter(({ turnedBack }) => !turnedBack).map(keyOfTurn))

export const summarise = (turns: readonly PastTurn[], matches: readonly PastMatch[]): Backtest => ({
  conversations: new Set(turns.map(({ sessionId }) => sessionId)).size,
  turns: turns.length,
  broken: brokenIn(matches).size,
  corrected: brokenIn(matches.filter(({ corrected }) => corrected)).size,
  before: 0,
  since: 0,
  matches: matches.toSorted((a, b) => b.time - a.time).slice(0, SHOWN_MATCHES),
  omitted: Math.max(0, matches.length - SHOWN_MATCHES),
  unreadable: 0,
})

type Found = Findings & Pick<LoggedAction, 'time' | 'outcome'> & { sessionId: string }

/** The findings of a conversation's own calls. Files on disk have changed since, so only the text that the log wrote is known. */
function findingsIn(conversation: Conversation, actions: readonly LoggedAction[], check: Applied): Found[] {
  const { id: sessionId, cwd, inheritedSeq } = conversation
  const written = new Map<string, string | undefined>()
  const created = new Set<string>()
  return actions.flatMap(({ action, seq, time, outcome, overwrote }) => {
    if (seq < inheritedSeq || outcome === 'failed') return []
    const writes = new Map(
      action.kind === 'files'
        ? action.files.map(({ path, content }) => [paths.resolve(cwd, path), content])
        : [],
    )
    const files: Files = {
      read: (path) => written.get(path) ?? (overwrote ? undefined : ''),
      real: normalisePath,
      existed(path, orFolder) {
        const isInLog = overwrote || (writes.has(path) && writes.get(path)?.how !== 'replace')
        if (!isInLog && !existedAt(path, time, orFolder)) created.add(path)
        return !created.has(path)
      },
      branch: (path) => branchAt(path, time),
    }
    try {
      const { matches, steps } = examineAt([check], action, cwd, files)
      for (const [path, content] of outcome === 'ran' && check.compiled.text ? writes : [])
        written.set(path, content?.how === 'replace' ? content.text : undefined)
      for (const match of matches) match.what = oneLine(redactAndClip(match.what, SHOWN_CHARS))
      return matches.length + steps.length > 0 ? [{ sessionId, matches, steps, time, outcome }] : []
    } catch (error) {
      if (error instanceof OutOfTime) return []
      throw error
    }
  })
}

function matchesOf(
  tacit: Tacit,
  past: PastTurn,
  found: readonly Found[],
  id: string,
  run: string,
): PastMatch[] {
  const during = found
    .filter(({ time }) => time >= past.startedAt && time <= past.endedAt)
    .toSorted((a, b) => a.time - b.time)
  const matches: PastMatch[] = during.flatMap(({ matches: own, time, outcome }) =>
    own.map(({ kind, what }) => ({
      ...placeOf(tacit, past),
      time,
      kind,
      what,
      turnedBack: outcome !== 'ran',
    })),
  )
  const steps = during.flatMap((each) => (each.outcome === 'ran' ? each.steps : []))
  const isUnfinished = past.endReason === 'completed' && isDue(applySteps({}, steps), id)
  return isUnfinished ? [...matches, { ...placeOf(tacit, past), kind: 'finish', what: run }] : matches
}

/** Subagents that are nested deeper are not traced to the person's conversation. */
const MAX_NESTING = 16

/** Replays the harness's logs against a check, with no model call, and saves the counts for its receipt. */
export async function backtest(
  tacit: Tacit,
  directive: Directive,
  check: Check,
  atMost?: number,
): Promise<Backtest> {
  requireReadableSettings(tacit)
  if (settingsOf(tacit).paused) throw new Failure('paused')
  const [{ id }, own] = [directive, scopeOf(directive)]
  const [holders, compiled] = [holdersOf(tacit, id), compileSaved(check)]
  const isInScope = (cwd: string): boolean => applyingTo([directive], cwd).length > 0
  const isWanted = (each: Conversation): boolean => isInScope(each.cwd) || holders.has(each.id)
  const [turns, found, startedBy]: [PastTurn[], Found[][], Map<string, string>] = [[], [], new Map()]
  let unreadable = 0
  for await (const past of pastConversations(tacit, NO_TEXT, isWanted, atMost)) {
    if (!past) {
      unreadable++
      continue
    }
    const { cwd, subagent, parentId } = past.conversation
    // A conversation that held it in an earlier scope is matched as it was then.
    const reach = reachOf(isInScope(cwd) || covers(scopeFor(cwd), own) ? own : '', cwd)
    found.push(findingsIn(past.conversation, past.actions, { id, compiled, ...reach }))
    turns.push(...past.turns)
    if (subagent) startedBy.set(past.conversation.id, parentId)
  }
  const topOf = (session: string, left = MAX_NESTING): string =>
    left > 0 && startedBy.has(session) ? topOf(startedBy.get(session) ?? '', left - 1) : session
  const byTop = Map.groupBy(found.flat(), ({ sessionId }) => topOf(sessionId))
  const matches = turns.flatMap((past) =>
    matchesOf(tacit, past, byTop.get(past.sessionId) ?? [], id, check.run),
  )

  const broken = brokenIn(matches)
  const count = (period: readonly PastTurn[]): Broken => ({
    turns: period.length,
    broken: period.filter((past) => broken.has(keyOfTurn(past))).length,
  })
  // The live counts have the turns since the check was set.
  const wasHeld = ({ sessionId, endedAt }: PastTurn): boolean =>
    endedAt >= directive.createdAt &&
    endedAt < check.setAt &&
    holdingsAt(tacit, sessionId, endedAt).some((each) => each.id === id && each.held > 0)
  const before = count(turns.filter(({ endedAt }) => endedAt < directive.createdAt))
  const since = count(turns.filter(wasHeld))
  await tacit.store.write((tx) => saveReplay(tx, id, check.setAt, { before, since }))
  // A log does not hold the files that a live check compared with, and may be deleted, so those turns are added.
  const live = brokenTurnsSince(tacit, id, check.setAt).map(keyOfTurn)
  const totals = {
    broken: new Set([...broken, ...live]).size,
    before: before.broken,
    since: since.broken + live.length,
  }
  return { ...summarise(turns, matches), ...totals, unreadable }
}
