// State that several slots share, or that must outlast a visit to another tab or conversation.
import { useSyncExternalStore } from 'react'

export interface Store<Value> {
  get(key: string): Value | undefined
  set(key: string, value: Value | undefined): void
  subscribe: (listener: () => void) => () => void
}

function saved<Value>(name: string): [string, Value][] {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? '[]') as [string, Value][]
  } catch {
    return []
  }
}

/** Values by key, which is usually a conversation's id. With a `name`, they also outlast a reload of the page. */
export function createStore<Value>(name?: string): Store<Value> {
  const values = new Map(name ? saved<Value>(name) : [])
  const listeners = new Set<() => void>()
  return {
    get: (key) => values.get(key),
    set(key, value) {
      if (value === undefined) values.delete(key)
      else values.set(key, value)
      for (const listener of listeners) listener()
      try {
        if (name) sessionStorage.setItem(name, JSON.stringify([...values]))
      } catch {
        // The browser refuses storage, so the value lasts until a reload.
      }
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

const drafts = createStore<unknown>()

/** What the user has typed into a form. It is still there when the form opens again, until they save or cancel. */
export function useDraft<Value>(key: string): [Value | undefined, (value: Value | undefined) => void] {
  return [useValueOf(drafts, key) as Value | undefined, (value) => drafts.set(key, value)]
}
