import type { Translate } from '../../core/base/i18n/translate.ts'
import { isSettingKey } from '../../core/base/settings.ts'
import type { SettingKey } from '../../core/base/settings.ts'

/** A setting's key in a sentence. A key of one word counts only where the sentence says to set it. */
const KEY = /(?<![\w/\\{]|config set )[a-z]+[A-Z]\w+|(?<=(?<!config )[Ss]et |将 )[a-z]+(?= to | 设)/g

/** Core names a setting by its key, as the terminal does. The page uses its label. */
export function withLabels(t: Translate<'quoted' | `setting.${SettingKey}`>, text: string): string {
  return text.replace(KEY, (word) =>
    isSettingKey(word) ? t('quoted', { text: t(`setting.${word}`) }) : word,
  )
}
