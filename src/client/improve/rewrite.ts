import type { Success } from '../../core/operations/table.ts'
import { ask } from '../api/ask.ts'
import type { Reply } from '../api/ask.ts'
import { perConversation } from '../per-conversation.ts'

export interface Proposal {
  /** The text that was sent. A rewrite may replace this text and no other. */
  draft: string
  workspace: string | undefined
  /** Absent while the model is working. */
  reply?: Reply<'improve'>
  abort: AbortController
}

export interface Applied {
  draft: string
  improved: string
  rewriteId: string
  /** Set once core has it: a rewrite gets one verdict. */
  verdict?: 'up' | 'down'
}

export const proposals = perConversation<Proposal>()
export const applied = perConversation<Applied>()

export function dismiss(sessionId: string): void {
  proposals.get(sessionId)?.abort.abort()
  proposals.set(sessionId, undefined)
}

export async function propose(sessionId: string, draft: string, workspace?: string): Promise<void> {
  proposals.get(sessionId)?.abort.abort()
  const proposal = { draft, workspace, abort: new AbortController() }
  proposals.set(sessionId, proposal)
  const reply = await ask('improve', { sessionId, draft, workspace }, proposal.abort.signal)
  if (proposals.get(sessionId) === proposal) proposals.set(sessionId, { ...proposal, reply })
}

/** To be called once the rewrite is in the composer. */
export function recordApplied(sessionId: string, draft: string, rewrite: Success<'improve'>): void {
  const { improved, rewriteId } = rewrite
  proposals.set(sessionId, undefined)
  applied.set(sessionId, { draft, improved, rewriteId })
  // It only feeds the patterns' counters, so a failure is no reason to interrupt the user.
  void ask('applied', { sessionId, rewriteId })
}
