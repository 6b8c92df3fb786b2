import { Text } from 'ink'
import type { ReactElement } from 'react'
import { describeCondition } from '../../core/operations/views/condition.ts'
import type { Key } from '../i18n/words.ts'
import type { Screen } from '../render/screen.ts'
import { widthOf } from '../render/text.ts'
import { CONDITION_STYLES } from '../views/status.ts'
import type { Dashboard } from './dashboard.ts'
import { keyName } from './help.ts'

interface Props {
  dashboard: Dashboard
  screen: Screen
}

export function TabBar({
  dashboard: { places, place, condition },
  screen: { t, paint, width },
}: Props): ReactElement {
  const tabs = (short: boolean): string =>
    places
      .map((each, index) => {
        const name = `${index + 1} ${t(each.tab.name)}`
        return each === place ? paint(`[${name}]`, 'inverse') : ` ${short ? index + 1 : name} `
      })
      .join('')
  const left = tabs(widthOf(tabs(false)) > width)
  const shown = condition && describeCondition(t, condition)
  const badge = shown ? paint(`● ${shown.badge}`, CONDITION_STYLES[shown.tone]) : ''
  const gap = width - widthOf(left) - widthOf(badge) - 1
  return <Text wrap="truncate">{gap > 0 ? left + ' '.repeat(gap) + badge : left}</Text>
}

type Hint = [key: string, label: Key]

/** The hints that can be left out when there is no room, and those that cannot. */
function hintsOf({ dialog, place }: Dashboard): [Hint[], Hint[]] {
  if (dialog?.kind === 'help') return [[['↑↓', 'key.scroll']], [['esc', 'key.back']]]
  if (dialog?.kind === 'confirm')
    return [
      [],
      [
        ['y', 'yes'],
        ['n', 'no'],
      ],
    ]
  if (dialog)
    return [
      [],
      [
        ['enter', 'key.accept'],
        ['esc', 'key.cancel'],
      ],
    ]
  const own = place.actions.filter(({ step }) => step).map(({ key, label }): Hint => [keyName(key), label])
  const always: Hint[] = [
    ['?', 'key.help'],
    ['q', 'key.quit'],
  ]
  if (place.reading) return [[['esc', 'key.back'], ['↑↓', 'key.scroll'], ...own], always]
  if (place.item) own.push(['enter', 'key.open'])
  if (place.filter) own.unshift(['esc', 'key.unfilter'])
  else if (place.item) own.push(['/', 'key.filter'])
  return [[...own, ['1-5', 'key.tabs']], always]
}

export function KeyBar({ dashboard, screen: { t, paint, width } }: Props): ReactElement {
  const [optional, always] = hintsOf(dashboard)
  const line = (): string =>
    [...optional, ...always].map(([key, label]) => ` ${paint(key, 'cyan')} ${t(label)}`).join(' ')
  while (optional.length > 0 && widthOf(line()) > width) optional.pop()
  return <Text wrap="truncate">{line()}</Text>
}
