import { basename } from 'node:path'
import * as z from 'zod'
import { abbreviates } from '../agents/dsh/short-id.ts'
import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { journalledSessions } from '../records/journal/turns.ts'
import { isExcluded, requireReadableSettings, settingsOf } from '../records/settings/settings.ts'
import { excerptLimits, isOwn } from '../timeline/digest.ts'
import { operation, sessionId } from './operation.ts'

interface Listed {
  sessionId: string
  cwd: string
  turns: number
  lastTurnAt: number
  firstPrompt: string
}

/** From the harness's logs, the latest first, without subagents and excluded workspaces. */
async function latest(tacit: Tacit, limit: number): Promise<Listed[]> {
  requireReadableSettings(tacit)
  const settings = settingsOf(tacit)
  const found: Listed[] = []
  for (const log of (await tacit.conversations.list()).toSorted((a, b) => b.changedAt - a.changedAt)) {
    const read = await tacit.conversations.readListed(log, excerptLimits(Number.MAX_SAFE_INTEGER))
    if (read.outcome !== 'read') continue
    const { conversation, turns } = read.timeline
    const own = turns.filter((turn) => isOwn(conversation, turn))
    const [first, last] = [own[0], own.at(-1)]
    if (!first || !last || conversation.subagent || isExcluded(settings, conversation.cwd)) continue
    const { id, cwd } = conversation
    const lastTurnAt = last.endedAt || last.startedAt
    if (
      found.push({ sessionId: id, cwd, turns: own.length, lastTurnAt, firstPrompt: first.prompt }) === limit
    )
      break
  }
  return found
}

export const list = operation({
  input: z.object({ limit: z.int().min(1).max(500).default(20) }),
  run: async (tacit, { limit }) => ({ conversations: await latest(tacit, limit) }),
})

/** `last`, or the start of an id. What matches nothing is taken as a whole id. */
export const find = operation({
  input: z.object({ given: sessionId }),
  async run(tacit, { given }) {
    const { store } = tacit
    if (given === 'last') {
      const [last] = await latest(tacit, 1)
      if (!last) throw new Failure('no-session', given)
      return { sessionId: last.sessionId }
    }
    const known = new Set([
      ...(await tacit.conversations.list()).map(({ folder }) => basename(folder)),
      ...store.list('reports'),
      ...journalledSessions(tacit),
    ])
    const matches = known.has(given) ? [given] : [...known].filter((id) => abbreviates(given, id))
    if (matches.length > 1)
      throw new Failure('ambiguous-id', matches.join(', '), { reason: 'ambiguous-session' })
    return { sessionId: matches[0] ?? given }
  },
})
