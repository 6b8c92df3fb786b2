// What the client uses of the harness's page, typed here because the bundle may import nothing from it.
import type { ReactNode } from 'react'
import type { Route } from '../core/base/route.ts'
import type { Reference } from '../core/improve/spans.ts'
import type { PROJECTION_KEY, TurnSummary } from '../core/timeline/digest.ts'
import type { T, WORDS } from './words/words.ts'

type Selector<State> = <Value>(select: (state: State) => Value) => Value

interface InputState {
  draft: string
  /** The references that were picked from the @ menu, in the order of the draft. */
  occurrences?: readonly Reference[]
}

export interface CommandResult {
  kind: 'success' | 'error'
  text?: string
}

export interface SettingsProps {
  useWorkspaces?: Selector<{ items?: readonly { path: string }[] }>
}

export interface SlotProps {
  t: T
  sessionId?: string
}

export interface ConversationProps {
  sessionId: string
  useProjection: (key: typeof PROJECTION_KEY) => { turns: TurnSummary[] } | undefined
  useSessions: Selector<{ byId?: Record<string, { cwd?: string } | undefined> }>
  useInput: Selector<InputState>
  inputActions: { setDraft(text: string): void }
}

interface Entry {
  name: string
  id: string
  order: number
  locale: string
  label?: () => string
}

/** The service behind the composer's model menu. */
interface ModelDirectories {
  directoryFor(sessionId: string): { store: { getSnapshot(): { current: Route | null } } }
}

export interface Context {
  get(name: 'modelDirectories'): ModelDirectories | undefined
  effect(start: () => unknown): void
  on(
    event: 'command/executed',
    listener: (sessionId: string, name: string, result: CommandResult) => void,
  ): unknown
  locale: { register(namespace: string, words: typeof WORDS): () => void }
  slots: {
    inject(name: string, register: () => unknown): void
    register(entry: Entry, component: (props: never) => ReactNode): unknown
  }
}
