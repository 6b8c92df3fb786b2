import type { ImportedEntry } from '../../directives/import/import.ts'
import { joined } from './parts.ts'
import type { T, Toned } from './parts.ts'

/** What became of an entry, or in a preview what will, and what else the user should know of it. */
export function outcomeOf(t: T, { outcome, notes }: ImportedEntry, isPreview: boolean): Toned {
  const text = joined(
    t(isPreview && outcome === 'added' ? 'import.toAdd' : `import.${outcome}`),
    ...notes.map((note) => t(`note.${note}`)),
  )
  const quiet = ['duplicate', 'unticked', 'lead-in'].includes(outcome)
  return { text, tone: quiet ? 'plain' : outcome === 'added' && notes.length === 0 ? 'good' : 'warn' }
}

/** Whether the text had rules that only a model could read, in prose, tables or procedures. */
export const needsReading = (entries: readonly ImportedEntry[]): boolean =>
  entries.some(({ outcome }) => ['not-an-item', 'too-long', 'has-code', 'unclear'].includes(outcome))

/** What stands around an entry that the user must pick, or ''. */
export const contextOf = (t: T, { context = [] }: ImportedEntry): string =>
  context.length > 0 ? t('import.context', { text: context.join(' … ') }) : ''
