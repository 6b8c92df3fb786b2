import type { ComponentType, ReactNode } from 'react'
import type { SlotProps } from './harness.ts'
import { WordsContext } from './words/use-t.ts'

/** Hands a slot's component the harness's translator, and starts it afresh for each conversation. */
export function inSlot<Props extends object>(
  Component: ComponentType<Props>,
): (props: Props & SlotProps) => ReactNode {
  return function Slot(props) {
    return (
      <WordsContext.Provider value={props.t}>
        <Component key={props.sessionId} {...props} />
      </WordsContext.Provider>
    )
  }
}
