// A slot's frame. It waits for the words, which the page fetches so that the bundle stays small.
import { useSyncExternalStore } from 'react'
import type { ComponentType, ReactNode } from 'react'
import { translator } from '../core/base/i18n/translate.ts'
import { post } from './api.ts'
import type { Context, SlotProps } from './harness.ts'
import { Button } from './ui/controls.tsx'
import { Notice } from './ui/notices.tsx'
import { OFFLINE } from './words/offline.ts'
import { WordsContext } from './words/phrases.ts'
import type { WORDS } from './words/words.ts'

export const NAMESPACE = 'dsh-tacit'

const RETRY_MS = 10_000

interface Loading {
  status: 'loading' | 'ready' | 'failed'
  retry?: () => void
}

let loading: Loading = { status: 'loading' }
const listeners = new Set<() => void>()

function publish(next: Loading): void {
  loading = next
  for (const listener of listeners) listener()
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

const useWordsLoading = (): Loading => useSyncExternalStore(subscribe, () => loading)

const areWords = (body: unknown): body is typeof WORDS =>
  typeof body === 'object' && body !== null && 'en' in body && 'zh' in body

/** Registers the words with the harness, and retries until that works. Returns the function that undoes it. */
export function loadWords({ locale }: Context): () => void {
  const stopped = new AbortController()
  let timer: ReturnType<typeof setTimeout> | undefined
  let unregister: (() => void) | undefined
  const load = async (): Promise<void> => {
    clearTimeout(timer)
    const { body } = await post('words', {}, stopped.signal)
    if (stopped.signal.aborted || unregister) return
    if (areWords(body)) {
      unregister = locale.register(NAMESPACE, body)
      return publish({ status: 'ready' })
    }
    const retry = (): void => void load()
    clearTimeout(timer)
    timer = setTimeout(retry, RETRY_MS)
    publish({ status: 'failed', retry })
  }
  void load()
  return () => {
    stopped.abort()
    clearTimeout(timer)
    unregister?.()
    publish({ status: 'loading' })
  }
}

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
