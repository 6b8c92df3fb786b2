import { Box, Text } from 'ink'
import type { ReactNode } from 'react'
import type { Key } from '../../i18n/words.ts'
import { keyName, tabKeys } from '../help.ts'
import { actionsOf, selectedItem } from '../place.ts'
import type { State } from '../state.ts'
import { Styled } from './styled.tsx'
import { useSurroundings } from './surroundings.ts'

type Hint = [key: string, label: Key]

/** In a longer list, the hint for the filter comes first. */
const LONG_LIST = 10

/** `optional` hints are left out from the end when there is no room. */
// prettier-ignore
function hintsOf(state: State): { optional: Hint[]; always: Hint[] } {
  const { dialog, place } = state
  if (dialog?.kind === 'help') return { optional: [['↑↓', 'key.scroll']], always: [['esc', 'key.back']] }
  if (dialog?.kind === 'confirm') return { optional: [['y', 'yes'], ['n', 'no']], always: [] }
  if (dialog) return { optional: [['enter', 'key.accept'], ['esc', 'key.cancel']], always: [] }
  const own = actionsOf(place).filter(({ step }) => step).map(({ key, label }): Hint => [keyName(key), label])
  const always: Hint[] = [['?', 'key.help'], ['q', 'key.quit']]
  if (place.reading) return { optional: [['esc', 'key.back'], ['↑↓', 'key.scroll'], ...own], always }
  const filter: Hint = place.filter ? ['esc', 'key.unfilter'] : ['/', 'key.filter']
  const tabs: Hint = [tabKeys(state), 'key.tabs']
  const open: Hint[] = selectedItem(place) ? [['enter', 'key.open']] : []
  if (place.filter || place.rows.length > LONG_LIST) return { optional: [filter, ...own, ...open, tabs], always }
  return { optional: [...own, ...open, ...(open.length > 0 ? [filter] : []), tabs], always }
}

function Hints({ hints }: { hints: Hint[] }): ReactNode {
  const { t } = useSurroundings()
  return hints.map(([key, label]) => (
    <Box key={key} flexShrink={0} paddingX={1}>
      <Text>
        <Styled text={key} style="cyan" /> {t(label)}
      </Text>
    </Box>
  ))
}

export function KeyBar({ state }: { state: State }): ReactNode {
  const { optional, always } = hintsOf(state)
  return (
    <Box height={1} flexShrink={0}>
      {/* A hint that does not fit wraps onto a second line, which is hidden. */}
      <Box flexGrow={1} flexBasis={0} height={1} flexWrap="wrap" overflow="hidden">
        <Hints hints={optional} />
      </Box>
      <Hints hints={always} />
    </Box>
  )
}
