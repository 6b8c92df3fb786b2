// A slot's frame. It waits for the words, which the page fetches so that the bundle stays small.
import type { ComponentType, ReactNode } from 'react'
import { translator } from '../core/base/i18n/translate.ts'
import { post } from './api.ts'
import type { Context, SlotProps } from './harness.ts'
import { createStore } from './store.ts'
import { Button } from './ui/controls.tsx'
import { Notice } from './ui/notices.tsx'
import { OFFLINE } from './words/offline.ts'
import { setTranslator } from './words/phrases.ts'
import type { WORDS } from './words/words.ts'

export const NAMESPACE = 'dsh-tacit'

const RETRY_MS = 10_000

/** Whether the words have arrived. After a failure, it has the function that tries again. */
const loading = createStore<{ ready?: true; retry?: () => void }>()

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
      return loading.set(NAMESPACE, { ready: true })
    }
    const retry = (): void => void load()
    clearTimeout(timer)
    timer = setTimeout(retry, RETRY_MS)
    loading.set(NAMESPACE, { retry })
  }
  void load()
  return () => {
    stopped.abort()
    clearTimeout(timer)
    unregister?.()
    loading.set(NAMESPACE, undefined)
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
 * Takes the harness's translator, and remounts a slot's component for each conversation.
 * Until the words have loaded a slot is empty; if they cannot be, a `page` says so.
 */
export function inSlot<Props extends object>(
  Component: ComponentType<Props>,
  kind: 'page' | 'part' = 'part',
): (props: Props & SlotProps) => ReactNode {
  return function Slot(props) {
    const { ready, retry } = loading.useValue(NAMESPACE) ?? {}
    if (!ready) return kind === 'page' && retry ? <Unreachable retry={retry} /> : null
    setTranslator(props.t)
    return <Component key={props.sessionId} {...props} />
  }
}
