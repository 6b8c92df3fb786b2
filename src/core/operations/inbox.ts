import * as z from 'zod'
import { changeDirectives } from '../directives/change.ts'
import { editDirective } from '../directives/edit.ts'
import { isKeptWithAll } from '../records/inbox.ts'
import { findingItemId, findingsOf, replyTo, sendFindings } from '../directives/findings.ts'
import { inboxOf, isAskedAbout, messageItemId } from '../directives/inbox-list.ts'
import { dismissItem, keepFindings, keepItem } from '../directives/inbox.ts'
import { removeDirective } from '../directives/lifecycle.ts'
import { takeEffect } from '../directives/replace.ts'
import { covers, scopeFor } from '../directives/scopes.ts'
import type { Editing } from '../directives/recorder.ts'
import { lookUp } from '../directives/steering.ts'
import { openItems, setItemOpen } from '../records/inbox.ts'
import { noticeShared } from '../learning/offers.ts'
import {
  allowedMessages,
  deleteMessages,
  isParked,
  retryMessages,
  waitingMessages,
} from '../records/messages.ts'
import type { Directive } from '../records/profile/schema.ts'
import { learnedLately, whyUnheard } from '../review/learned.ts'
import { id, operation, path, sessionId } from './operation.ts'

export const inbox = operation({
  /** `cwd` is one more folder in which to look for shared rules. */
  input: z.object({ workspace: path.optional(), cwd: path.optional() }),
  async run(tacit, { workspace, cwd }) {
    await noticeShared(tacit, workspace ?? cwd ?? '')
    const here = scopeFor(workspace)
    return {
      items: inboxOf(tacit).filter(({ scope }) => !here || covers(scope, here) || covers(here, scope)),
    }
  },
})

const act = z.object({
  /** `keep` does the item's own action, whichever that is. */
  action: z.enum(['keep', 'dismiss']),
  id,
  /** For `keep`: in place of the item's own. */
  text: z.string().max(10_000).optional(),
  asTyped: z.boolean().optional(),
  workspace: path.optional(),
})

interface Acted {
  directive: Directive | null
  change: string | null
}

function actOn(editing: Editing, { action, id: itemId, ...keeping }: z.output<typeof act>): Acted {
  const { tacit, tx, profile, now, history } = editing
  const message = waitingMessages(tacit).find((each) => isParked(each) && messageItemId(each) === itemId)
  if (message) {
    if (action === 'keep') retryMessages(tx, [message], now)
    else deleteMessages(tx, [message])
    return { directive: null, change: null }
  }
  const finding = findingsOf(tacit).find((each) => findingItemId(each) === itemId && !each.reply)
  if (finding) return { directive: null, change: replyTo(editing, finding, action === 'keep') ?? null }
  const waiting = profile.directives.find((each) => each.id === itemId && isAskedAbout(each, now))
  if (waiting) {
    if (action === 'dismiss') removeDirective(now, waiting)
    else if (waiting.status !== 'queued') editDirective(editing, waiting, { ...keeping, temporary: true })
    else {
      const replaces = waiting.replaces ?? []
      editDirective(editing, waiting, keeping)
      waiting.approvedAt = now
      takeEffect(editing, waiting, replaces)
    }
    return {
      directive: waiting,
      change: history.record({ by: 'user', why: action === 'keep' ? 'approved' : 'removed' }) ?? null,
    }
  }
  if (action === 'dismiss') return { directive: null, change: dismissItem(editing, itemId) ?? null }
  const { directive = null, change = null } = keepItem(editing, itemId, keeping)
  return { directive, change }
}

export const inboxAct = operation({
  input: act,
  async run(tacit, input) {
    const acted = await changeDirectives(tacit, (editing) => actOn(editing, input))
    const agreed = findingsOf(tacit).find((each) => findingItemId(each) === input.id)
    if (agreed) await sendFindings(tacit, agreed.sessionId)
    return acted
  },
})

/** Dismisses many items as one change. One whose dismissal would remove a rule or delete a message is left, and counted. */
export const dismissMany = operation({
  input: z.object({ ids: z.array(id) }),
  run: (tacit, { ids }) =>
    changeDirectives(tacit, ({ tx, history }) => {
      const open = new Set(openItems(tacit).map((item) => item.id))
      const items = [...new Set(ids)].filter((each) => open.has(each))
      for (const item of items) setItemOpen(tx, item, false)
      const change = history.record({ by: 'user', why: 'dismissed', items }) ?? null
      return {
        dismissed: items.map((item) => ({ id: item, change })),
        left: new Set(ids).size - items.length,
        change,
      }
    }),
})

export const keepAll = operation({
  /** Without `ids`, all shared rules and all that was found in past messages, the most often said first. */
  input: z.object({ ids: z.array(id).optional() }),
  run: (tacit, { ids }) =>
    changeDirectives(tacit, (editing) =>
      keepFindings(editing, ids ?? inboxOf(tacit).flatMap((item) => (isKeptWithAll(item) ? [item.id] : []))),
    ),
})

/** What listening has done lately, and the checks that were armed, in one conversation or in all. A page may poll it. */
export const learned = operation({
  input: z.object({ sessionId: sessionId.optional() }),
  async run(tacit, { sessionId: session }) {
    const isHere = (place: { sessionId: string }): boolean => !session || place.sessionId === session
    const waiting = allowedMessages(tacit).filter(isHere)
    const steered = session ? await lookUp(tacit, session) : undefined
    return {
      changes: session
        ? steered
          ? learnedLately(tacit, { ...steered, id: session })
          : []
        : learnedLately(tacit),
      items: inboxOf(tacit).filter(
        ({ tellings, finding }) => !session || (finding ? isHere(finding) : tellings.some(isHere)),
      ),
      /** Messages that are still to be listened to. */
      waiting: waiting.length,
      /** Why some of them have not been heard yet. */
      failure: whyUnheard(tacit, waiting, session),
    }
  },
})
