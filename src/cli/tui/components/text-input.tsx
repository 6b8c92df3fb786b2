import { Box, Text } from 'ink'
import type { ReactNode } from 'react'
import { graphemes, widthOf } from '../../render/text.ts'
import type { Editor } from '../editor.ts'
import { useSurroundings } from './surroundings.ts'

/** Shows at most `lines` lines of the text, with the cursor's line among them. */
export function TextInput({
  editor,
  width,
  lines,
}: {
  editor: Editor
  width: number
  lines: number
}): ReactNode {
  const { colour } = useSurroundings()
  const { before, after } = editor
  const under = graphemes(after.slice(0, 64))[0] ?? ' '
  // A wide character that does not fit at a line's end leaves one column empty, so this may count one line more.
  const cursorLine = Math.floor((widthOf(before) + 1) / (width - 1))
  return (
    <Box
      flexDirection="column"
      flexShrink={0}
      maxHeight={lines}
      overflowY="hidden"
      contentOffsetY={Math.max(0, cursorLine + 1 - lines)}
    >
      <Box flexShrink={0}>
        <Text wrap="hard">
          {before}
          {colour ? <Text inverse>{under}</Text> : `▏${under}`}
          {after.slice(under.length)}
        </Text>
      </Box>
    </Box>
  )
}
