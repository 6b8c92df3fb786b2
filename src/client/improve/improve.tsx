import { useRef } from 'react'
import type { ReactNode } from 'react'
import { orUndefined } from '../../core/base/failure.ts'
import type { Route } from '../../core/base/route.ts'
import type { Success } from '../../core/operations/table.ts'
import { ask, useQuery } from '../api.ts'
import type { Reply } from '../api.ts'
import { isSameDraft, useComposer } from '../composer.ts'
import type { Draft } from '../composer.ts'
import type { Context, ConversationProps } from '../harness.ts'
import { createStore } from '../store.ts'
import { Button } from '../ui/controls.tsx'
import { focusComposer } from '../ui/focus.ts'
import { t } from '../words/phrases.ts'
import './improve.css'

interface Proposal {
  /** The draft that was sent. A rewrite may replace this draft and no other. */
  draft: Draft
  workspace: string | undefined
  /** Absent while the model is working. */
  reply?: Reply<'improve'>
  /** The reply is an earlier one, shown again at no cost. */
  reused?: boolean
  abort?: AbortController
}

export interface Applied {
  draft: Draft
  rewrite: Success<'improve'>
  /** Set once core has recorded it: a rewrite gets one verdict. */
  verdict?: 'up' | 'down'
}

export const proposals = createStore<Proposal>()
export const applied = createStore<Applied>(['sessionStorage', 'dsh-tacit.applied'])
/** The latest rewrite that was paid for. It outlasts the preview and the strip. */
const paidFor = createStore<Proposal>()

export const draftOf = ({ improved, references }: Success<'improve'>): Draft => ({
  text: improved,
  references,
})

export function dismiss(sessionId: string): void {
  proposals.get(sessionId)?.abort?.abort()
  proposals.set(sessionId, undefined)
}

let page: Context | undefined

export function followModelMenu(ctx: Context): void {
  page = ctx
}

/** The model that the draft would go to if it were sent. The harness's server learns of a switch only then. */
function pickedRoute(sessionId: string): Route | undefined {
  const menu = orUndefined(() => page?.get('modelDirectories')?.directoryFor(sessionId).store.getSnapshot())
  return menu?.current ?? undefined
}

/** Asks the model for a new rewrite. */
export async function propose(sessionId: string, draft: Draft, workspace?: string): Promise<void> {
  proposals.get(sessionId)?.abort?.abort()
  const proposal = { draft, workspace, abort: new AbortController() }
  proposals.set(sessionId, proposal)
  const input = {
    sessionId,
    draft: draft.text,
    references: draft.references,
    workspace,
    route: pickedRoute(sessionId),
  }
  const reply = await ask('improve', input, proposal.abort.signal)
  if (proposals.get(sessionId) !== proposal) return
  proposals.set(sessionId, { ...proposal, reply })
  if (reply.ok) paidFor.set(sessionId, { draft, workspace, reply, reused: true })
}

let counting: Promise<unknown> = Promise.resolve()

/** Tells core that a rewrite is in the composer, or was undone. A failure only costs a counter, so none is shown. */
export function countApplied(sessionId: string, rewriteId: string, undone: boolean): void {
  // One at a time, so that a quick Undo and Redo arrive in order.
  counting = counting.then(() => ask('applied', { sessionId, rewriteId, undone }))
}

/** To be called once the rewrite is in the composer. */
export function recordApplied(sessionId: string, draft: Draft, rewrite: Success<'improve'>): void {
  proposals.set(sessionId, undefined)
  if (applied.get(sessionId)?.rewrite !== rewrite) applied.set(sessionId, { draft, rewrite })
  countApplied(sessionId, rewrite.rewriteId, false)
}

export function ImproveButton(props: ConversationProps): ReactNode {
  const { sessionId, useSessions } = props
  const root = useRef<HTMLSpanElement>(null)
  const { draft } = useComposer(props)
  const workspace = useSessions(({ byId }) => byId?.[sessionId]?.cwd)
  const proposal = proposals.useValue(sessionId)
  const { data } = useQuery('settings', {})
  if (!data?.config.liveSuggestions) return null
  const empty = draft.text.trim() === ''
  const shown = proposal?.reply?.ok && isSameDraft(proposal.draft, draft)
  const press = (): void => {
    // Whatever the user types next belongs in the draft.
    focusComposer(root.current)
    const earlier = paidFor.get(sessionId)
    if (earlier && isSameDraft(earlier.draft, draft)) proposals.set(sessionId, earlier)
    else void propose(sessionId, draft, workspace)
  }
  return (
    <span ref={root} className="tacit tc-improve">
      <Button
        kind="quiet"
        icon="sparkle"
        title={t(empty ? 'improve.typeFirst' : 'improve.about')}
        aria-haspopup="dialog"
        busy={proposal && !proposal.reply}
        disabled={empty || shown}
        onMouseDown={(event) => event.preventDefault()}
        onClick={press}
      >
        {t('improve')}
      </Button>
    </span>
  )
}
