import * as z from 'zod'
import { afterCall, beforeCall, beforeStop, beginStep } from '../checks/live.ts'
import type { Action, Outcome } from '../timeline/action.ts'
import { conversation } from './harness-events.ts'
import { operation, sessionId, turn } from './operation.ts'

// What the plugin's hooks ask of checks. None of these has a route.

const callId = z.int()

export const step = operation({
  input: z.object({ conversation, turn }),
  run: async (tacit, input) => ({ watching: await beginStep(tacit, input.conversation, input.turn) }),
})

export const before = operation({
  input: z.object({ sessionId, callId, action: z.custom<Action>(), mayRemind: z.boolean() }),
  run: (tacit, input) => beforeCall(tacit, input.sessionId, input.callId, input.action, input.mayRemind),
})

export const after = operation({
  input: z.object({ sessionId, callId, outcome: z.custom<Outcome>() }),
  async run(tacit, input) {
    await afterCall(tacit, input.sessionId, input.callId, input.outcome)
    return {}
  },
})

export const stopping = operation({
  input: z.object({ sessionId }),
  run: (tacit, input) => ({ reminder: beforeStop(tacit, input.sessionId) }),
})
