import { Box, Text } from 'ink'
import type { ReactElement } from 'react'
import { oneLine } from '../../core/base/text/plain.ts'
import type { Paint } from '../render/style.ts'
import { pad, shorten, widthOf } from '../render/text.ts'
import { PANE_ENDS, PANE_SIDES } from './layout.ts'
import type { PaneContent } from './layout.ts'

/** Ink's own borders cannot hold a title. */
export function Pane({ pane, paint }: { pane: PaneContent; paint: Paint }): ReactElement {
  const { lines, position, focused, width, height } = pane
  const edge = (text: string): string => paint(text, focused ? 'cyan' : 'dim')
  const title = pane.title && ` ${shorten(oneLine(pane.title), width - 6)} `
  const place = position && ` ${position} `
  const rule = (text: string): string => '─'.repeat(Math.max(0, width - 3 - widthOf(text)))
  const rows = [
    edge('╭─') + paint(title, 'bold') + edge(`${rule(title)}╮`),
    ...Array.from(
      { length: height - PANE_ENDS },
      (_, row) => `${edge('│')} ${pad(lines[row] ?? '', width - PANE_SIDES)} ${edge('│')}`,
    ),
    edge(`╰${rule(place)}${place}─╯`),
  ]
  return (
    <Box width={width} height={height} flexDirection="column" flexShrink={0}>
      {rows.map((row, index) => (
        <Text key={index} wrap="truncate">
          {row}
        </Text>
      ))}
    </Box>
  )
}
