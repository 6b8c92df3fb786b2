import { Box, useBoxMetrics } from 'ink'
import type { DOMElement } from 'ink'
import { useEffect, useRef } from 'react'
import type { ReactNode } from 'react'
import type { Block } from '../../render/layout.ts'
import type { List } from '../page.ts'
import { selectedItem } from '../place.ts'
import type { Place } from '../place.ts'
import type { State } from '../state.ts'
import { helpBlocks } from './bars.tsx'
import { Blocks } from './blocks.tsx'
import { ListPane } from './list-pane.tsx'
import { PANE_SIDES, Pane } from './pane.tsx'
import type { PaneProps } from './pane.tsx'
import { useSurroundings } from './styled.tsx'

/** Blocks in a pane that scrolls. */
function DocumentPane({
  blocks,
  scroll,
  ...pane
}: PaneProps & { blocks: Block[]; scroll: number }): ReactNode {
  const { onMeasured } = useSurroundings()
  const windowRef = useRef<DOMElement>(null)
  const contentRef = useRef<DOMElement>(null)
  const rows = useBoxMetrics(windowRef).height
  const length = useBoxMetrics(contentRef).height
  const maxScroll = Math.max(0, length - rows)
  const top = Math.min(scroll, maxScroll)
  useEffect(() => {
    if (pane.focused) onMeasured({ rows, maxScroll })
  }, [pane.focused, onMeasured, rows, maxScroll])

  const arrows = `${top > 0 ? '↑' : ''}${top < maxScroll ? '↓' : ''}`
  return (
    <Pane {...pane} position={arrows && `${arrows} ${top + rows}/${length}`}>
      <Box
        ref={windowRef}
        flexDirection="column"
        flexGrow={1}
        flexBasis={0}
        overflowY="hidden"
        contentOffsetY={top}
      >
        <Box ref={contentRef} flexDirection="column" flexShrink={0}>
          <Blocks blocks={blocks} width={pane.width - PANE_SIDES} />
        </Box>
      </Box>
    </Pane>
  )
}

const FILL = { flexGrow: 1, flexBasis: 0 }
/** The height from which a second pane fits above or under a list. */
const ROWS_FOR_TWO = 16
/** A list's border and its header. */
const LIST_FRAME = 3

interface Props {
  place: Place
  list: List
  focused: boolean
  height: number
}

function ListPage({ place, list, focused, height }: Props): ReactNode {
  const { columns } = useSurroundings()
  const { reading, page } = place
  const item = selectedItem(place)
  const beside = item !== undefined && columns >= list.besideFrom
  const below = item !== undefined && !beside && !reading && list.detailBelow && height >= ROWS_FOR_TWO
  const showsList = beside || !reading
  const listWidth = beside ? Math.floor(columns * (columns >= 110 ? 0.56 : 0.5)) : columns
  const listSize = below
    ? { height: Math.min(place.rows.length + LIST_FRAME, Math.ceil(height * 0.6)) }
    : beside
      ? {}
      : FILL
  return (
    <>
      {page.head && showsList && height >= ROWS_FOR_TWO && (
        <Pane title={page.head.title} width={columns} focused={false} flexShrink={0}>
          <Blocks blocks={page.head.blocks(columns - PANE_SIDES)} width={columns - PANE_SIDES} />
        </Pane>
      )}
      <Box flexDirection={beside ? 'row' : 'column'} {...FILL}>
        {showsList && (
          <ListPane
            list={list}
            place={place}
            width={listWidth}
            focused={focused && !reading}
            flexShrink={0}
            {...listSize}
          />
        )}
        {item && (beside || below || reading) && (
          <DocumentPane
            title={item.title}
            blocks={place.detail}
            scroll={place.scroll}
            width={beside ? columns - listWidth : columns}
            focused={focused && reading}
            {...FILL}
          />
        )}
      </Box>
    </>
  )
}

function Content({ state, height }: { state: State; height: number }): ReactNode {
  const { t, columns } = useSurroundings()
  const { place, dialog } = state
  const { head, list } = place.page
  const whole = {
    width: columns,
    focused: !dialog || dialog.kind === 'help' || dialog.kind === 'filter',
    ...FILL,
  }
  if (dialog?.kind === 'help')
    return (
      <DocumentPane title={t('tui.help')} blocks={helpBlocks(t, state)} scroll={dialog.scroll} {...whole} />
    )
  if (list) return <ListPage place={place} list={list} focused={whole.focused} height={height} />
  return (
    <DocumentPane
      title={head?.title ?? ''}
      blocks={head?.blocks(columns - PANE_SIDES) ?? []}
      scroll={place.scroll}
      {...whole}
    />
  )
}

/** The open tab, in all the height that the bars and the foot leave. */
export function Body({ state }: { state: State }): ReactNode {
  const ref = useRef<DOMElement>(null)
  const { rows } = useSurroundings()
  const { height, hasMeasured } = useBoxMetrics(ref)
  return (
    <Box ref={ref} flexDirection="column" overflowY="hidden" {...FILL}>
      <Content state={state} height={hasMeasured ? height : rows} />
    </Box>
  )
}
