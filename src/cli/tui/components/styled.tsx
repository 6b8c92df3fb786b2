import { Text } from 'ink'
import type { TextProps } from 'ink'
import type { ReactNode } from 'react'
import { plain } from '../../../core/base/text/plain.ts'
import type { Style } from '../../render/style.ts'
import { useSurroundings } from './surroundings.ts'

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
