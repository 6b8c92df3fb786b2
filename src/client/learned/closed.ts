import { useSyncExternalStore } from 'react'

// The notes that the user has closed. The browser keeps them, so that a reload does not bring one back.

const KEY = 'dsh-tacit.closed'
const KEPT = 300

const listeners = new Set<() => void>()
/** Used when the browser refuses storage. */
let inMemory = ''

function read(): string {
  try {
    return localStorage.getItem(KEY) ?? inMemory
  } catch {
    return inMemory
  }
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  window.addEventListener('storage', listener)
  return () => {
    listeners.delete(listener)
    window.removeEventListener('storage', listener)
  }
}

export function closeNote(key: string): void {
  inMemory = [...read().split(' '), key].slice(-KEPT).join(' ')
  try {
    localStorage.setItem(KEY, inMemory)
  } catch {
    // The note then stays closed until the page is reloaded.
  }
  for (const listener of listeners) listener()
}

export const useClosedNotes = (): string[] => useSyncExternalStore(subscribe, read).split(' ')
