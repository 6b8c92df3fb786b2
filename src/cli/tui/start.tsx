import { Box, Text, render, useApp, useInput, usePaste, useWindowSize } from 'ink'
import type { Key } from 'ink'
import { useEffect, useSyncExternalStore } from 'react'
import type { ReactNode } from 'react'
import type { Cli } from '../cli.ts'
import type { T } from '../i18n/words.ts'
import { Screen } from '../render/screen.ts'
import { painter } from '../render/style.ts'
import { graphemes } from '../render/text.ts'
import { footOf, keyBar, tabBar } from './bars.ts'
import { createDashboard } from './dashboard.ts'
import type { Dashboard } from './dashboard.ts'
import { Body, ENDS, Pane, SIDES, Surroundings } from './panes.tsx'

const ARROWS = ['up', 'down', 'left', 'right'] as const
const NAMED = ['pageUp', 'pageDown', 'home', 'end', 'escape', 'backspace', 'delete'] as const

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
  if (key.return) return ['enter']
  const named = ARROWS.find((name) => key[`${name}Arrow`]) ?? NAMED.find((name) => key[name])
  if (named) return [named]
  if (key.ctrl) return [`ctrl-${input}`]
  if (key.meta) return []
  return graphemes(input).map(
    (each) => TYPED[each] ?? (each < ' ' ? `ctrl-${String.fromCharCode(each.charCodeAt(0) + 96)}` : each),
  )
}

const FOLLOW_MS = 500
const [LEAST_COLUMNS, LEAST_ROWS] = [40, 10]
/** From this height, the keys get a second line. */
const TALL = 24

export function App({ dashboard, t, colour }: { dashboard: Dashboard; t: T; colour: boolean }): ReactNode {
  const { exit } = useApp()
  const { columns, rows } = useWindowSize()
  const state = useSyncExternalStore(dashboard.subscribe, dashboard.state)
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
  const paint = painter({ isTTY: colour })
  const foot = footOf(t, state, new Screen(columns - SIDES, paint))
  const keys = keyBar(t, state, new Screen(columns, paint), rows >= TALL ? 2 : 1)
  // The foot takes the height that it needs from the body, and all of it if too little would be left.
  const room = rows - 1 - keys.length
  const needed = foot.lines.length > 0 ? foot.lines.length + ENDS : 0
  const height = room - needed > ENDS ? room - needed : 0
  const focused = state.dialog !== undefined
  return (
    <Surroundings value={{ t, paint, onMeasured: dashboard.measured }}>
      <Text wrap="truncate">{tabBar(t, state, new Screen(columns, paint))}</Text>
      <Box flexWrap="wrap" width={columns}>
        {height > 0 && <Body state={state} width={columns} height={height} />}
        {needed > 0 && <Pane {...foot} width={columns} height={room - height} focused={focused} />}
      </Box>
      <Text>{keys.join('\n')}</Text>
    </Surroundings>
  )
}

/** Ink restores the terminal on every exit, a signal included. */
export async function startDashboard(cli: Cli): Promise<void> {
  const dashboard = createDashboard(cli)
  await dashboard.follow()
  const colour = process.stdout.hasColors()
  // Without `interactive`, Ink draws only the last frame when a `CI` variable is set.
  const options = { alternateScreen: true, interactive: true, patchConsole: false }
  await render(<App dashboard={dashboard} t={cli.t} colour={colour} />, options).waitUntilExit()
}
