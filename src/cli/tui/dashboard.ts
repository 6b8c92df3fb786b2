import type { Cli } from '../cli.ts'
import { yellow } from '../render/style.ts'
import { onKey, onPaste } from './input.ts'
import { initialState, reload, withError } from './state.ts'
import type { State, Viewport } from './state.ts'
import { directivesTab } from './tabs/directives.ts'
import { inboxTab } from './tabs/inbox.ts'
import { reportsTab } from './tabs/reports.ts'
import { settingsTab } from './tabs/settings.ts'
import { statusTab } from './tabs/status.ts'
import { turnsTab } from './tabs/turns.ts'
import { usageTab } from './tabs/usage.ts'

/** The store that React subscribes to. */
export interface Dashboard {
  state(this: void): State
  subscribe(this: void, listener: () => void): () => void
  press(key: string): Promise<void>
  paste(text: string): Promise<void>
  /** Reloads if any process has written to the store, or the minute has changed. */
  follow(): Promise<void>
  measured(this: void, viewport: Viewport): void
}

/** Keys and reloads run one at a time and in order, so a key typed ahead acts on the page that it was meant for. */
export function createDashboard(cli: Cli): Dashboard {
  const listeners = new Set<() => void>()
  const warnings = new Set<string>()
  let state = initialState(
    { name: 'field.directives', load: directivesTab },
    { name: 'card.inbox', load: inboxTab, count: ({ inbox }) => inbox },
    { name: 'card.usage', load: usageTab },
    { name: 'tab.reports', load: reportsTab },
    { name: 'tab.settings', load: settingsTab },
    { name: 'column.status', load: statusTab },
    { name: 'tab.turns', load: turnsTab },
  )
  let viewport: Viewport = { rows: 1, maxScroll: 0 }
  let queue = Promise.resolve()
  let revision = ''
  cli.warn = (text) => void warnings.add(text)

  async function apply(change: () => State | Promise<State>): Promise<void> {
    if (state.closed) return
    const before = state
    try {
      state = await change()
    } catch (error) {
      state = withError(cli, before, error)
    }
    // One fault can arrive both as an error and as a warning.
    const unsaid = [...warnings]
      .map(yellow)
      .filter(
        ({ text }) =>
          !state.notice.some((each) => each instanceof Object && 'text' in each && each.text === text),
      )
    if (unsaid.length > 0) state = { ...state, notice: [...state.notice, ...unsaid] }
    warnings.clear()
    if (state !== before) for (const listener of listeners) listener()
  }
  const enqueue = (change: () => State | Promise<State>): Promise<void> =>
    (queue = queue.then(() => apply(change)))

  return {
    state: () => state,
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    press: (key) => enqueue(() => onKey(cli, state, key, viewport)),
    paste: (text) => enqueue(() => onPaste(cli, state, text)),
    follow: () =>
      enqueue(async () => {
        const last = revision
        revision = (await cli.ask('revision', {})).revision
        return revision === last ? state : reload(cli, state)
      }),
    measured: (measured) => void (viewport = measured),
  }
}
