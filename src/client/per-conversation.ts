import { useSyncExternalStore } from 'react'

interface PerConversation<Value> {
  get(sessionId: string): Value | undefined
  set(sessionId: string, value: Value | undefined): void
  subscribe: (listener: () => void) => () => void
}

/** State that several slots share, or that must outlast a visit to another tab or conversation. */
export function perConversation<Value>(): PerConversation<Value> {
  const values = new Map<string, Value>()
  const listeners = new Set<() => void>()
  return {
    get: (sessionId) => values.get(sessionId),
    set(sessionId, value) {
      if (value === undefined) values.delete(sessionId)
      else values.set(sessionId, value)
      for (const listener of listeners) listener()
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
  }
}

export function useValueOf<Value>(store: PerConversation<Value>, sessionId: string): Value | undefined {
  return useSyncExternalStore(store.subscribe, () => store.get(sessionId))
}
