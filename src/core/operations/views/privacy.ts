import type { NoReport } from '../../learning/marks.ts'
import type { Forgetting } from '../../upkeep/forget.ts'
import type { MissingFolder, Moved } from '../../upkeep/folders.ts'
import type { mark } from '../conversation.ts'
import type { OutputOf } from '../operation.ts'
import { sentences } from './parts.ts'
import type { T } from './parts.ts'

export function describeNoReport(t: T, reason: NoReport): string {
  return reason === 'off' || reason === 'capped' || reason === 'none'
    ? t(`noReport.${reason}`)
    : t('noReport.failed', { code: reason })
}

/** What marking a turn as corrected did. */
export function describeMark(t: T, { turn, running, queued, noReport }: OutputOf<typeof mark>): string {
  if (running) return t('marking.running', { turn })
  if (queued) return t('slash.markedQueued', { turn })
  return sentences(t, t('slash.marked', { turn }), noReport ? describeNoReport(t, noReport) : '')
}

export function describeMissing(t: T, { path, excluded, directives }: MissingFolder): string {
  return sentences(
    t,
    t('error.no-folder', { detail: path }),
    excluded ? t('folder.excluded') : '',
    directives > 0 ? t('folder.directives', { count: directives }) : '',
  )
}

export function describeMove(t: T, { to, exclusions, directives, keptOld }: Moved): string {
  return sentences(t, t('folder.moved', { to, exclusions, directives }), keptOld ? t('folder.keptOld') : '')
}

export interface FateList {
  title: string
  /** A directive has an `id`. */
  items: { id?: string; text: string }[]
  stays: boolean
}

/** What a `forget` takes along and what it leaves, before or after it is `done`. Empty lists are left out. */
export function fateLists(t: T, forgetting: Forgetting, done: boolean): FateList[] {
  const { directives, workspaces, reasons, files, backups } = forgetting
  const list = (title: string, items: FateList['items'], stays = true): FateList[] =>
    items.length > 0 ? [{ title, items, stays }] : []
  const texts = (names: string[]): FateList['items'] => names.map((text) => ({ text }))
  return [
    ...list(t('forgetting.workspaces'), texts(workspaces), false),
    ...list(t(done ? 'forgetting.deleted' : 'forgetting.willDelete'), directives.deleted, false),
    ...(reasons > 0 ? [{ title: t('forgetting.reasons', { count: reasons }), items: [], stays: false }] : []),
    ...list(t('forgetting.kept'), directives.kept),
    ...list(t('forgetting.others'), directives.others),
    ...list(t(done ? 'forgetting.filesLeft' : 'forgetting.files'), texts(files)),
    ...list(t('forgetting.backups'), texts(backups)),
  ]
}
