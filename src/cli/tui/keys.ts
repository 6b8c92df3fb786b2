import type { Key } from 'ink'
import { graphemes } from '../render/text.ts'

const NAMES = {
  upArrow: 'up',
  downArrow: 'down',
  leftArrow: 'left',
  rightArrow: 'right',
  pageUp: 'pageUp',
  pageDown: 'pageDown',
  home: 'home',
  end: 'end',
  return: 'enter',
  escape: 'escape',
  backspace: 'backspace',
  delete: 'delete',
} as const

const TYPED: Record<string, string> = {
  '\r': 'enter',
  '\n': 'enter',
  '\r\n': 'enter',
  '\t': 'tab',
  '\x7f': 'backspace',
}

/** A name for each special key, and each character as itself. Over a slow link, many arrive as one input. */
export function keysIn(input: string, key: Key): string[] {
  if (key.tab) return [key.shift ? 'backTab' : 'tab']
  const named = Object.entries(NAMES).find(([flag]) => key[flag as keyof typeof NAMES])
  if (named) return [named[1]]
  if (key.ctrl) return [`ctrl-${input}`]
  if (key.meta) return []
  return graphemes(input).map(
    (each) => TYPED[each] ?? (each < ' ' ? `ctrl-${String.fromCharCode(each.charCodeAt(0) + 96)}` : each),
  )
}
