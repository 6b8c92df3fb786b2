import { Box } from 'ink'
import type { ReactNode } from 'react'
import { describeCondition } from '../../../core/operations/views/condition.ts'
import { TONE_STYLES } from '../../render/style.ts'
import { widthOf } from '../../render/text.ts'
import type { State } from '../state.ts'
import { Styled } from './styled.tsx'
import { useSurroundings } from './surroundings.ts'

/** When the names and the badge do not fit together, the other tabs show only their numbers. */
export function TabBar({ state: { places, place, summary } }: { state: State }): ReactNode {
  const { t, columns } = useSurroundings()
  const names = places.map(({ tab }, index) => `${index + 1} ${t(tab.name)}`)
  const condition = summary && describeCondition(t, summary.condition)
  const badge = condition ? `● ${condition.badge}` : ''
  const fits = widthOf(`[${names.join('] ')} ${badge}`) <= columns
  return (
    <Box height={1} flexShrink={0} justifyContent="space-between">
      <Box flexShrink={0}>
        {names.map((name, index) =>
          places[index] === place ? (
            <Styled key={name} text={`[${name}]`} style="inverse" />
          ) : (
            <Box key={name} paddingX={1}>
              <Styled text={fits ? name : String(index + 1)} />
            </Box>
          ),
        )}
      </Box>
      {condition && <Styled text={badge} style={TONE_STYLES[condition.tone]} wrap="truncate" />}
    </Box>
  )
}
