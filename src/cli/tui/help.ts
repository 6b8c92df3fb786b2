import type { T } from '../i18n/words.ts'
import type { Block } from '../render/blocks.ts'
import { actionsOf } from './place.ts'
import type { State } from './state.ts'

export const keyName = (key: string): string => (key === ' ' ? 'space' : key)

export const tabKeys = ({ places }: State): string => `1-${places.length}`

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
            ['q  ctrl-c', t('key.quit')],
          ],
        },
      ],
    },
  ]
}
