// State that several slots share, or that must outlast a visit to another tab or conversation.
import { useSyncExternalStore } from 'react'

interface Store<Value> {
  get(key: string): Value | undefined
  set(key: string, value: Value | undefined): void
  /** Renders the component again when the value changes. */
  useValue(key: string): Value | undefined
}

/** Where a store also keeps its values: `sessionStorage` outlasts a reload, and `localStorage` is shared by all pages. */
type Kept = [storage: 'sessionStorage' | 'localStorage', name: string]

/** Values by key, which is usually a conversation's id. If the browser refuses storage, they last until a reload. */
export function createStore<Value>(kept?: Kept): Store<Value> {
  let values = new Map<string, Value>()
  const listeners = new Set<() => void>()
  const subscribe = (listener: () => void): (() => void) => {
    listeners.add(listener)
    return () => listeners.delete(listener)
  }
  const withStorage = (access: (storage: Storage, name: string) => void): void => {
    try {
      if (kept) access(window[kept[0]], kept[1])
    } catch {
      // They stay in memory.
    }
    for (const listener of listeners) listener()
  }
  const load = (): void =>
    withStorage(
      (storage, name) => (values = new Map(JSON.parse(storage.getItem(name) ?? '[]') as [string, Value][])),
    )
  load()
  if (kept?.[0] === 'localStorage') globalThis.addEventListener?.('storage', load)
  return {
    get: (key) => values.get(key),
    set(key, value) {
      if (value === undefined) values.delete(key)
      else values.set(key, value)
      withStorage((storage, name) => storage.setItem(name, JSON.stringify([...values])))
    },
    useValue: (key) => useSyncExternalStore(subscribe, () => values.get(key)),
  }
}

const drafts = createStore<unknown>()

/** What the user has typed into a form. It is still there when the form opens again, until they save or cancel. */
export function useDraft<Value>(key: string): [Value | undefined, (value: Value | undefined) => void] {
  return [drafts.useValue(key) as Value | undefined, (value) => drafts.set(key, value)]
}
