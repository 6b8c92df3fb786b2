import type { Output } from '../../core/operations/table.ts'
import { describeMissing, fateLists } from '../../core/operations/views/privacy.ts'
import type { DirectiveFates } from '../../core/upkeep/forget.ts'
import type { MissingFolder } from '../../core/upkeep/missing-folders.ts'
import type { T } from '../i18n/words.ts'

/** A path or an id as one word of a command that the user may copy. */
export function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_./-]+$/u.test(text)) return text
  return process.platform === 'win32' ? `"${text}"` : `'${text.replaceAll("'", `'\\''`)}'`
}

export function missingFolderText(t: T, folder: MissingFolder): string {
  return `${describeMissing(t, folder)}\n${t('folder.howToMove', { quoted: shellWord(folder.path) })}`
}

export function fateLines(t: T, fates: DirectiveFates, done: boolean): string[] {
  return fateLists(t, fates, done).flatMap(({ title, directives }) => [
    title,
    ...directives.map(({ id, text }) => `- ${text} (${id})`),
  ])
}

export function forgottenLines(t: T, { removed, directives }: Output<'forget'>, subject: string): string[] {
  const nothing = directives.deleted.length === 0 && Object.values(removed).every((count) => count === 0)
  return [
    t(nothing ? 'forget.nothing' : 'forget.done', { ...removed, subject }),
    ...fateLines(t, directives, true),
    ...(directives.kept.length > 0 ? [t('forget.howToDelete')] : []),
  ]
}
