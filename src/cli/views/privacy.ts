import type { Output } from '../../core/operations/table.ts'
import { describeMissing, fateLists } from '../../core/operations/views/privacy.ts'
import type { Forgetting } from '../../core/upkeep/forget.ts'
import type { MissingFolder } from '../../core/upkeep/folders.ts'
import type { T } from '../i18n/words.ts'

/** A path or an id as one word of a command that the user may copy. */
export function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_./-]+$/u.test(text)) return text
  return process.platform === 'win32' ? `"${text}"` : `'${text.replaceAll("'", `'\\''`)}'`
}

export function missingFolderText(t: T, folder: MissingFolder): string {
  return `${describeMissing(t, folder)}\n${t('folder.howToMove', { quoted: shellWord(folder.path) })}`
}

export function fateLines(t: T, forgetting: Forgetting, done: boolean): string[] {
  return fateLists(t, forgetting, done).flatMap(({ title, items }) => [
    title,
    ...items.map(({ id, text }) => (id ? `- ${text} (${id})` : `- ${text}`)),
  ])
}

export function forgottenLines(t: T, answer: Output<'forget'>, subject: string): string[] {
  const { deleted, kept, others } = answer.directives
  const counts = [
    deleted.length,
    kept.length,
    others.length,
    answer.reasons,
    ...Object.values(answer.removed),
  ]
  return [
    t(counts.some(Boolean) ? 'forget.done' : 'forget.nothing', { ...answer.removed, subject }),
    ...fateLines(t, answer, true),
    ...(kept.length + others.length > 0 ? [t('forget.howToDelete')] : []),
    t('forgetting.logs'),
  ]
}
