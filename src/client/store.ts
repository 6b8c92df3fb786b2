// State that several slots share, or that must outlast a visit to another tab or conversation.
import { useSyncExternalStore } from 'react'

export interface Store<Value> {
  get(key: string): Value | undefined
  set(key: string, value: Value | undefined): void
  subscribe: (listener: () => void) => () => void
}

/** Values by key, which is usually a conversation's id. */
export function createStore<Value>(): Store<Value> {
  const values = new Map<string, Value>()
  const listeners = new Set<() => void>()
  return {
    get: (key) => values.get(key),
    set(key, value) {
      if (value === undefined) values.delete(key)
      else values.set(key, value)
      for (const listener of listeners) listener()
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
  }
}

export function useValueOf<Value>(store: Store<Value>, key: string): Value | undefined {
  return useSyncExternalStore(store.subscribe, () => store.get(key))
}
