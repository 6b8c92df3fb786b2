import { placeColumns, styleOf, textOf } from '../render/columns.ts'
import type { Cell } from '../render/columns.ts'
import { Screen } from '../render/screen.ts'
import type { Paint } from '../render/style.ts'
import { pad, shorten } from '../render/text.ts'
import type { Dashboard } from './dashboard.ts'
import { helpView } from './help.ts'
import type { List } from './page.ts'
import type { Place } from './place.ts'

export interface PaneContent {
  title: string
  lines: string[]
  /** Where the user is in it, when it has more than fits. */
  position: string
  focused: boolean
  width: number
  height: number
}

/** A pane's border and padding. */
export const [PANE_SIDES, PANE_ENDS] = [4, 2]

function scrolled(
  lines: string[],
  rows: number,
  at: { scroll: number },
): Pick<PaneContent, 'lines' | 'position'> {
  at.scroll = Math.max(0, Math.min(at.scroll, lines.length - rows))
  const end = at.scroll + rows
  const arrows = `${at.scroll > 0 ? '↑' : ''}${end < lines.length ? '↓' : ''}`
  return { lines: lines.slice(at.scroll, end), position: arrows && `${arrows} ${end}/${lines.length}` }
}

function listed(
  screen: Screen,
  place: Place,
  list: List,
  rows: number,
): Pick<PaneContent, 'lines' | 'position'> {
  const { t, paint } = screen
  const { shown, index } = place
  if (shown.length === 0)
    return { lines: screen.text(place.filter ? t('tui.noMatch') : list.empty).slice(0, rows), position: '' }
  const room = Math.max(1, rows - 1)
  place.top = Math.max(0, index + 1 - room, Math.min(place.top, index, shown.length - room))
  const columns = placeColumns(list.grid, screen.width, 2)
  const line = (cells: Cell[], styled: boolean): string =>
    columns
      .map(({ index: at, width, right }) =>
        paint(pad(shorten(textOf(cells[at]), width), width, right), styled ? styleOf(cells[at]) : undefined),
      )
      .join('  ')
  return {
    lines: [
      paint(
        `  ${line(
          list.grid.columns.map(({ title }) => title),
          false,
        )}`,
        'dim',
      ),
      ...shown
        .slice(place.top, place.top + room)
        .map(({ cells }, row) =>
          place.top + row === index
            ? paint(pad(`› ${line(cells, false)}`, screen.width), place.reading ? 'bold' : 'inverse')
            : `  ${line(cells, true)}`,
        ),
    ],
    position: `${index + 1}/${shown.length}`,
  }
}

/** The panes between the tabs and the key bar, row by row. It also brings each scroll position within its pane. */
export function layOut(dashboard: Dashboard, width: number, height: number, paint: Paint): PaneContent[][] {
  const { place, dialog, cli } = dashboard
  const { head, list } = place.page
  const inside = (outer: number): Screen => new Screen(cli.t, outer - PANE_SIDES, paint)
  const focused = !dialog || dialog.kind === 'filter'
  dashboard.pageRows = Math.max(1, height - PANE_ENDS - 2)
  if (dialog?.kind === 'help') {
    const lines = helpView(inside(width), place)
    return [
      [
        {
          title: cli.t('tui.help'),
          ...scrolled(lines, height - PANE_ENDS, dialog),
          focused: true,
          width,
          height,
        },
      ],
    ]
  }
  const headLines = head?.view(inside(width)) ?? []
  if (!list)
    return [
      [
        {
          title: head?.title ?? '',
          ...scrolled(headLines, height - PANE_ENDS, place),
          focused,
          width,
          height,
        },
      ],
    ]

  const beside = width >= list.besideFrom && place.item !== undefined
  const hasHead = head && (beside || !place.reading) && height - headLines.length >= 9
  const headHeight = hasHead ? headLines.length + PANE_ENDS : 0
  const rest = height - headHeight
  const listWidth = beside ? Math.floor(width * (width >= 110 ? 0.56 : 0.5)) : width
  const detailWidth = beside ? width - listWidth : width
  const panes: PaneContent[] = []
  if (beside || !place.reading) {
    const title = place.filter ? `${list.title} /${place.filter}` : list.title
    panes.push({
      title,
      ...listed(inside(listWidth), place, list, rest - PANE_ENDS),
      focused: focused && !place.reading,
      width: listWidth,
      height: rest,
    })
  }
  if (beside || place.reading) {
    const content = scrolled(place.detail(inside(detailWidth)), rest - PANE_ENDS, place)
    panes.push({
      title: place.item?.title ?? '',
      ...content,
      focused: focused && place.reading,
      width: detailWidth,
      height: rest,
    })
  }
  return hasHead
    ? [
        [{ title: head.title, lines: headLines, position: '', focused: false, width, height: headHeight }],
        panes,
      ]
    : [panes]
}
