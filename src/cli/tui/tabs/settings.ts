import { SETTINGS, SETTING_KEYS, rangeOf } from '../../../core/base/settings.ts'
import { set, settingColumns, showValue, unset } from '../../commands/config.ts'
import { section } from '../../render/layout.ts'
import type { Field } from '../../render/layout.ts'
import { bold } from '../../render/style.ts'
import { listOf, perform } from '../page.ts'
import type { Load, Question } from '../page.ts'

export const settingsTab: Load = async (cli) => {
  const { t } = cli
  const settings = await cli.ask('settings', {})
  const list = listOf({ title: t('tab.settings') }, SETTING_KEYS, settingColumns(t, settings), (key) => {
    const [value, source] = [settings.config[key], settings.sources[key]]
    const fields: Field[] = [
      [t('column.value'), showValue(value)],
      [t('column.source'), t(`from.${source}`)],
      [t('tui.default'), showValue(SETTINGS[key].default)],
      [t('tui.takes'), rangeOf(key)],
    ]
    const edit: Question = {
      ask: `${key}: ${rangeOf(key)}`,
      initial: showValue(value),
      submit: (text) => perform(cli, set, key, text)(),
    }
    return {
      id: key,
      title: key,
      detail: () => [bold(t(`setting.${key}`)), section({ fields })],
      actions: [
        typeof value === 'boolean'
          ? { key: ' ', label: value ? 'key.off' : 'key.on', step: perform(cli, set, key, String(!value)) }
          : { key: 'e', label: 'key.edit', step: edit },
        { key: 'u', label: 'key.unset', step: source === 'patch' && perform(cli, unset, key) },
      ],
    }
  })
  return { list }
}
