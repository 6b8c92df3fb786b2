import { isOwn } from '../../timeline/digest.ts'
import type { Limits, Timeline } from '../../timeline/digest.ts'
import type { LogResult } from '../../timeline/port.ts'
import { turnKey } from '../messages.ts'
import type { LogFormat, PastLog, PastMessage, Unread } from '../messages.ts'
import { HARNESS } from '../names.ts'
import { readLog } from './read-log.ts'

/** All of the user's text. The fold keeps a correction sent mid-turn only if it may keep an answer too. */
export const PROMPTS_ONLY: Limits = {
  maxKeptTurns: 1,
  maxPromptChars: Number.MAX_SAFE_INTEGER,
  maxAssistantChars: 1,
  maxToolCallChars: 0,
  maxToolCallsPerTurn: 0,
}

/** One message for each turn that a person began in this conversation. */
function pastMessages({ conversation, turns }: Timeline): PastMessage[] {
  const { id: sessionId, cwd, alsoIn } = conversation
  return turns
    .filter((turn) => isOwn(conversation, turn))
    .map(({ turn, startedAt: saidAt, endedAt, messages, prompt, interruption, provider, model }) => ({
      agent: HARNESS,
      sessionId,
      turn,
      cwd,
      alsoIn,
      saidAt,
      lastAt: messages > 1 ? endedAt : undefined,
      text: [prompt, interruption].filter(Boolean).join('\n'),
      key: turnKey(HARNESS, sessionId, turn),
      route: { provider, model },
    }))
}

export const pastLogOf = (log: LogResult): PastLog | Unread =>
  log.outcome === 'read' ? { messages: pastMessages(log.timeline), skippedRows: 0 } : log.outcome

export const format: LogFormat = {
  whole: {
    name: /\.zstd$/,
    firstRow: ({ type }) => type === 'session',
    read: async (path) => pastLogOf(await readLog(path, PROMPTS_ONLY)),
  },
}
