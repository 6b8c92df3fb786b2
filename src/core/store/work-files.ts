import { readFileSync, statSync } from 'node:fs'
import { decode } from '../base/text/decode.ts'
import { MAX_FILE_BYTES } from './user-files.ts'

/** A file of the agent's as it is now. Returns '' if there is none, and undefined if it is large, unreadable or no plain file. */
export function readWorkFile(path: string): string | undefined {
  try {
    const stat = statSync(path, { throwIfNoEntry: false })
    if (!stat) return ''
    return stat.isFile() && stat.size <= MAX_FILE_BYTES ? decode(readFileSync(path)) : undefined
  } catch {
    return undefined
  }
}
