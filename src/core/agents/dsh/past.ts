import { isOwn } from '../../timeline/digest.ts'
import type { Limits, Timeline } from '../../timeline/digest.ts'
import { keyOf } from '../past.ts'
import type { PastMessage } from '../past.ts'

/** All of the user's text. The fold keeps a correction sent mid-turn only if it may keep an answer too. */
export const PROMPTS_ONLY: Limits = {
  maxKeptTurns: 1,
  maxPromptChars: Number.MAX_SAFE_INTEGER,
  maxAssistantChars: 1,
  maxToolCallChars: 0,
  maxToolCallsPerTurn: 0,
}

/** Live listening records it too, so that a turn which was heard then is not paid for again. */
export const turnKey = (sessionId: string, turn: number): string => keyOf('dsh', sessionId, turn)

/** One message for each turn that a person began in this conversation. */
export function pastMessages({ conversation, turns }: Timeline): PastMessage[] {
  const { id: sessionId, cwd } = conversation
  return turns
    .filter((turn) => isOwn(conversation, turn))
    .map(({ turn, startedAt: saidAt, prompt, interruption, provider, model }) => ({
      agent: 'dsh',
      sessionId,
      turn,
      cwd,
      saidAt,
      text: [prompt, interruption].filter(Boolean).join('\n'),
      key: turnKey(sessionId, turn),
      route: { provider, model },
    }))
}
