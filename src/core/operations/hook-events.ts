// What only the hooks of Claude Code and Codex report and ask, beside the five events of every agent.
import * as z from 'zod'
import type { HookAgent } from '../agents/names.ts'
import { COMMON } from '../base/i18n/common.ts'
import { translator } from '../base/i18n/translate.ts'
import type { Tacit } from '../context/tacit.ts'
import { inboxOf } from '../directives/inbox-list.ts'
import { lookAt } from '../directives/steering.ts'
import { isForgotten } from '../records/forgotten.ts'
import { hookSession, latestNews, latestSessionIn, saveHookSession } from '../records/hook-sessions.ts'
import type { HookSession } from '../records/hook-sessions.ts'
import { insertBareTurn } from '../records/journal/turns.ts'
import { hastenMessages } from '../records/messages.ts'
import { allowedWork } from '../records/queue.ts'
import { isExcluded, settingsOf, watchesAt } from '../records/settings/settings.ts'
import { learnedLately } from '../review/learned.ts'
import type { Transaction } from '../store/store.ts'
import { canonicalPath } from '../store/workspaces.ts'
import type { Conversation } from '../timeline/digest.ts'
import { liveConversation as conversation, operation } from './operation.ts'
import { isCurrent, itemHeadline, learnedDetails, learnedHeadline } from './views/learned.ts'
import type { Headline } from './views/learned.ts'

/** A fork goes on from its parent's turn. */
function rowOf(tacit: Tacit, { id, agent, parentId, subagent }: Conversation): HookSession {
  const turn = subagent ? 0 : (hookSession(tacit, parentId)?.turn ?? 0)
  const blank = { turnId: '', running: 0, oneShotTurn: 0, ranAt: 0, seen: '', shown: '[]' } as const
  return hookSession(tacit, id) ?? { ...blank, session: id, agent: agent as HookAgent, turn }
}

function journal(tacit: Tacit, tx: Transaction, { id, cwd, subagent }: Conversation, turn: number): void {
  const at = tacit.now()
  if (!subagent && watchesAt(tacit, cwd) && !isForgotten(tacit, { sessionId: id, turn, cwd, at }))
    insertBareTurn(tx, id, turn, canonicalPath(cwd), at)
}

/** Where a conversation stands. `turn` is 0 before its first prompt. It writes nothing. */
export const position = operation({
  input: z.object({
    conversation,
    /** Where the agent is now. If that is excluded, the conversation counts as being there. */
    movedTo: z.string(),
    /** It is a fork. An agent that does not say of what has most likely forked its latest conversation there. */
    forked: z.boolean(),
  }),
  run(tacit, { conversation: given, movedTo, forked }) {
    const cwd = isExcluded(settingsOf(tacit), movedTo) ? movedTo : given.cwd
    const parentId = given.parentId || (forked && latestSessionIn(tacit, given.agent, cwd)) || ''
    const placed = { ...given, cwd, parentId }
    return { conversation: placed, turn: rowOf(tacit, placed).turn }
  },
})

/** A prompt opens a turn, unless it was sent during the turn with this id. An interrupted turn has had no end until now. */
export const openTurn = operation({
  input: z.object({ conversation, turnId: z.string() }),
  run: (tacit, { conversation: given, turnId }) =>
    tacit.store.write((tx) => {
      const row = rowOf(tacit, given)
      const opens = !row.running || turnId === '' || turnId !== row.turnId
      if (opens && row.running) journal(tacit, tx, given, row.turn)
      const turn = row.turn + Number(opens)
      const oneShotTurn = given.oneShot ? turn : row.oneShotTurn
      saveHookSession(tx, { ...row, turnId, turn, running: 1, oneShotTurn, ranAt: tacit.now() })
      return { turn, opens, lastId: row.turnId }
    }),
})

export const endTurn = operation({
  /** `closes`: the conversation ends with it. */
  input: z.object({ conversation, closes: z.boolean() }),
  run: (tacit, { conversation: given, closes }) =>
    tacit.store.write((tx) => {
      const row = rowOf(tacit, given)
      if (closes) hastenMessages(tx, given.id, tacit.now())
      if (row.running) {
        journal(tacit, tx, given, row.turn)
        saveHookSession(tx, { ...row, running: 0, ranAt: tacit.now() })
      }
    }),
})

const LEFT_OUT_NAMED = 5

/** What the user has yet to be shown in the agent's window: what was learned or judged there, and what has no room. */
export const news = operation({
  input: z.object({ conversation, language: z.enum(['en', 'zh']) }),
  async run(tacit, { conversation: given, language }) {
    const { id } = given
    const t = translator(COMMON, language)
    const seen = latestNews(tacit)
    const steered = { ...lookAt(tacit, given), id }
    const line = ({ lead, text }: Headline): string => `${lead} ${text}`
    const all = new Map<string, string[]>()
    for (const each of learnedLately(tacit, steered).filter(isCurrent).toReversed())
      all.set(`${each.id} ${each.inForce} ${each.armed}`, [
        line(learnedHeadline(t, each)),
        ...learnedDetails(t, each),
      ])
    for (const item of inboxOf(tacit)) {
      const { finding, tellings } = item
      if (finding?.told || !(finding ? [finding] : tellings).some(({ sessionId }) => sessionId === id))
        continue
      const headline = t('hooks.inInbox', { line: line(itemHeadline(t, item)) })
      all.set(
        item.id,
        finding ? [headline, t('judged.quote', { turn: finding.turn, quote: finding.quote })] : [headline],
      )
    }

    const row = rowOf(tacit, given)
    const before = new Set(JSON.parse(row.shown) as string[])
    const leftOut = steered.leftOut.filter((rule) => !before.has(rule.id))
    const lines = [...all].flatMap(([key, own]) => (before.has(key) ? [] : own))
    if (leftOut.length > 0)
      lines.push(
        t('hooks.leftOut', { count: leftOut.length, session: id }),
        ...leftOut.slice(0, LEFT_OUT_NAMED).map(({ text }) => `- ${text}`),
      )
    const shown = JSON.stringify([...all.keys(), ...steered.leftOut.map((rule) => rule.id)])
    if (shown !== row.shown || seen !== row.seen || row.ranAt === 0)
      await tacit.store.write((tx) => {
        const now = rowOf(tacit, given)
        saveHookSession(tx, { ...now, seen, shown, ranAt: now.ranAt || tacit.now() })
      })
    return { lines: given.subagent ? [] : lines }
  },
})

/** The providers for which queued work is due. */
export const dueWork = operation({
  run: (tacit) => ({
    providers: allowedWork(tacit).flatMap(({ dueAt, provider }) => (dueAt <= tacit.now() ? provider : [])),
  }),
})
