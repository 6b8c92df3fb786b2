import { describeMissing } from '../../core/operations/views/privacy.ts'
import type { MissingFolder } from '../../core/upkeep/missing-folders.ts'
import type { T } from '../i18n/words.ts'

/** A path as one word of a command that the user may copy. */
export function shellWord(path: string): string {
  if (process.platform === 'win32') return `"${path}"`
  return /^[\p{L}\p{N}_./-]+$/u.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`
}

export function missingFolderText(t: T, folder: MissingFolder): string {
  return `${describeMissing(t, folder)}\n${t('folder.howToMove', { quoted: shellWord(folder.path) })}`
}
