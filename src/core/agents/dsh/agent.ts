import { join } from 'node:path'
import { ENOUGH, SIGHTS, brokenFeatures } from './features.ts'
import {
  harnessVersionAt,
  inspectInstall,
  installedAt,
  installsIn,
  profileChoices,
  profileKind,
} from './install.ts'
import { conversationsOnDisk, hasSessionDatabase } from './logs.ts'
import { harnessHome, hasUsualRoute, profileFolder, profileNames, readRow } from './profiles.ts'
import { ruleFiles } from './rule-files.ts'

/** The agent that Tacit runs inside, so it gives far more than an `Agent` must. */
export const dsh = {
  logPaths: (home: string) => [join(home, 'sessions')],
  logFormat: async () => (await import('./messages.ts')).format,
  ruleFiles,
  /** Puts Tacit into a profile, which is one set of the harness's settings, takes it out, and says where it is. */
  setup: {
    installs: installsIn,
    choices: profileChoices,
    kindOf: profileKind,
    inspect: inspectInstall,
    changedAt: installedAt,
    /** Installs or upgrades the package in `source`. Both return false if there was nothing to change. */
    add: async (home: string, profile: string, source: string) =>
      (await import('./add-plugin.ts')).addPlugin(home, profile, source),
    remove: async (home: string, profile: string) =>
      (await import('./add-plugin.ts')).removePlugin(home, profile),
  },
  home: harnessHome,
  config: { profiles: profileNames, folderOf: profileFolder, read: readRow, hasUsualRoute },
  conversations: conversationsOnDisk,
  hasSessionDatabase,
  command: async () => (await import('./command.ts')).commands,
  releases: {
    tested: '0.1.0-rc.8',
    isTooOld: (version: string) => /^0\.0\.|^0\.1\.0-(?:alpha|beta|rc\.[0-7]\b)/.test(version),
    at: harnessVersionAt,
  },
  /** How Tacit notices that a release no longer does what a feature waits for. */
  features: { sights: SIGHTS, enough: ENOUGH, broken: brokenFeatures },
}
