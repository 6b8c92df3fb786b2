import { Box, Text, render, useApp, useInput, usePaste, useWindowSize } from 'ink'
import type { Key } from 'ink'
import { useEffect, useMemo, useSyncExternalStore } from 'react'
import type { ReactNode } from 'react'
import type { Cli } from '../cli.ts'
import type { T } from '../i18n/words.ts'
import { wantsColour } from '../render/style.ts'
import { graphemes } from '../render/text.ts'
import { KeyBar, TabBar } from './components/bars.tsx'
import { Body } from './components/body.tsx'
import { Foot } from './components/foot.tsx'
import { Surroundings } from './components/styled.tsx'
import { createDashboard } from './dashboard.ts'
import type { Dashboard } from './dashboard.ts'

const NAMES = {
  upArrow: 'up',
  downArrow: 'down',
  leftArrow: 'left',
  rightArrow: 'right',
  pageUp: 'pageUp',
  pageDown: 'pageDown',
  home: 'home',
  end: 'end',
  return: 'enter',
  escape: 'escape',
  backspace: 'backspace',
  delete: 'delete',
} as const

const TYPED: Record<string, string> = {
  '\r': 'enter',
  '\n': 'enter',
  '\r\n': 'enter',
  '\t': 'tab',
  '\x7f': 'backspace',
}

/** A name for each special key, and each character as itself. Over a slow link, many arrive as one input. */
function keysIn(input: string, key: Key): string[] {
  if (key.tab) return [key.shift ? 'backTab' : 'tab']
  const named = Object.entries(NAMES).find(([flag]) => key[flag as keyof typeof NAMES])
  if (named) return [named[1]]
  if (key.ctrl) return [`ctrl-${input}`]
  if (key.meta) return []
  return graphemes(input).map(
    (each) => TYPED[each] ?? (each < ' ' ? `ctrl-${String.fromCharCode(each.charCodeAt(0) + 96)}` : each),
  )
}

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

/** Ink restores the terminal on every exit, a signal included. */
export async function startDashboard(cli: Cli): Promise<void> {
  const dashboard = createDashboard(cli)
  await dashboard.follow()
  const colour = wantsColour(process.stdout) && process.stdout.hasColors()
  // Without `interactive`, Ink draws only the last frame when a `CI` variable is set.
  const options = { alternateScreen: true, interactive: true, patchConsole: false }
  await render(<App dashboard={dashboard} t={cli.t} colour={colour} />, options).waitUntilExit()
}
