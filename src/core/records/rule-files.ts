import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'
import { readFact, writeFact } from './facts.ts'

/** What Tacit remembers of one rule file. Lines and checks are known by their hashes, so it holds no rule's words. */
export interface Sharing {
  /** The block follows each change to a directive. */
  sync: boolean
  /** The last export asked for all rules, not for single ones. */
  exported: boolean
  workspaceOnly: boolean
  /** By directive: the line and the check that Tacit wrote. */
  lines: Record<string, string>
  checks: Record<string, string>
  /** Global directives that got into the file without `--with-global`. Their edits are not published. */
  unasked: string[]
  /** Directives that the user took out since the last export. */
  unshared: string[]
  /** Every line and check that Tacit ever wrote here. None is offered as a teammate's. */
  ours: string[]
  /** Lines that someone else wrote or changed. Once they are gone, an export does not bring them back. */
  theirs: string[]
  /** The rules in order, and a hash of the block with its checks, when Tacit last looked for offers. */
  seen: string[]
  stamp: string
}

/** By the file's path. Release 1.1.0 stored only `sync` and `workspaceOnly`. */
export const storedSharing = ({ store }: Tacit): Record<string, Partial<Sharing>> =>
  JSON.parse(readFact(store, 'agentsOptions') ?? '{}') as Record<string, Partial<Sharing>>

export function saveSharing(tacit: Tacit, tx: Transaction, path: string, sharing: Sharing): void {
  const all = storedSharing(tacit)
  if (JSON.stringify(all[path]) !== JSON.stringify(sharing))
    writeFact(tx, 'agentsOptions', JSON.stringify({ ...all, [path]: sharing }))
}

/** The files that Tacit has written to. */
export const exportedFiles = ({ store }: Tacit): string[] =>
  JSON.parse(readFact(store, 'agentsFiles') ?? '[]') as string[]

export function addExportedFile(tacit: Tacit, tx: Transaction, path: string): void {
  const files = exportedFiles(tacit)
  if (!files.includes(path)) writeFact(tx, 'agentsFiles', JSON.stringify([...files, path]))
}

export const stopSyncing = (tx: Transaction): void => writeFact(tx, 'agentsOptions', '{}')
