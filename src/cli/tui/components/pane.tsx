import { Box } from 'ink'
import type { BoxProps } from 'ink'
import type { ReactNode } from 'react'
import { oneLine } from '../../../core/base/text/plain.ts'
import { Styled, useSurroundings } from './styled.tsx'

/** The columns that a pane's border and padding take. */
export const PANE_SIDES = 4

export interface PaneProps extends Pick<
  BoxProps,
  'flexGrow' | 'flexBasis' | 'flexShrink' | 'height' | 'maxHeight'
> {
  title: string
  width: number
  /** It has the keys. */
  focused: boolean
}

/** A bordered box, with its title on the top border and the user's position in it on the bottom one. */
export function Pane({
  title,
  position,
  focused,
  children,
  ...size
}: PaneProps & { position?: string; children: ReactNode }): ReactNode {
  const { colour } = useSurroundings()
  return (
    <Box
      flexDirection="column"
      borderStyle="round"
      paddingX={1}
      minHeight={3}
      {...(colour && (focused ? { borderColor: 'cyan' } : { borderDimColor: true }))}
      {...size}
    >
      {children}
      {title && (
        <Box position="absolute" top={-1} left={1} maxWidth={size.width - PANE_SIDES}>
          <Styled text={` ${oneLine(title)} `} style="bold" wrap="truncate" />
        </Box>
      )}
      {position && (
        <Box position="absolute" bottom={-1} right={1}>
          <Styled text={` ${position} `} style={focused ? 'cyan' : 'dim'} />
        </Box>
      )}
    </Box>
  )
}
