let graphemes: Intl.Segmenter | undefined

/** What can belong to the character before it: a low surrogate, a mark, a joiner, or part of an emoji. */
const JOINS = /^(?:[\udc00-\udfff\u200d]|\p{M}|\p{Emoji_Modifier}|\p{Regional_Indicator})/u
const LONGEST_CHARACTER = 64

/** At most `limit` UTF-16 units of `text`, never ending inside a character. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text
  if (!JOINS.test(text.slice(limit, limit + 2)) && text[limit - 1] !== '\u200d') return text.slice(0, limit)
  graphemes ??= new Intl.Segmenter()
  const start = Math.max(0, limit - LONGEST_CHARACTER)
  const cut = graphemes.segment(text.slice(start, limit + 2)).containing(limit - start)
  return text.slice(0, start + (cut?.index ?? 0))
}
