import { existsSync, renameSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { absolutePath } from './workspaces.ts'

/** The harness's home: the one given, else `DSH_HOME`, else `~/.dsh`. */
export function harnessHome(given?: string): string {
  return absolutePath(given || process.env['DSH_HOME']?.trim() || join(homedir(), '.dsh'))
}

/** The store's folder. One under the earliest releases' name is renamed, or used in place if it cannot be. */
export function storeRoot(home: string): string {
  const root = join(home, 'storages', 'tacit')
  const legacy = join(home, 'storages', 'prompt-coach')
  if (existsSync(root) || !existsSync(legacy)) return root
  try {
    renameSync(legacy, root)
    return root
  } catch {
    return existsSync(root) ? root : legacy
  }
}
