import { useEffect } from 'react'
import { ask } from '../api/ask.ts'
import type { ConversationProps } from '../harness.ts'
import { useT } from '../words/use-t.ts'

/** Tells core which language `/tacit` should answer in, since the harness does not tell a command. */
export function usePageLanguage({ sessionId, useInput }: ConversationProps): void {
  const language = useT()('locale') === 'en' ? 'en' : 'zh'
  // Again as a command is typed: the harness may have restarted, or another page may have spoken since.
  const typingCommand = useInput(({ draft }) => draft.startsWith('/'))
  useEffect(() => void ask('page-language', { sessionId, language }), [sessionId, language, typingCommand])
}
