import { Text, Transform } from 'ink'
import type { TextProps } from 'ink'
import { createContext, useContext } from 'react'
import type { ReactNode } from 'react'
import { plain } from '../../../core/base/text/plain.ts'
import type { T } from '../../i18n/words.ts'
import type { Style } from '../../render/style.ts'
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

const PROPS: Record<Style, TextProps> = {
  bold: { bold: true },
  dim: { dimColor: true },
  inverse: { inverse: true },
  red: { color: 'red' },
  green: { color: 'green' },
  yellow: { color: 'yellow' },
  cyan: { color: 'cyan' },
}

interface Props extends Pick<TextProps, 'wrap' | 'color'> {
  text: string
  style?: Style | undefined
}

/** All stored text is drawn through this, which takes out escapes and control characters. */
export function Styled({ text, style, ...props }: Props): ReactNode {
  const { colour } = useSurroundings()
  return (
    <Text {...(colour && style && PROPS[style])} {...props}>
      {plain(text).replaceAll('\t', '  ')}
    </Text>
  )
}

/** Ink keeps the space at which it wrapped a line, at the start of the next one. A colour code may come before it. */
// oxlint-disable-next-line no-control-regex
const WRAPPED_SPACE = /^((?:\x1b\[[\d;]*m)*) (?! )/

/** Text that wraps onto as many lines as it needs. */
export function Wrapped({ text, style }: Props): ReactNode {
  return (
    <Transform transform={(line, index) => (index > 0 ? line.replace(WRAPPED_SPACE, '$1') : line)}>
      <Styled text={text} style={style} />
    </Transform>
  )
}
