import { useEffect, useState } from 'react'
import type { ReactNode } from 'react'
import { describeTry } from '../../../core/operations/views/check.ts'
import type { Conditions } from '../../../core/records/profile/check.ts'
import { ask } from '../../api/ask.ts'
import type { Reply } from '../../api/ask.ts'
import { Failed, Notice } from '../../ui/notice.tsx'
import { useT } from '../../words/use-t.ts'
import { conditionsIn } from './draft.ts'
import type { Draft } from './draft.ts'

const TYPING_PAUSE_MS = 200

/** Tries a command against the check as it stands in the editor, saved or not. */
export function TryBox({ id, draft, example }: { id: string; draft: Draft; example: string }): ReactNode {
  const t = useT()
  const [command, setCommand] = useState('')
  const [latest, setReply] = useState<Reply<'check-try'>>()
  // The draft is a new object at each render, so its text is what says that it changed.
  const conditions = JSON.stringify(conditionsIn(draft))
  useEffect(() => {
    if (command.trim() === '') return undefined
    const stale = new AbortController()
    const send = async (): Promise<void> => {
      const answer = await ask(
        'check-try',
        { id, command, conditions: JSON.parse(conditions) as Conditions },
        stale.signal,
      )
      if (!stale.signal.aborted) setReply(answer)
    }
    const timer = setTimeout(() => void send(), TYPING_PAUSE_MS)
    return () => {
      clearTimeout(timer)
      stale.abort()
    }
  }, [id, command, conditions])
  const reply = command.trim() === '' ? undefined : latest
  const verdict = reply?.ok && describeTry(t, reply.match)
  return (
    <>
      <label className="tc-check-field">
        <span className="tc-hint">{t('check.try')}</span>
        <input
          className="tc-input"
          spellCheck={false}
          placeholder={example}
          value={command}
          onChange={({ target }) => setCommand(target.value)}
        />
      </label>
      {verdict && <Notice tone={verdict.tone}>{verdict.text}</Notice>}
      {reply?.ok === false && <Failed failure={reply} />}
    </>
  )
}
