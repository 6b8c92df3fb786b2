import { existsSync, renameSync } from 'node:fs'
import { join } from 'node:path'

/** The store's folder. The earliest releases named it `prompt-coach`: that one is renamed, or used in place if renaming fails. */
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
