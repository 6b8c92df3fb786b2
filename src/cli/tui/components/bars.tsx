import { Box, Text } from 'ink'
import type { ReactNode } from 'react'
import { describeCondition } from '../../../core/operations/views/condition.ts'
import type { Key, T } from '../../i18n/words.ts'
import type { Block, Field } from '../../render/layout.ts'
import { TONE_STYLES } from '../../render/style.ts'
import { widthOf } from '../../render/text.ts'
import { actionsOf, selectedItem } from '../place.ts'
import type { State } from '../state.ts'
import { Styled, useSurroundings } from './styled.tsx'

const LEAST_BADGE = 8

/** When the names do not fit, the other tabs show only their numbers. The badge takes the width that is left. */
export function TabBar({ state: { places, place, summary } }: { state: State }): ReactNode {
  const { t, columns } = useSurroundings()
  const tabs = places.map(({ tab }, index) => {
    const count = summary && tab.count?.(summary)
    const suffix = count ? `(${count})` : ''
    return {
      isOpen: tab === place.tab,
      long: `${index + 1} ${t(tab.name)}${suffix}`,
      short: `${index + 1}${suffix}`,
    }
  })
  const fits = tabs.reduce((sum, { long }) => sum + widthOf(long) + 2, LEAST_BADGE) <= columns
  const condition = summary && describeCondition(t, summary.condition)
  return (
    <Box height={1} flexShrink={0} justifyContent="space-between">
      <Box flexShrink={0}>
        {tabs.map(({ isOpen, long, short }) =>
          isOpen ? (
            <Styled key={short} text={`[${long}]`} style="inverse" />
          ) : (
            <Box key={short} paddingX={1}>
              <Styled text={fits ? long : short} />
            </Box>
          ),
        )}
      </Box>
      {condition && (
        <Styled text={`● ${condition.badge}`} style={TONE_STYLES[condition.tone]} wrap="truncate" />
      )}
    </Box>
  )
}

const keyName = (key: string): string => (key === ' ' ? 'space' : key)

const tabKeys = ({ places }: State): string => `1-${places.length}`

export function helpBlocks(t: T, state: State): Block[] {
  const { place } = state
  return [
    {
      title: t(place.tab.name),
      blocks: [{ fields: actionsOf(place).map(({ key, label }) => [keyName(key), t(label)]) }],
    },
    {
      title: t('tui.everywhere'),
      blocks: [
        {
          fields: [
            [`${tabKeys(state)}  tab  ← →  h l`, t('keys.tabs')],
            ['↑ ↓  k j', t('keys.move')],
            ['PgUp PgDn  g G', t('keys.jump')],
            ['enter', t('keys.open')],
            ['esc', t('keys.escape')],
            ['/', t('keys.filter')],
            ...(place.page.list?.together ? [['m  M', t('keys.tick')] as Field] : []),
            ['q  ctrl-c', t('key.quit')],
          ],
        },
      ],
    },
  ]
}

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
  if (place.ticked.length > 0) return { optional: [...own, ['m', 'key.tick'], ['esc', 'key.untick']], always }
  if (place.page.list?.together && place.rows.length > 1) own.splice(4, 0, ['m', 'key.tick'])
  const filter: Hint = place.filter ? ['esc', 'key.unfilter'] : ['/', 'key.filter']
  const tabs: Hint = [tabKeys(state), 'key.tabs']
  const open: Hint[] = selectedItem(place) && !own.some(([key]) => key === 'enter') ? [['enter', 'key.open']] : []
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
