import { createContext, useContext } from 'react'
import type { T } from '../../i18n/words.ts'
import type { Viewport } from '../state.ts'

interface Value {
  t: T
  colour: boolean
  /** The window's size. */
  columns: number
  rows: number
  /** The pane that has the keys reports its size here, so that they know how far to scroll. */
  onMeasured: (viewport: Viewport) => void
}

export const Surroundings = createContext<Value>({
  t: (key) => key,
  colour: false,
  columns: 80,
  rows: 24,
  onMeasured: () => {},
})

export const useSurroundings = (): Value => useContext(Surroundings)
