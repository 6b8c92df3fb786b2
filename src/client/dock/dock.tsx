import { useEffect, useRef } from 'react'
import type { ReactNode } from 'react'
import { ask, refreshAll, useOnChange } from '../api.ts'
import type { CommandResult, ConversationProps } from '../harness.ts'
import { FeedbackStrip } from '../improve/feedback.tsx'
import { createStore } from '../store.ts'
import { Cross } from '../ui/controls.tsx'
import { focusComposer } from '../ui/focus.ts'
import { t } from '../words/phrases.ts'
import { LearnedStrip } from './learned-strip.tsx'
import './dock.css'

/** The result of an action, shown above the composer because that is visible from every tab. */
interface Message {
  tone: 'plain' | 'warn' | 'bad'
  text: string
  /** It refuses a `/tacit` line, which the harness clears from the composer all the same. */
  refusesCommand?: boolean
}

const messages = createStore<Message>()

export const say = (sessionId: string, message: Message | undefined): void => messages.set(sessionId, message)

/** The harness shows a command's result only in the chat of a conversation that has begun. */
export function onCommand(sessionId: string, name: string, { kind, text = '' }: CommandResult): void {
  if (name !== 'tacit') return
  const refused = kind === 'error'
  say(sessionId, { tone: refused ? 'bad' : 'plain', text, refusesCommand: refused })
  void refreshAll()
}

/** Shows the latest message until it is closed or the next prompt is sent. */
function MessageStrip({ sessionId, useInput, inputActions }: ConversationProps): ReactNode {
  const strip = useRef<HTMLDivElement>(null)
  const message = messages.useValue(sessionId)
  const draft = useInput((input) => input.draft)

  useOnChange(draft, (previous) => {
    if (draft !== '') return
    const shown = messages.get(sessionId)
    if (!previous.trimStart().startsWith('/tacit')) say(sessionId, undefined)
    else if (shown?.refusesCommand) {
      // Once only, so that the user can still clear the line.
      say(sessionId, { ...shown, refusesCommand: false })
      inputActions.setDraft(previous)
    }
  })

  const close = (): void => {
    focusComposer(strip.current)
    say(sessionId, undefined)
  }
  // The live region is always there: a screen reader announces only changes to one that it already knows.
  return (
    <div ref={strip} className="tacit tc-dock" role="status" aria-label={t('dock.message')}>
      {message && (
        <div className="tc-strip tc-message" data-tone={message.tone}>
          <p className="tc-grow tc-text tc-scroll" tabIndex={0}>
            {message.tone === 'bad' && <strong>{t('dock.refused') + t('space')}</strong>}
            {message.text}
          </p>
          <Cross onClick={close} />
        </div>
      )}
    </div>
  )
}

/** Tells core which language `/tacit` should answer in, since the harness does not tell a command. */
function usePageLanguage({ sessionId, useInput }: ConversationProps): void {
  const language = t('locale') === 'en' ? 'en' : 'zh'
  // Again as a command is typed: the harness may have restarted, or another page may have spoken since.
  const typingCommand = useInput(({ draft }) => draft.startsWith('/'))
  useEffect(() => void ask('page-language', { sessionId, language }), [sessionId, language, typingCommand])
}

/** The strips above the composer. */
export function Dock(props: ConversationProps): ReactNode {
  usePageLanguage(props)
  return (
    <>
      <LearnedStrip {...props} />
      <MessageStrip {...props} />
      <FeedbackStrip {...props} />
    </>
  )
}
