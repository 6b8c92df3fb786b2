import { refreshAll } from '../api/query.ts'
import type { CommandResult } from '../harness.ts'
import { perConversation } from '../per-conversation.ts'

/** The result of an action, shown above the composer because that is visible from every tab. */
export interface Message {
  tone: 'plain' | 'warn' | 'bad'
  text: string
  /** It refuses a `/tacit` line, which the harness clears from the composer all the same. */
  refusesCommand?: boolean
}

export const messages = perConversation<Message>()

export const say = (sessionId: string, message: Message | undefined): void => messages.set(sessionId, message)

/** The harness shows a command's result only in the chat of a conversation that has begun. */
export function onCommand(sessionId: string, name: string, { kind, text = '' }: CommandResult): void {
  if (name !== 'tacit') return
  const refused = kind === 'error'
  say(sessionId, { tone: refused ? 'bad' : 'plain', text, refusesCommand: refused })
  void refreshAll()
}
