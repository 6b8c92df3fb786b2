// The agent that Tacit runs inside, so it gives far more than an `Agent` must.
import { join } from 'node:path'
import type { Agent } from '../agent.ts'

export { ENOUGH, SIGHTS, brokenFeatures } from './features.ts'
export { inspectInstall, installedAt, installsIn, profileChoices, profileKind, releaseAt } from './install.ts'
export { conversationsOnDisk, hasSessionDatabase } from './logs.ts'
export { harnessHome, hasUsualRoute, profileFolder, profileNames, readRow } from './profiles.ts'
export * as ruleFiles from './rule-files.ts'

export const dsh: Agent = {
  logPaths: (home) => [join(home, 'sessions')],
  logFormat: async () => (await import('./messages.ts')).format,
}

export const loadCommand = (): Promise<typeof import('./command.ts')> => import('./command.ts')
export const loadInstaller = (): Promise<typeof import('./add-plugin.ts')> => import('./add-plugin.ts')

export const TESTED_RELEASE = '0.1.0-rc.8'
export const isTooOld = (version: string): boolean =>
  /^0\.0\.|^0\.1\.0-(?:alpha|beta|rc\.[0-7]\b)/.test(version)
