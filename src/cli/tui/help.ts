import type { Field, Screen } from '../render/screen.ts'
import type { Place } from './place.ts'

export const keyName = (key: string): string => (key === ' ' ? 'space' : key)

export function helpView(screen: Screen, { actions, tab }: Place): string[] {
  const { t } = screen
  const moving: Field[] = [
    ['1-5  tab  ← →  h l', t('keys.tabs')],
    ['↑ ↓  k j', t('keys.move')],
    ['PgUp PgDn  g G', t('keys.jump')],
    ['enter', t('keys.open')],
    ['esc', t('keys.escape')],
    ['/', t('keys.filter')],
    ['q  ctrl-c', t('key.quit')],
  ]
  return [
    ...screen.section(t(tab.name), screen.fields(actions.map(({ key, label }) => [keyName(key), t(label)]))),
    ...screen.section(t('tui.everywhere'), screen.fields(moving)),
  ].slice(1)
}
