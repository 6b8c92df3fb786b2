import * as z from 'zod'
import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'
import { readJsonFact, writeFact } from './facts.ts'

const hashes = z.record(z.string(), z.string()).prefault({})
const list = z.array(z.string()).prefault([])

/** What Tacit remembers of one rule file. Lines and checks are known by their hashes, so it holds no rule's words. */
export const sharingSchema = z.object({
  /** The block follows each change to a directive. */
  sync: z.boolean().default(false),
  /** The last export asked for all rules, not for single ones. */
  exported: z.boolean().default(false),
  workspaceOnly: z.boolean().default(false),
  /** By directive: the line and the check that Tacit wrote. */
  lines: hashes,
  checks: hashes,
  /** Global directives that got into the file without `--with-global`. Their edits are not published. */
  unasked: list,
  /** Directives that the user took out since the last export. */
  unshared: list,
  /** Every line and check that Tacit ever wrote here. None is offered as a teammate's. */
  ours: list,
  /** Lines that someone else wrote or changed. Once they are gone, an export does not bring them back. */
  theirs: list,
  /** The rules in order, and a hash of the block with its checks, when Tacit last looked for offers. */
  seen: list,
  stamp: z.string().default(''),
})

export type Sharing = z.output<typeof sharingSchema>

/** By the file's path. Release 1.1.0 stored only `sync` and `workspaceOnly`. */
export const storedSharing = ({ store }: Tacit): Record<string, Partial<Sharing>> =>
  readJsonFact(store, 'agentsOptions') ?? {}

export function saveSharing(tacit: Tacit, tx: Transaction, path: string, sharing: Sharing): void {
  const all = storedSharing(tacit)
  if (JSON.stringify(all[path]) !== JSON.stringify(sharing))
    writeFact(tx, 'agentsOptions', JSON.stringify({ ...all, [path]: sharing }))
}

/** The files that Tacit has written to. */
export const exportedFiles = ({ store }: Tacit): string[] => readJsonFact(store, 'agentsFiles') ?? []

export const addExportedFile = (tacit: Tacit, tx: Transaction, path: string): void =>
  writeFact(tx, 'agentsFiles', JSON.stringify([...new Set([...exportedFiles(tacit), path])]))

export const stopSyncing = (tx: Transaction): void => writeFact(tx, 'agentsOptions', '{}')
