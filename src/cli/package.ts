import { fileURLToPath } from 'node:url'
import manifest from '../../package.json' with { type: 'json' }

export const VERSION = manifest.version

/** A path under the installed package. The built command is in `dist/`. */
export const packageUrl = (path: string): URL => new URL(`../${path}`, import.meta.url)

export function installCommand(profile: string): string {
  const spec = `file:${fileURLToPath(packageUrl('')).replace(/[/\\]$/, '')}`
  return `dsh plugin --profile ${profile} add ${/^[\w:./@+-]+$/.test(spec) ? spec : `'${spec.replaceAll("'", `'\\''`)}'`}`
}
