import { Box, Text } from 'ink'
import type { ReactNode } from 'react'
import type { Block } from '../../render/layout.ts'
import { graphemes, shorten, widthOf } from '../../render/text.ts'
import type { Editor } from '../editor.ts'
import type { Dialog, State } from '../state.ts'
import { Blocks } from './blocks.tsx'
import { PANE_SIDES, Pane } from './pane.tsx'
import { useSurroundings } from './styled.tsx'

/** Shows at most `lines` lines of the text, with the cursor's line among them. */
function TextInput({ editor, width, lines }: { editor: Editor; width: number; lines: number }): ReactNode {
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

const EDITOR_LINES = 4
/** The tab bar and the key bar. */
const BARS = 2

const MENU_LINES = 6

/** The entries around the selected one. */
function menuOf({ options, index }: Extract<Dialog, { kind: 'pick' }>, width: number): Block[] {
  const top = Math.max(0, Math.min(index - MENU_LINES / 2, options.length - MENU_LINES))
  return options.slice(top, top + MENU_LINES).map(({ label }, row) => ({
    text: shorten(`${top + row === index ? '›' : ' '} ${top + row + 1} ${label}`, width),
    style: top + row === index ? 'cyan' : undefined,
  }))
}

/** The open question and the latest notice, above the key bar. It takes the height that it needs from the body. */
export function Foot({ state: { dialog, notice } }: { state: State }): ReactNode {
  const { t, columns, rows } = useSurroundings()
  const open = dialog?.kind === 'help' ? undefined : dialog
  if (!open && notice.length === 0) return null
  const width = columns - PANE_SIDES
  const all: Block[] = [
    { text: open?.kind === 'confirm' ? open.question : '', style: 'yellow' },
    { text: open?.kind === 'ask' ? open.error : '', style: 'red' },
    ...(open?.kind === 'pick' ? menuOf(open, width) : []),
    ...notice,
  ]
  // One fault can arrive both as an error and as a warning.
  const texts = all.map((block) => ('text' in block ? block.text : undefined))
  const blocks = all.filter((_, index) => !texts[index] || texts.indexOf(texts[index]) === index)
  const title = !open
    ? ''
    : open.kind === 'ask' || open.kind === 'pick'
      ? open.question
      : t(`tui.${open.kind}`)
  return (
    <Pane title={title} width={columns} focused={open !== undefined} flexShrink={0} maxHeight={rows - BARS}>
      <Box flexDirection="column" overflowY="hidden">
        {open && 'editor' in open && <TextInput editor={open.editor} width={width} lines={EDITOR_LINES} />}
        <Blocks blocks={blocks} width={width} />
      </Box>
    </Pane>
  )
}
