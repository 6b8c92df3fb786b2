import { plain } from '../../core/base/text/plain.ts'
import { graphemes } from '../render/text.ts'

/** One line of text being typed. The cursor moves by graphemes, so it never splits an emoji or an accent. */
export interface Editor {
  readonly before: string
  readonly after: string
}

/** A longer paste is refused, because drawing it at every key would be slow. */
export const MOST_CHARACTERS = 8192

export const textIn = ({ before, after }: Editor): string => before + after

export const insert = ({ before, after }: Editor, text: string): Editor => ({
  before: before + plain(text).replace(/[\n\t]/g, ' '),
  after,
})

export const editorOf = (text: string): Editor => insert({ before: '', after: '' }, text)

/** The arrows, and the usual readline keys. */
export function edit(editor: Editor, key: string): Editor {
  const { before, after } = editor
  const last = (): string => graphemes(before).at(-1) ?? ''
  const next = (): string => graphemes(after)[0] ?? ''
  const withoutLast = (): string => before.slice(0, before.length - last().length)
  switch (key) {
    case 'left':
      return { before: withoutLast(), after: last() + after }
    case 'right':
      return { before: before + next(), after: after.slice(next().length) }
    case 'home':
    case 'ctrl-a':
      return { before: '', after: before + after }
    case 'end':
    case 'ctrl-e':
      return { before: before + after, after: '' }
    case 'backspace':
      return { before: withoutLast(), after }
    case 'delete':
      return { before, after: after.slice(next().length) }
    case 'ctrl-u':
      return { before: '', after }
    case 'ctrl-k':
      return { before, after: '' }
    case 'ctrl-w':
      return { before: before.slice(0, before.trimEnd().lastIndexOf(' ') + 1), after }
    default:
      return graphemes(key).length === 1 ? insert(editor, key) : editor
  }
}
