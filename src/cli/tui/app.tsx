import { Box, Text, useApp, useInput, usePaste, useWindowSize } from 'ink'
import { useEffect, useSyncExternalStore } from 'react'
import type { ReactElement } from 'react'
import { Screen } from '../render/screen.ts'
import type { Paint } from '../render/style.ts'
import { KeyBar, TabBar } from './bars.tsx'
import type { Dashboard } from './dashboard.ts'
import { keysIn } from './keys.ts'
import { PANE_ENDS, PANE_SIDES, layOut } from './layout.ts'
import type { PaneContent } from './layout.ts'
import { Pane } from './pane.tsx'

const FOLLOW_MS = 500
const [LEAST_COLUMNS, LEAST_ROWS] = [50, 14]
const DIALOG_ROWS = 6

/** A question, or else the latest notice, in a pane over the key bar. */
function footOf(
  { dialog, notice }: Dashboard,
  screen: Screen,
): Pick<PaneContent, 'title' | 'lines' | 'focused'> | undefined {
  const { t, width, paint } = screen
  switch (dialog?.kind) {
    case 'confirm':
      return { title: t('tui.confirm'), lines: screen.text(dialog.question, 'yellow'), focused: true }
    case 'filter':
      return { title: t('tui.filter'), lines: dialog.editor.lines(width, 1, paint), focused: true }
    case 'ask': {
      const error = dialog.error ? screen.text(dialog.error, 'red').slice(0, 2) : []
      return {
        title: dialog.question,
        lines: [...dialog.editor.lines(width, DIALOG_ROWS - 2, paint), ...error],
        focused: true,
      }
    }
    default:
      return notice && { title: '', lines: screen.text(notice.text, notice.style), focused: false }
  }
}

export function App({ dashboard, paint }: { dashboard: Dashboard; paint: Paint }): ReactElement {
  const { exit } = useApp()
  const { columns, rows } = useWindowSize()
  useSyncExternalStore(dashboard.subscribe, () => dashboard.revision)
  useInput((input, key) => {
    for (const each of keysIn(input, key)) void dashboard.press(each)
  })
  usePaste((text) => void dashboard.paste(text))
  useEffect(() => {
    const timer = setInterval(() => void dashboard.follow(), FOLLOW_MS)
    return () => clearInterval(timer)
  }, [dashboard])
  useEffect(() => {
    if (dashboard.closed) exit()
  })

  const { t } = dashboard.cli
  if (columns < LEAST_COLUMNS || rows < LEAST_ROWS)
    return <Text>{t('tui.small', { columns: LEAST_COLUMNS, rows: LEAST_ROWS })}</Text>
  const screen = new Screen(t, columns, paint)
  const foot = footOf(dashboard, new Screen(t, columns - PANE_SIDES, paint))
  const footHeight = foot ? Math.min(DIALOG_ROWS, foot.lines.length) + PANE_ENDS : 0
  return (
    <Box flexDirection="column" width={columns} height={rows}>
      <TabBar dashboard={dashboard} screen={screen} />
      {layOut(dashboard, columns, rows - 2 - footHeight, paint).map((panes, row) => (
        <Box key={row} flexShrink={0}>
          {panes.map((pane, index) => (
            <Pane key={index} pane={pane} paint={paint} />
          ))}
        </Box>
      ))}
      {foot && <Pane pane={{ ...foot, position: '', width: columns, height: footHeight }} paint={paint} />}
      <KeyBar dashboard={dashboard} screen={screen} />
    </Box>
  )
}
