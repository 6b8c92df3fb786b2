import * as z from 'zod'
import { DAY_MS } from '../base/calendar.ts'
import { changeDirectives } from '../directives/change.ts'
import { editDirective } from '../directives/edit.ts'
import { inboxOf, messageItemId } from '../directives/inbox-list.ts'
import { dismissItem, keepFindings, keepItem } from '../directives/inbox.ts'
import { findDirective, removeDirective } from '../directives/lifecycle.ts'
import { takeEffect } from '../directives/replace.ts'
import { covers, scopeFor, workspaceAt } from '../directives/scopes.ts'
import type { Editing } from '../directives/settle.ts'
import { leftOutOf } from '../directives/steering-text.ts'
import { isMasked } from '../directives/wording.ts'
import { changesSince } from '../records/history.ts'
import type { Edit } from '../records/history.ts'
import {
  allowedMessages,
  deleteMessages,
  isParked,
  retryMessages,
  waitingMessages,
} from '../records/messages.ts'
import { readProfile } from '../records/profile/profile.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isLive, isTaught } from '../records/profile/status.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { tellingsOf } from '../records/tellings.ts'
import { id, operation, path, sessionId } from './operation.ts'

export const inbox = operation({
  input: z.object({ workspace: path.optional() }),
  run(tacit, { workspace }) {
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
  const waiting = profile.directives.find(
    (each) => each.id === itemId && each.status === 'queued' && isTaught(each),
  )
  if (waiting) {
    if (action === 'dismiss') removeDirective(now, waiting)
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
  run: async (tacit, input) => ({
    ...(await changeDirectives(tacit, (editing) => actOn(editing, input))),
    masked: input.text !== undefined && isMasked(input.text),
  }),
})

export const keepAll = operation({
  /** Without `ids`, all that was found in past messages, the most often said first. */
  input: z.object({ ids: z.array(id).optional() }),
  run: (tacit, { ids }) =>
    changeDirectives(tacit, (editing) =>
      keepFindings(
        editing,
        ids ?? inboxOf(tacit).flatMap((item) => (item.reason === 'found' ? [item.id] : [])),
      ),
    ),
})

const LEARNED_FOR_MS = 7 * DAY_MS
const LEARNED_SHOWN = 20

/** Whether the edit withdrew the directive from one more workspace. */
const isWithdrawal = ({ before, after }: Edit): boolean =>
  (after.exceptIn?.length ?? 0) > (before?.exceptIn?.length ?? 0)

/** What listening has done lately, and the checks that armed themselves, in one conversation or in all. It reads no log, so a page may poll it. */
export const learned = operation({
  input: z.object({ sessionId: sessionId.optional() }),
  run(tacit, input) {
    const profile = readProfile(tacit)
    const isHere = (place: { sessionId?: string | undefined }): boolean =>
      !input.sessionId || place.sessionId === input.sessionId
    const changes = (['listening', 'tacit'] as const)
      .flatMap((by) => changesSince(tacit, tacit.now() - LEARNED_FOR_MS, by))
      .filter(({ by, why }) => by === 'listening' || why === 'check-armed')
      .toSorted((a, b) => Number(b.id.slice(1)) - Number(a.id.slice(1)))
      .filter(isHere)
      .slice(0, LEARNED_SHOWN)
    const leftOut = changes.length > 0 ? leftOutOf(settingsOf(tacit), profile.directives, true) : new Set()
    return {
      /** Newest first. `directive` is as it is now, and null if the change only withdrew others or it is gone. */
      changes: changes.map((change) => {
        const made = findDirective(
          profile,
          change.edits.find((edit) => isLive(edit.after) && !isWithdrawal(edit))?.id ?? '',
        )
        const overridden = profile.directives.filter((each) => made?.overrides?.includes(each.id))
        const ended = change.edits
          .filter((edit) => edit.after.replaced || isWithdrawal(edit))
          .map(({ after }) => after)
        return {
          id: change.id,
          at: change.at,
          why: change.why,
          sessionId: change.sessionId ?? '',
          undone: change.undone,
          directive: made ?? null,
          /** The workspace that it was said in, for "Here". */
          here: made ? workspaceAt(profile, tellingsOf(tacit, 'directive', made.id)[0]?.cwd ?? '') : '',
          replaced: [...ended, ...overridden].map((each) => ({ id: each.id, text: each.text })),
          /** The directives that the steering has no room for, whether or not this change caused that. */
          leftOut: profile.directives.flatMap((each) =>
            leftOut.has(each.id) && made ? [{ id: each.id, text: each.text }] : [],
          ),
        }
      }),
      items: inboxOf(tacit).filter(({ tellings }) => !input.sessionId || tellings.some(isHere)),
      /** Messages that are still to be listened to. */
      waiting: allowedMessages(tacit).filter(isHere).length,
    }
  },
})
