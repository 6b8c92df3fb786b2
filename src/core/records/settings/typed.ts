import { SETTINGS, isSettingKey } from '../../base/settings.ts'
import { absolutePath } from '../../store/workspaces.ts'

/** Turns the words that a user typed into the shape that the setting takes. It does not judge the value. */
export function typedValue(key: string, words: string[]): unknown {
  const type = isSettingKey(key) ? SETTINGS[key].type : undefined
  const text = words.join(' ').trim()
  if (type !== 'paths' && type !== 'prices') return text
  if (type === 'paths' && !/^[[{]/.test(text))
    return words.filter((word) => word.trim() !== '').map((word) => absolutePath(word.trim()))
  try {
    return JSON.parse(text) ?? text
  } catch {
    return text
  }
}
