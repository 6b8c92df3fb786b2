import type { Tacit } from '../context/tacit.ts'
import { ruleFilesAround } from '../directives/agents-md.ts'
import { workspacesIn } from '../directives/scopes.ts'
import { sharingOf } from '../directives/sharing/draft.ts'
import { blockAt, checksPathOf, hashOf, readChecks, spellingsOf } from '../directives/sharing/files.ts'
import { journalledFolders } from '../records/journal/turns.ts'
import { readProfile } from '../records/profile/profile.ts'
import { readWorkFile, writeUserFile } from '../store/user-files.ts'

// The part of `forget` that bears on rule files. Only lines that Tacit wrote are changed.

/** A rule file, with the hashes of the lines that Tacit wrote in it. */
export type RuleFiles = Map<string, string[]>

/** Every rule file that Tacit knows of. Call it before the purge, which deletes what it is known by. */
export function knownRuleFiles(tacit: Tacit): RuleFiles {
  const folders = [...workspacesIn(readProfile(tacit)), ...journalledFolders(tacit)]
  return new Map(
    ruleFilesAround(tacit, folders).map((path) => {
      const block = blockAt(path)
      return [path, block ? sharingOf(tacit, path, block).ours : []]
    }),
  )
}

/** The rule files, and their files of checks, that have any of the words. */
export function filesWith(files: RuleFiles, wordings: readonly string[]): string[] {
  return [...new Set([...files.keys()].flatMap((path) => [path, checksPathOf(path)]))].filter((path) => {
    const text = wordings.length > 0 && readWorkFile(path)
    return text && wordings.some((each) => text.includes(each) || text.includes(JSON.stringify(each)))
  })
}

/** A file that cannot be written is left as it is, and `filesWith` still names it. */
export function eraseFromFiles({ store }: Tacit, files: RuleFiles, wordings: readonly string[]): void {
  for (const [path, ours] of files) {
    const own = wordings.filter((text) => spellingsOf(text).some((item) => ours.includes(hashOf(item))))
    const [block, checks] = own.length > 0 ? [blockAt(path), readChecks(path)] : []
    const left = checks?.checks.filter(({ rule }) => !own.includes(rule)) ?? []
    for (const [at, item] of [...(block?.items.entries() ?? [])].toReversed())
      if (own.flatMap(spellingsOf).includes(item)) block?.put(at)
    store.attempt(() => {
      if (block?.changed) writeUserFile(path, block.bytes)
      if (checks && left.length < checks.checks.length)
        writeUserFile(checksPathOf(path), checks.bytesWith(left))
    })
  }
}
