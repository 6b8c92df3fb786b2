// The five events in which every agent speaks to core. None has a route, and a front end of Tacit's built their
// conversations and actions, so those are typed but not checked again.
import * as z from 'zod'
import { noteAnswer, noteRequest } from '../checks/judged.ts'
import { afterTool, beforeTool, beginTurn, turnStops } from '../checks/live.ts'
import { takeFindings } from '../directives/findings.ts'
import { noteCompaction, steer, takeNote, withSteeredParent } from '../directives/steering.ts'
import { watchFolder } from '../records/settings/watch.ts'
import type { Action } from '../timeline/action.ts'
import { liveConversation as conversation, operation, turn } from './operation.ts'

const position = z.object({ turn, step: z.int() })
const callId = z.string()

/** A conversation starts, or goes on: after a restart, after a compaction, or with its next step. */
export const start = operation({
  input: z.object({
    conversation,
    /** Its earlier messages have been replaced by a summary. */
    compacted: z.boolean().optional(),
    /** The step to which the caller will append `note`. Without it no note is handed out. */
    at: position.optional(),
    /** The first step whose note the caller failed to append. */
    lost: position.optional(),
  }),
  async run(tacit, { compacted, at, lost, ...input }) {
    const known = await withSteeredParent(tacit, input.conversation)
    watchFolder(tacit, known.cwd)
    if (compacted) noteCompaction(tacit, known)
    const notes = at ? [takeNote(tacit, known, at, lost), await takeFindings(tacit, known.id)] : []
    if (at?.step === 1) beginTurn(tacit, { conversation: known, turn: at.turn })
    const { steering, due } = steer(tacit, known)
    return {
      /** For the system prompt. */
      steering: steering.text,
      note: notes.filter(Boolean).join('\n\n'),
      /** The next step would get a note. */
      noteDue: due.holds.length + due.ended.length > 0,
    }
  },
})

/** A person has sent a message. It goes out for listening only on `route`, the one that its own request took. */
export const prompt = operation({
  input: z.object({
    conversation,
    route: z.object({ provider: z.string(), model: z.string() }).optional(),
    ...position.shape,
    text: z.string(),
    log: z.object({ logPath: z.string(), logTurn: z.string() }).optional(),
  }),
  async run(tacit, { step, ...input }) {
    const { hear } = await import('../learning/listening/hear.ts')
    const kind = step > 1 ? 'mid-turn' : 'prompt'
    await Promise.all([noteRequest(tacit, input), hear(tacit, input.conversation, { ...input, kind })])
  },
})

export const before = operation({
  input: z.object({ conversation, turn, callId, action: z.custom<Action>(), mayRemind: z.boolean() }),
  run: (tacit, input, signal) => beforeTool(tacit, input, signal),
})

/** For a call that was let through. */
export const after = operation({
  input: z.object({ conversation, turn, callId, ran: z.boolean() }),
  run: (tacit, input) => afterTool(tacit, input, input.callId, input.ran),
})

/** The turn is about to end. A `reminder` gives it another step. With `judging`, `turn-verdict` may give one. */
export const stop = operation({
  input: z.object({
    conversation,
    turn,
    /** For a process that is about to lose its model: how long to wait for a cued message to be listened to. */
    listenMs: z.number().optional(),
    /** The agent's last message. */
    answer: z.string().optional(),
  }),
  async run(tacit, { listenMs, answer = '', ...input }, signal) {
    // Nobody waits for `prompt`, so a very short turn can end before its message is stored.
    await tacit.store.written()
    if (listenMs)
      await (await import('../learning/listening/waiting.ts')).waitForCued(tacit, listenMs, signal)
    const reminder = await turnStops(tacit, input)
    return { reminder, judging: reminder === '' && (await noteAnswer(tacit, input, answer)) }
  },
})
