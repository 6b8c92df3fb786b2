import { Box, Text, useApp, useInput, usePaste, useWindowSize } from 'ink'
import { useEffect, useMemo, useSyncExternalStore } from 'react'
import type { ReactNode } from 'react'
import type { T } from '../i18n/words.ts'
import { Body } from './components/body.tsx'
import { Foot } from './components/foot.tsx'
import { KeyBar } from './components/key-bar.tsx'
import { Surroundings } from './components/surroundings.ts'
import { TabBar } from './components/tab-bar.tsx'
import type { Dashboard } from './dashboard.ts'
import { keysIn } from './keys.ts'

const FOLLOW_MS = 500
const [LEAST_COLUMNS, LEAST_ROWS] = [40, 10]

export function App({ dashboard, t, colour }: { dashboard: Dashboard; t: T; colour: boolean }): ReactNode {
  const { exit } = useApp()
  const { columns, rows } = useWindowSize()
  const state = useSyncExternalStore(dashboard.subscribe, dashboard.state)
  const surroundings = useMemo(
    () => ({ t, colour, columns, rows, onMeasured: dashboard.measured }),
    [t, colour, columns, rows, dashboard],
  )
  useInput((input, key) => {
    for (const each of keysIn(input, key)) void dashboard.press(each)
  })
  usePaste((text) => void dashboard.paste(text))
  useEffect(() => {
    const timer = setInterval(() => void dashboard.follow(), FOLLOW_MS)
    return () => clearInterval(timer)
  }, [dashboard])
  useEffect(() => {
    if (state.closed) exit()
  }, [state.closed, exit])

  if (columns < LEAST_COLUMNS || rows < LEAST_ROWS)
    return <Text>{t('tui.small', { columns: LEAST_COLUMNS, rows: LEAST_ROWS })}</Text>
  return (
    <Surroundings value={surroundings}>
      <Box flexDirection="column" width={columns} height={rows}>
        <TabBar state={state} />
        <Body state={state} />
        <Foot state={state} />
        <KeyBar state={state} />
      </Box>
    </Surroundings>
  )
}
