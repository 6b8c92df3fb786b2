// The words are a third of the client's size, so the page fetches them in place of bundling them.
import { useSyncExternalStore } from 'react'
import { post } from '../api/ask.ts'
import type { Context } from '../harness.ts'
import type { WORDS } from './words.ts'

export const NAMESPACE = 'dsh-tacit'

const RETRY_MS = 10_000

export interface Loading {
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

export const useWordsLoading = (): Loading => useSyncExternalStore(subscribe, () => loading)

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
