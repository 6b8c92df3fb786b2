import { Failure } from '../base/failure.ts'
import { oneLine } from '../base/text/plain.ts'
import { redactAndClip } from '../base/text/redact.ts'
import type { Tacit } from '../context/tacit.ts'
import { compileSaved, existedAt, placeAt, reachOf } from './apply.ts'
import { applySteps, isDue } from './turn-watch.ts'
import type { Dues } from '../records/watches.ts'
import { OutOfTime, timeLimit } from './limits.ts'
import { examine } from './matching/match.ts'
import type { Applied, CheckKind, Files, Findings } from './matching/match.ts'
import { applyingTo, covers, scopeFor } from '../directives/scopes.ts'
import { brokenTurnsSince, holdersOf, saveReplay } from '../records/checks.ts'
import type { Replayed } from '../records/checks.ts'
import { withoutForgotten } from '../records/forgotten.ts'
import { journalRow } from '../records/journal/turns.ts'
import type { Check } from '../records/profile/check.ts'
import type { Directive } from '../records/profile/schema.ts'
import { scopeOf } from '../records/profile/status.ts'
import { isExcluded, requireReadableSettings, settingsOf } from '../records/settings/settings.ts'
import { holdingsAt } from '../records/steering.ts'
import { branchAt, normalisePath } from '../store/workspaces.ts'
import type { FileWrite, LoggedAction } from '../timeline/action.ts'
import { detectedCorrection, excerptLimits, isOwn } from '../timeline/digest.ts'
import type { Conversation, Timeline } from '../timeline/digest.ts'

export interface PastMatch {
  sessionId: string
  turn: number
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
const NO_TEXT = { ...excerptLimits(1), maxPromptChars: 0 }

type Found = Findings & Pick<LoggedAction, 'time' | 'outcome'>

interface Played {
  sessionId: string
  turn: number
  startedAt: number
  endedAt: number
  completed: boolean
  corrected: boolean | null
}

/** The findings of a conversation's own calls. Files on disk have changed since, so only the text that the log wrote is known. */
function findingsIn(conversation: Conversation, actions: readonly LoggedAction[], check: Applied): Found[] {
  const place = placeAt(conversation.cwd)
  const written = new Map<string, string>()
  const created = new Set<string>()
  return actions.flatMap(({ action, seq, time, outcome, overwrote }) => {
    if (seq < conversation.inheritedSeq || outcome === 'failed') return []
    const files: Files = {
      read: (path) => written.get(path) ?? (overwrote ? undefined : ''),
      real: normalisePath,
      existed(path, orFolder) {
        const isEdited = ({ path: given, content }: FileWrite): boolean =>
          content?.how !== 'replace' && place.rules.resolve(place.cwd, given) === path
        const isInLog = overwrote || (action.kind === 'files' && action.files.some(isEdited))
        if (!isInLog && !existedAt(path, time, orFolder)) created.add(path)
        return !created.has(path)
      },
      branch: (path) => branchAt(path, time),
    }
    try {
      const { matches, steps } = examine([check], action, place, files, timeLimit())
      if (action.kind === 'files' && outcome === 'ran' && check.compiled.text) {
        for (const { path: given, content } of action.files) {
          const path = place.rules.resolve(place.cwd, given)
          if (content?.how === 'replace') written.set(path, content.text)
          else written.delete(path)
        }
      }
      const masked = matches.map((match) => ({
        ...match,
        what: oneLine(redactAndClip(match.what, SHOWN_CHARS)),
      }))
      return matches.length + steps.length > 0 ? [{ matches: masked, steps, time, outcome }] : []
    } catch (error) {
      if (error instanceof OutOfTime) return []
      throw error
    }
  })
}

function turnsIn(tacit: Tacit, { conversation, turns }: Timeline): Played[] {
  const kept = new Set(withoutForgotten(tacit, conversation, turns))
  return turns.flatMap((turn, index) => {
    if (!turn.finished || !isOwn(conversation, turn) || !kept.has(turn)) return []
    const { startedAt, endedAt } = turn
    const corrected = detectedCorrection(turn, turns[index + 1])
    const completed = turn.endReason === 'completed'
    return [{ sessionId: conversation.id, turn: turn.turn, startedAt, endedAt, completed, corrected }]
  })
}

function matchesOf(
  tacit: Tacit,
  played: Played,
  found: readonly Found[],
  id: string,
  run: string,
): PastMatch[] {
  const { sessionId, turn, startedAt, endedAt } = played
  const during = found
    .filter(({ time }) => time >= startedAt && time <= endedAt)
    .toSorted((a, b) => a.time - b.time)
  const dues: Dues = {}
  for (const { steps, outcome } of during) if (outcome === 'ran') applySteps(dues, steps)
  const matches = during.flatMap(({ matches: own, time, outcome }) =>
    own.map(({ kind, what }) => ({ time, kind, what, turnedBack: outcome === 'turned-back' })),
  )
  if (played.completed && isDue(dues, id))
    matches.push({ time: endedAt, kind: 'finish', what: run, turnedBack: false })
  if (matches.length === 0) return []
  // The journal also knows of analyses, thumbs and marks.
  const verdict = journalRow(tacit, sessionId, turn)?.corrected ?? null
  const corrected = verdict === null ? played.corrected : verdict === 1
  return matches.map((match) => ({ sessionId, turn, ...match, corrected }))
}

/** Reads the newest `atMost` logs, and keeps only the turns and findings of those that are in the directive's scope or held it. */
async function replayLogs(
  tacit: Tacit,
  directive: Directive,
  check: Check,
  holders: ReadonlySet<string>,
  atMost: number,
): Promise<{ turns: Played[]; found: Map<string, Found[]>; unreadable: number }> {
  const compiled = compileSaved(check)
  const settings = settingsOf(tacit)
  const logs = (await tacit.conversations.list()).slice(0, atMost)
  const turns: Played[][] = []
  const own = new Map<string, Found[]>()
  const startedBy = new Map<string, string>()
  let unreadable = 0
  for (const [index, log] of logs.entries()) {
    if (tacit.signal.aborted) throw new Failure('timeout', 'The backtest was stopped.')
    const read = await tacit.conversations.readListed(log, NO_TEXT)
    tacit.onProgress({ done: index + 1, total: logs.length })
    if (read.outcome !== 'read') {
      unreadable++
      continue
    }
    const { conversation } = read.timeline
    const { id, cwd, subagent, parentId } = conversation
    const isInScope = applyingTo([directive], cwd).length > 0
    if (isExcluded(settings, cwd) || !(isInScope || holders.has(id))) continue
    // A conversation that held it in an earlier scope is matched as it was then.
    const scope = isInScope || covers(scopeFor(cwd), scopeOf(directive)) ? scopeOf(directive) : ''
    const actions = await tacit.conversations.readActions(log)
    own.set(id, findingsIn(conversation, actions, { id: directive.id, compiled, ...reachOf(scope, cwd) }))
    if (subagent) startedBy.set(id, parentId)
    else turns.push(turnsIn(tacit, read.timeline))
  }
  const found = new Map<string, Found[]>()
  for (const [id, findings] of own) {
    let top = id
    for (
      const seen = new Set<string>();
      startedBy.has(top) && !seen.has(top);
      top = startedBy.get(top) ?? top
    )
      seen.add(top)
    found.set(top, [...(found.get(top) ?? []), ...findings])
  }
  return { turns: turns.flat(), found, unreadable }
}

/** Replays the harness's logs against a check, with no model call, and saves the counts for its receipt. */
export async function backtest(
  tacit: Tacit,
  directive: Directive,
  check: Check,
  atMost = Infinity,
): Promise<Backtest> {
  requireReadableSettings(tacit)
  if (settingsOf(tacit).paused) throw new Failure('paused')
  const holders = holdersOf(tacit, directive.id)
  const { turns, found, unreadable } = await replayLogs(tacit, directive, check, holders, atMost)
  // A log does not hold the files that a live check compared with, and may be deleted, so those turns are added.
  const live = new Set(
    brokenTurnsSince(tacit, directive.id, check.setAt).map(({ session, turn }) => `${turn} ${session}`),
  )
  const counts: Replayed = { before: { turns: 0, broken: 0 }, since: { turns: 0, broken: 0 } }
  const all: PastMatch[] = []
  let [broken, corrected] = [live.size, 0]
  for (const played of turns) {
    const matches = matchesOf(tacit, played, found.get(played.sessionId) ?? [], directive.id, check.run)
    const breach = matches.find(({ turnedBack }) => !turnedBack)
    all.push(...matches)
    if (breach && !live.has(`${played.turn} ${played.sessionId}`)) broken++
    if (breach?.corrected) corrected++
    // The live counts have the turns since the check was set.
    const isSince =
      played.endedAt < check.setAt &&
      holdingsAt(tacit, played.sessionId, played.endedAt).some(
        ({ id, held }) => id === directive.id && held > 0,
      )
    const period = played.endedAt < directive.createdAt ? counts.before : isSince ? counts.since : undefined
    if (period)
      Object.assign(period, { turns: period.turns + 1, broken: period.broken + Number(Boolean(breach)) })
  }
  await tacit.store.write((tx) => saveReplay(tx, directive.id, check.setAt, counts))
  return {
    conversations: new Set(turns.map(({ sessionId }) => sessionId)).size,
    turns: turns.length,
    broken,
    corrected,
    before: counts.before.broken,
    since: counts.since.broken + live.size,
    matches: all.toSorted((a, b) => b.time - a.time).slice(0, SHOWN_MATCHES),
    omitted: Math.max(0, all.length - SHOWN_MATCHES),
    unreadable,
  }
}
