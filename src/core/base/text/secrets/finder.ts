export interface Span {
  start: number
  end: number
  /** The word in the mask. */
  kind: string
}

/** Returns where one class of secrets stands in a text, in time linear in its length. */
export type Finder = (text: string) => Iterable<Span>

interface Pattern {
  kind?: string
  /** A cheap test that most text fails, so that `pattern` seldom runs. */
  hint: RegExp
  /**
   * The secret is the last group that matched, which must end the match; without groups it is the whole
   * match. To stay linear, each repeat must be bounded, unable to fail, or able to start only once in a run.
   */
  pattern: RegExp
  /** `lead` is the part of the match before the value. */
  isSecret?: (value: string, lead: string) => boolean
}

/** V8 keeps a stack entry for each character that `x{n,}` takes, and overflows on megabytes. `x{n}x*` keeps none. */
function uncounted({ source, flags }: RegExp): RegExp {
  return new RegExp(source.replace(/(\\w|\[(?:\\.|[^\]\\])*\])\{(\d+),\}/g, '$1{$2}$1*'), flags)
}

export function patternFinder({ kind = 'secret', hint, pattern, isSecret }: Pattern): Finder {
  let compiled: RegExp | undefined
  return (text) => {
    const spans: Span[] = []
    if (!hint.test(text)) return spans
    for (const match of text.matchAll((compiled ??= uncounted(pattern)))) {
      const value = match.findLast((group) => group !== undefined) ?? ''
      const end = match.index + match[0].length
      const start = end - value.length
      if (isSecret?.(value, text.slice(match.index, start)) ?? true) spans.push({ start, end, kind })
    }
    return spans
  }
}

/** The match of a sticky pattern at `index`, or an empty string. */
export function matchAt(pattern: RegExp, text: string, index: number): string {
  pattern.lastIndex = index
  return pattern.exec(text)?.[0] ?? ''
}

export const before = (text: string, index: number, length: number): string =>
  text.slice(Math.max(0, index - length), index)
