import { createContext, useContext } from 'react'
import type { T } from './words.ts'

export const WordsContext = createContext<T>((key) => key)

export function useT(): T {
  return useContext(WordsContext)
}
