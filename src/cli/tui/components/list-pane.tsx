import { Box, useBoxMetrics } from 'ink'
import type { DOMElement } from 'ink'
import { memo, useEffect, useMemo, useRef } from 'react'
import type { ReactNode } from 'react'
import { joined } from '../../../core/operations/views/parts.ts'
import { placeColumns, styleOf, textOf } from '../../render/layout.ts'
import type { Cell, Placed } from '../../render/layout.ts'
import type { Style } from '../../render/style.ts'
import type { List } from '../page.ts'
import type { Place } from '../place.ts'
import { PANE_SIDES, Pane } from './pane.tsx'
import type { PaneProps } from './pane.tsx'
import { Styled, useSurroundings } from './styled.tsx'

const GAP = 2

interface RowProps {
  cells: Cell[]
  columns: Placed[]
  /** Replaces the style of each cell. */
  style?: Style | undefined
  selected?: boolean
  ticked?: boolean
  highlighted?: boolean
}

const Row = memo(function Row({ cells, columns, style, selected, ticked, highlighted }: RowProps): ReactNode {
  const ink = highlighted && { color: 'black' }
  return (
    <Box height={1} flexShrink={0} overflowX="hidden" {...(highlighted && { backgroundColor: 'cyan' })}>
      <Box width={GAP} flexShrink={0}>
        {(selected || ticked) && <Styled text={`${selected ? '›' : ' '}${ticked ? '*' : ''}`} {...ink} />}
      </Box>
      {columns.map(({ index, width, right, keepsEnds }) => (
        <Box
          key={index}
          width={width}
          marginRight={GAP}
          flexShrink={0}
          justifyContent={right ? 'flex-end' : 'flex-start'}
        >
          <Styled
            text={textOf(cells[index])}
            style={style ?? styleOf(cells[index])}
            wrap={keepsEnds ? 'truncate-middle' : 'truncate'}
            {...ink}
          />
        </Box>
      ))}
    </Box>
  )
})

/** Draws only the rows that fit, with the selected one as near to the middle as it can be. */
export function ListPane({
  list,
  place,
  ...pane
}: Omit<PaneProps, 'title'> & { list: List; place: Place }): ReactNode {
  const { t, colour, onMeasured, rows: windowRows } = useSurroundings()
  const { rows, index, filter, ticked } = place
  const windowRef = useRef<DOMElement>(null)
  const { height, hasMeasured } = useBoxMetrics(windowRef)
  const room = hasMeasured ? Math.max(1, height - 1) : windowRows
  const top = Math.max(0, Math.min(index - Math.floor(room / 2), rows.length - room))
  const columns = useMemo(() => placeColumns(list.grid, pane.width - PANE_SIDES, GAP), [list, pane.width])
  const titles = useMemo(() => list.grid.columns.map(({ title }) => title), [list])
  useEffect(() => {
    if (pane.focused) onMeasured({ rows: room, maxScroll: 0 })
  }, [pane.focused, onMeasured, room])

  return (
    <Pane
      {...pane}
      title={filter ? `${list.title} /${filter}` : list.title}
      position={joined(
        ticked.length > 0 && t('tui.ticked', { n: ticked.length }),
        rows.length > 0 && `${index + 1}/${rows.length}`,
      )}
    >
      <Box ref={windowRef} flexDirection="column" flexGrow={1} flexBasis={0} overflowY="hidden">
        {rows.length === 0 ? (
          <Box flexShrink={0}>
            <Styled text={filter ? t('tui.noMatch') : list.empty} />
          </Box>
        ) : (
          height !== 1 && <Row cells={titles} columns={columns} style="dim" />
        )}
        {rows.slice(top, top + room).map(({ item, cells }, row) => {
          const selected = top + row === index
          return (
            <Row
              key={item.id}
              cells={cells}
              columns={columns}
              selected={selected}
              ticked={ticked.includes(item.id)}
              style={selected && place.reading ? 'bold' : undefined}
              highlighted={selected && colour && !place.reading}
            />
          )
        })}
      </Box>
    </Pane>
  )
}
