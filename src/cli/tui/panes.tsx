import { Box, Text } from 'ink'
import { createContext, useContext, useEffect, useMemo } from 'react'
import type { ReactNode } from 'react'
import { oneLine } from '../../core/base/text/plain.ts'
import { joined } from '../../core/operations/views/parts.ts'
import type { T } from '../i18n/words.ts'
import type { Block, Cell } from '../render/layout.ts'
import { Screen, placeColumns, styledCell, textOf } from '../render/screen.ts'
import type { Paint } from '../render/style.ts'
import { pad, shorten, shortenInside } from '../render/text.ts'
import { helpBlocks } from './bars.ts'
import type { List } from './page.ts'
import { selectedItem } from './place.ts'
import type { Place } from './place.ts'
import type { State, Viewport } from './state.ts'

interface Surroundings {
  t: T
  paint: Paint
  /** The pane that has the keys reports its size here, so that they know how far to scroll. */
  onMeasured: (viewport: Viewport) => void
}

export const Surroundings = createContext<Surroundings>({ t: String, paint: String, onMeasured() {} })

/** The columns and the rows that a pane's border and padding take. */
export const [SIDES, ENDS] = [4, 2]

interface Frame {
  width: number
  height: number
  /** It has the keys. */
  focused?: boolean
}

type PaneProps = Frame & { title: string; position?: string; lines: string[] }

/** A bordered box, with its title on the top border and the user's position in it on the bottom one. */
export function Pane({ title, position, lines, focused, width, height }: PaneProps): ReactNode {
  const { paint } = useContext(Surroundings)
  const border = paint('─', 'dim') !== '─' && (focused ? { borderColor: 'cyan' } : { borderDimColor: true })
  return (
    <Box borderStyle="round" paddingX={1} flexDirection="column" width={width} height={height} {...border}>
      {lines.slice(0, height - ENDS).map((line, row) => (
        <Text key={row} wrap="truncate">
          {line || ' '}
        </Text>
      ))}
      <Box position="absolute" top={-1} left={1}>
        <Text>{title && paint(` ${shorten(oneLine(title), width - SIDES - 2)} `, 'bold')}</Text>
      </Box>
      <Box position="absolute" bottom={-1} right={1}>
        <Text>{position && paint(` ${position} `, focused ? 'cyan' : 'dim')}</Text>
      </Box>
    </Box>
  )
}

function DocumentPane({
  blocks,
  scroll,
  ...pane
}: Frame & { title: string; blocks: Block[]; scroll: number }): ReactNode {
  const { paint, onMeasured } = useContext(Surroundings)
  const lines = new Screen(pane.width - SIDES, paint).lines(blocks)
  const rows = pane.height - ENDS
  const maxScroll = Math.max(0, lines.length - rows)
  const top = Math.min(scroll, maxScroll)
  useEffect(() => {
    if (pane.focused) onMeasured({ rows, maxScroll })
  })
  const arrows = `${top > 0 ? '↑' : ''}${top < maxScroll ? '↓' : ''}`
  return (
    <Pane {...pane} lines={lines.slice(top)} position={arrows && `${arrows} ${top + rows}/${lines.length}`} />
  )
}

const GAP = 2

/** Draws only the rows that fit, with the selected one as near to the middle as it can be. */
function ListPane({ list, place, ...pane }: Frame & { list: List; place: Place }): ReactNode {
  const { t, paint, onMeasured } = useContext(Surroundings)
  const { rows, index, filter, ticked, reading } = place
  const width = pane.width - SIDES
  const columns = useMemo(() => placeColumns(list, width, GAP), [list, width])
  const room = Math.max(1, pane.height - ENDS - 1)
  useEffect(() => {
    if (pane.focused) onMeasured({ rows: room, maxScroll: 0 })
  })

  const lineOf = (mark: string, cells: Cell[], ink: Paint): string => {
    const texts = columns.map(({ index: at, width: own, right, keepsEnds }) => {
      const text = (keepsEnds ? shortenInside : shorten)(textOf(cells[at]), own)
      return ink(pad(text, own, right), styledCell(cells[at]).style)
    })
    return mark + texts.join(' '.repeat(GAP))
  }
  const top = Math.max(0, Math.min(index - Math.floor(room / 2), rows.length - room))
  const body = rows.slice(top, top + room).map(({ item, cells }, row) => {
    const tick = ticked.includes(item.id) ? '*' : ' '
    if (top + row !== index) return lineOf(` ${tick}`, cells, paint)
    return paint(paint(pad(lineOf(`›${tick}`, cells, String), width), 'cyan'), reading ? 'bold' : 'inverse')
  })
  const titles = paint(
    lineOf(
      '  ',
      list.columns.map(({ title }) => title),
      String,
    ),
    'dim',
  )
  const none = new Screen(width, paint).lines([filter ? t('tui.noMatch') : list.empty])
  return (
    <Pane
      {...pane}
      title={filter ? `${list.title} /${filter}` : list.title}
      lines={rows.length === 0 ? none : [titles, ...body].slice(ENDS - pane.height)}
      position={joined(
        ticked.length > 0 && t('tui.ticked', { n: ticked.length }),
        rows.length > 0 && `${index + 1}/${rows.length}`,
      )}
    />
  )
}

/** From this height, a second pane fits above or under a list. From this width, one fits beside it. */
const [ROWS_FOR_TWO, COLUMNS_FOR_TWO] = [16, 140]
const LEAST_DETAIL = 5

/** The open tab. Each pane has its exact size, and those that are narrower than the window stand side by side. */
export function Body({ state, width, height }: Frame & { state: State }): ReactNode {
  const { t, paint } = useContext(Surroundings)
  const { place, dialog } = state
  const { head, list } = place.page
  const whole = { width, height, focused: !dialog || dialog.kind === 'help' || dialog.kind === 'filter' }
  if (dialog?.kind === 'help')
    return (
      <DocumentPane {...whole} title={t('tui.help')} blocks={helpBlocks(t, state)} scroll={dialog.scroll} />
    )
  const lead = { title: head?.title ?? '', blocks: head?.blocks(width - SIDES) ?? [], scroll: place.scroll }
  if (!list) return <DocumentPane {...whole} {...lead} />

  const item = selectedItem(place)
  const detail = { title: item?.title ?? '', blocks: place.detail, scroll: place.scroll }
  const beside = Boolean(item?.detail) && width >= COLUMNS_FOR_TWO
  if (place.reading && !beside) return <DocumentPane {...whole} {...detail} />

  const lines = height >= ROWS_FOR_TWO ? new Screen(width - SIDES, paint).lines(lead.blocks) : []
  const headHeight = lines.length > 0 ? Math.min(lines.length + ENDS, Math.floor(height / 2)) : 0
  const rest = height - headHeight
  const wanted = Math.min(place.rows.length + ENDS + 1, Math.ceil(rest * 0.65))
  const below = item?.detail && !beside && rest - wanted >= LEAST_DETAIL
  const size = { width: beside ? Math.floor(width * 0.6) : width, height: below ? wanted : rest }
  return (
    <>
      {headHeight > 0 && <Pane title={lead.title} lines={lines} width={width} height={headHeight} />}
      <ListPane {...size} list={list} place={place} focused={whole.focused && !place.reading} />
      {below && <DocumentPane {...detail} width={width} height={rest - wanted} />}
      {beside && (
        <DocumentPane
          {...detail}
          width={width - size.width}
          height={rest}
          focused={whole.focused && place.reading}
        />
      )}
    </>
  )
}
