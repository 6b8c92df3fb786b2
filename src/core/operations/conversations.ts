import { basename, dirname } from 'node:path'
import * as z from 'zod'
import { abbreviates } from '../base/ids.ts'
import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { latestHookTurns } from '../records/hook-sessions.ts'
import { journalledSessions } from '../records/journal/turns.ts'
import { isExcluded, requireReadableSettings, settingsOf } from '../records/settings/settings.ts'
import { canonicalPath, isInside, workspaceOf } from '../store/workspaces.ts'
import { excerptLimits, isOwn } from '../timeline/digest.ts'
import type { LogFile } from '../timeline/port.ts'
import { operation, path, sessionId } from './operation.ts'

interface Listed {
  sessionId: string
  cwd: string
  turns: number
  lastTurnAt: number
  firstPrompt: string
}

/** A log's conversation. Undefined for a subagent's, one in an excluded workspace, and one with no turn of its own. */
async function listed(tacit: Tacit, log: LogFile): Promise<Listed | undefined> {
  const read = await tacit.conversations.readListed(log, excerptLimits(Number.MAX_SAFE_INTEGER))
  if (read.outcome !== 'read') return undefined
  const { conversation, turns } = read.timeline
  const { id, cwd, subagent } = conversation
  const own = turns.filter((turn) => isOwn(conversation, turn))
  const [first, last] = [own[0], own.at(-1)]
  if (!first || !last || subagent || isExcluded(settingsOf(tacit), cwd)) return undefined
  return {
    sessionId: id,
    cwd,
    turns: own.length,
    lastTurnAt: last.endedAt || last.startedAt,
    firstPrompt: first.prompt,
  }
}

/** The harness keeps a folder of logs for each working folder, so a few of its logs show whose it is. */
const MISSES_PER_FOLDER = 5

/** The latest conversation of any agent in the workspace that `cwd` is in, or else the latest of all. */
async function lastNear(tacit: Tacit, cwd: string | undefined): Promise<string | undefined> {
  requireReadableSettings(tacit)
  const here = cwd && workspaceOf(cwd)
  const isHere = (each: { cwd: string }): boolean =>
    !here || (each.cwd !== '' && isInside(canonicalPath(each.cwd), here))
  const found = latestHookTurns(tacit).filter((each) => !isExcluded(settingsOf(tacit), each.cwd))
  const misses = new Map<string, number>()
  for (const log of await tacit.conversations.list()) {
    const missed = misses.get(dirname(log.folder)) ?? 0
    const conversation = missed < MISSES_PER_FOLDER && (await listed(tacit, log))
    if (!conversation) continue
    if (misses.size === 0 || isHere(conversation)) found.unshift(conversation)
    if (isHere(conversation)) break
    misses.set(dirname(log.folder), missed + 1)
  }
  found.sort((a, b) => b.lastTurnAt - a.lastTurnAt)
  return (found.find(isHere) ?? found[0])?.sessionId
}

export const list = operation({
  input: z.object({ limit: z.int().min(1).max(500).default(20) }),
  async run(tacit, { limit }) {
    requireReadableSettings(tacit)
    const conversations: Listed[] = []
    for (const log of await tacit.conversations.list()) {
      const conversation = await listed(tacit, log)
      if (conversation && conversations.push(conversation) === limit) break
    }
    return { conversations }
  },
})

/** Resolves `last` or the start of an id. `last` prefers the workspace of `cwd`. What matches nothing is returned as it is. */
export const find = operation({
  input: z.object({ given: sessionId, cwd: path.optional() }),
  async run(tacit, { given, cwd }) {
    const { store } = tacit
    if (given === 'last') {
      const last = await lastNear(tacit, cwd)
      if (!last) throw new Failure('no-session', given)
      return { sessionId: last, known: true }
    }
    const known = new Set([
      ...(await tacit.conversations.list()).map(({ folder }) => basename(folder)),
      ...store.list('reports'),
      ...journalledSessions(tacit),
    ])
    const matches = known.has(given) ? [given] : [...known].filter((id) => abbreviates(given, id))
    if (matches.length > 1) throw new Failure('ambiguous-id', matches.join(', '))
    return { sessionId: matches[0] ?? given, known: matches.length > 0 }
  },
})
