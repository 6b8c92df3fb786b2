import { dirname } from 'node:path'
import * as z from 'zod'
import { normalisePath } from '../../store/workspaces.ts'
import { readManifest } from './profiles.ts'

const harnessManifest = z.object({ name: z.string().startsWith('@deepseek-ai/dsh'), version: z.string() })

/** The version of the harness package that `file` belongs to, or an empty string if it is in none. */
export function harnessVersionAt(file: string): string {
  for (let folder = dirname(normalisePath(file)); folder !== dirname(folder); folder = dirname(folder)) {
    const { data } = harnessManifest.safeParse(readManifest(folder))
    if (data) return data.version
  }
  return ''
}
