import { Box, useBoxMetrics } from 'ink'
import type { DOMElement } from 'ink'
import { useEffect, useRef } from 'react'
import type { ReactNode } from 'react'
import type { Block } from '../../render/blocks.ts'
import { Blocks } from './blocks.tsx'
import { PANE_SIDES, Pane } from './pane.tsx'
import type { PaneProps } from './pane.tsx'
import { useSurroundings } from './surroundings.ts'

/** Blocks in a pane that scrolls. */
export function DocumentPane({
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
