import { SETTINGS, SETTING_KEYS, rangeOf } from '../../../core/base/settings.ts'
import type { SettingKey } from '../../../core/base/settings.ts'
import type { Success } from '../../../core/operations/table.ts'
import { sentences } from '../../../core/operations/views/parts.ts'
import { fewerDaysKept } from '../../../core/operations/views/retention.ts'
import { showValue } from '../../commands/config.ts'
import type { Item, Step, Tab } from '../page.ts'

export const settingsTab: Tab = {
  name: 'tab.settings',
  async load(cli) {
    const { t } = cli
    const { config, sources } = await cli.ask('settings', {})
    const itemOf = (key: SettingKey): Item => {
      const value = config[key]
      const saved = (answer: Success<'config'>): string => `${key} = ${showValue(answer.config[key])}`
      const set = async (next: unknown): Promise<string> =>
        saved(await cli.ask('config', { patch: { [key]: next }, strict: true }))
      const submit = async (text: string): Promise<string | Step> => {
        const run = async (): Promise<string> => saved(await cli.ask('config-typed', { key, words: [text] }))
        const days = fewerDaysKept(key, value, text)
        if (!days) return run()
        return {
          confirm: sentences(t, t('keepFewer.about', { days }), t('keepFewer.question', { days })),
          run,
        }
      }
      return {
        id: key,
        words: t(`setting.${key}`),
        title: key,
        detail: () => [
          { text: t(`setting.${key}`), style: 'bold' },
          {
            blocks: [
              {
                fields: [
                  [t('column.value'), showValue(value)],
                  [t('column.source'), t(`from.${sources[key]}`)],
                  [t('tui.default'), showValue(SETTINGS[key].default)],
                  [t('tui.takes'), rangeOf(key)],
                ],
              },
            ],
          },
        ],
        actions: [
          typeof value === 'boolean'
            ? { key: ' ', label: value ? 'key.off' : 'key.on', step: { run: () => set(!value) } }
            : {
                key: 'e',
                label: 'key.edit',
                step: {
                  ask: `${key}: ${rangeOf(key)}`,
                  initial: showValue(value),
                  submit,
                },
              },
          {
            key: 'u',
            label: 'key.unset',
            step: sources[key] === 'patch' ? { run: () => set(null) } : undefined,
          },
        ],
      }
    }
    return {
      list: {
        title: t('tab.settings'),
        besideFrom: 76,
        empty: '',
        grid: {
          columns: [
            { title: t('column.setting'), min: 22 },
            { title: t('column.value'), min: 17 },
            { title: t('column.source'), shed: 1 },
          ],
          rows: SETTING_KEYS.map((key) => [
            key,
            { text: showValue(config[key]), style: sources[key] === 'default' ? undefined : 'cyan' },
            { text: t(`from.${sources[key]}`), style: 'dim' },
          ]),
        },
        items: SETTING_KEYS.map(itemOf),
      },
      actions: [],
    }
  },
}
