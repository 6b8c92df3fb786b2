import * as z from 'zod'
import { changeDirectives } from '../directives/settle.ts'
import { findingItemId, findingsOf, sendFindings } from '../directives/findings.ts'
import { inboxOf } from '../directives/inbox-list.ts'
import { actOn, close, keepFindings } from '../directives/inbox.ts'
import { overlaps, scopeFor } from '../directives/scopes.ts'
import { lookUp } from '../directives/steering.ts'
import { idsOf, isKeptWithAll, openItems } from '../records/inbox.ts'
import { noticeShared } from '../learning/offers.ts'
import { allowedMessages } from '../records/messages.ts'
import { learnedLately, whyUnheard } from '../review/learned.ts'
import { id, operation, path, sessionId } from './operation.ts'

export const inbox = operation({
  /** `cwd` is one more folder in which to look for shared rules. */
  input: z.object({ workspace: path.optional(), cwd: path.optional() }),
  async run(tacit, { workspace, cwd }) {
    await noticeShared(tacit, workspace ?? cwd ?? '')
    const here = scopeFor(workspace)
    return { items: inboxOf(tacit).filter(({ scope }) => overlaps(scope, here)) }
  },
})

export const inboxAct = operation({
  input: z.object({
    /** `keep` does the item's own action, whichever that is. */
    action: z.enum(['keep', 'dismiss']),
    id,
    /** For `keep`: in place of the item's own. */
    text: z.string().max(10_000).optional(),
    asTyped: z.boolean().optional(),
    workspace: path.optional(),
  }),
  async run(tacit, { action, id: item, ...fields }) {
    const keeping = action === 'keep' ? fields : undefined
    const acted = await changeDirectives(tacit, (editing) => actOn(editing, item, keeping))
    const agreed = findingsOf(tacit).find((each) => findingItemId(each) === item)
    if (agreed) await sendFindings(tacit, agreed.sessionId)
    return acted
  },
})

/** Dismisses many items as one change. One whose dismissal would remove or move a rule, or delete a message is left, and counted. */
export const dismissMany = operation({
  input: z.object({ ids: z.array(id) }),
  run: (tacit, { ids }) =>
    changeDirectives(tacit, (editing) => {
      const items = idsOf(
        openItems(tacit).filter((item) => ids.includes(item.id) && item.reason !== 'widened'),
      )
      const change = close(editing, items, 'dismissed')
      const dismissed = items.map((item) => ({ id: item, change }))
      return { dismissed, left: new Set(ids).size - items.length, change }
    }),
})

export const keepAll = operation({
  /** Without `ids`, all shared rules and all that was found in past messages, the most often said first. */
  input: z.object({ ids: z.array(id).optional() }),
  run: (tacit, { ids }) =>
    changeDirectives(tacit, (editing) => {
      const kept = keepFindings(editing, ids ?? idsOf(inboxOf(tacit).filter(isKeptWithAll)))
      const change = close(editing, idsOf(kept), 'kept')
      return { kept, left: openItems(tacit).filter(isKeptWithAll).length, change }
    }),
})

/** What listening has done lately, and the checks that were armed, in one conversation or in all. A page may poll it. */
export const learned = operation({
  input: z.object({ sessionId: sessionId.optional() }),
  async run(tacit, { sessionId: session }) {
    const isHere = (place: { sessionId: string }): boolean => !session || place.sessionId === session
    const waiting = allowedMessages(tacit).filter(isHere)
    const steered = session ? await lookUp(tacit, session) : undefined
    const open = session && steered ? { ...steered, id: session } : undefined
    return {
      changes: session && !open ? [] : learnedLately(tacit, open),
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
