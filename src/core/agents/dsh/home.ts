import { homedir } from 'node:os'
import { join } from 'node:path'
import { absolutePath } from '../../store/workspaces.ts'

/** The harness's home: the one given, else `DSH_HOME`, else `~/.dsh`. */
export function harnessHome(given?: string): string {
  return absolutePath(given || process.env['DSH_HOME']?.trim() || join(homedir(), '.dsh'))
}
