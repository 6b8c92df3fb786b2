import type { ComponentType, ReactNode } from 'react'
import { translator } from '../core/base/i18n/translate.ts'
import type { SlotProps } from './harness.ts'
import { Button } from './ui/button.tsx'
import { Notice } from './ui/notice.tsx'
import { useWordsLoading } from './words/load.ts'
import { OFFLINE } from './words/offline.ts'
import { WordsContext } from './words/use-t.ts'

function Unreachable({ retry }: { retry: () => void }): ReactNode {
  const t = translator([OFFLINE], document.documentElement.lang.startsWith('zh') ? 'zh' : 'en')
  return (
    <div className="tacit">
      <Notice tone="bad">
        <span className="tc-grow">{t('error.unreachable')}</span>
        <Button onClick={retry}>{t('retry')}</Button>
      </Notice>
    </div>
  )
}

/**
 * Provides the harness's translator to a slot's component, and remounts it for each conversation.
 * Until the words have loaded a slot is empty; if they cannot be, a `page` says so.
 */
export function inSlot<Props extends object>(
  Component: ComponentType<Props>,
  kind: 'page' | 'part' = 'part',
): (props: Props & SlotProps) => ReactNode {
  return function Slot(props) {
    const { status, retry } = useWordsLoading()
    if (status !== 'ready') return kind === 'page' && retry ? <Unreachable retry={retry} /> : null
    return (
      <WordsContext.Provider value={props.t}>
        <Component key={props.sessionId} {...props} />
      </WordsContext.Provider>
    )
  }
}
