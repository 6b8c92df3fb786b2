import { plain } from '../../core/base/text/plain.ts'
import type { Paint } from '../render/style.ts'
import { graphemes, widthOf } from '../render/text.ts'

const MOST_CHARACTERS = 4096

/** One line of text being typed. It moves by whole characters, so none is ever split. */
export class Editor {
  #characters: string[] = []
  #cursor = 0

  constructor(text: string) {
    this.insert(text)
  }

  get text(): string {
    return this.#characters.join('')
  }

  insert(text: string): void {
    const room = MOST_CHARACTERS - this.#characters.length
    const typed = graphemes(plain(text.slice(0, MOST_CHARACTERS * 4)).replace(/[\n\t]/g, ' ')).slice(0, room)
    this.#characters.splice(this.#cursor, 0, ...typed)
    this.#cursor += typed.length
  }

  press(key: string): void {
    const { length } = this.#characters
    const at = this.#cursor
    const before = this.#characters.slice(0, at)
    const wordStart =
      before.lastIndexOf(
        ' ',
        before.findLastIndex((each) => each !== ' '),
      ) + 1
    const moves: Record<string, number> = {
      left: at - 1,
      right: at + 1,
      home: 0,
      'ctrl-a': 0,
      end: length,
      'ctrl-e': length,
    }
    const cuts: Record<string, [from: number, to: number]> = {
      backspace: [Math.max(0, at - 1), at],
      delete: [at, at + 1],
      'ctrl-u': [0, at],
      'ctrl-k': [at, length],
      'ctrl-w': [wordStart, at],
    }
    const [move, cut] = [moves[key], cuts[key]]
    if (move !== undefined) this.#cursor = Math.min(length, Math.max(0, move))
    else if (cut) {
      this.#characters.splice(cut[0], cut[1] - cut[0])
      this.#cursor = cut[0]
    } else if (graphemes(key).length === 1) this.insert(key)
  }

  /** At most `most` lines, with the cursor's among them. */
  lines(width: number, most: number, paint: Paint): string[] {
    const lines = ['']
    let [used, cursorLine] = [0, 0]
    for (const [index, character] of [...this.#characters, ' '].entries()) {
      const isCursor = index === this.#cursor
      const inverted = paint(character, 'inverse')
      // Without colour the cursor needs a mark of its own.
      const shown = isCursor ? (inverted === character ? `▏${character}` : inverted) : character
      if (used + widthOf(shown) > width) {
        lines.push('')
        used = 0
      }
      lines[lines.length - 1] += shown
      used += widthOf(shown)
      if (isCursor) cursorLine = lines.length - 1
    }
    const first = Math.max(0, cursorLine + 1 - most)
    return lines.slice(first, first + most)
  }
}
