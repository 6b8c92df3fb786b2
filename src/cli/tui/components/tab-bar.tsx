import { Box } from 'ink'
import type { ReactNode } from 'react'
import { describeCondition } from '../../../core/operations/views/condition.ts'
import { TONE_STYLES } from '../../render/style.ts'
import { widthOf } from '../../render/text.ts'
import type { State } from '../state.ts'
import { Styled } from './styled.tsx'
import { useSurroundings } from './surroundings.ts'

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
