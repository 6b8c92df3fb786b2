import * as z from 'zod'
import { harness } from '../agents/registry.ts'
import { DAY_MS } from '../base/calendar.ts'
import { Failure } from '../base/failure.ts'
import { requireReadableSettings } from '../records/settings/settings.ts'
import { DATABASE } from '../store/store.ts'
import { absolutePath } from '../store/workspaces.ts'
import type { Surroundings } from '../upkeep/doctor.ts'
import { hookStates } from '../upkeep/hook-states.ts'
import { operation, path } from './operation.ts'

export const installation = operation({
  run: (tacit) => ({
    home: tacit.store.home,
    installs: harness.installsIn(tacit.store.home),
    hooks: hookStates(tacit),
    sessionDatabase: harness.hasSessionDatabase(tacit.store.home),
  }),
})

export const checkInstall = operation({
  /** A profile's name, or a folder. */
  input: z.object({ folder: path }),
  run({ store: { home } }, { folder }) {
    const install = harness.inspectInstall(
      harness.profileNames(home).includes(folder)
        ? harness.profileFolder(home, folder)
        : absolutePath(folder),
    )
    if (install.faults.length > 0) throw new Failure('bad-install', install.folder, install)
    return install
  },
})

/** Asked before work is handed to the runner, which cannot tell that this process failed to read the YAML row. */
export const readyToSend = operation({
  run: (tacit) => requireReadableSettings(tacit),
})

export const doctor = operation({
  input: z.custom<Surroundings>(),
  async run(tacit, surroundings) {
    const problems = tacit.store.problems.list().filter(({ time }) => time > tacit.now() - 7 * DAY_MS)
    const logs = await tacit.conversations.list().catch(() => [])
    const lastLogAt = logs[0]?.changedAt ?? 0
    const checks = (await import('../upkeep/doctor.ts')).examine(tacit, surroundings, lastLogAt)
    const report = (await import('../upkeep/bug-report.ts')).bugReport(tacit, surroundings, checks, problems)
    const findings = { checks, problems: problems.slice(0, 10), report }
    const cause = checks.find((check) => check.cause)?.cause
    if (cause) throw new Failure(cause.code, cause.detail, findings)
    return findings
  },
})

const WATCHED = [
  DATABASE,
  `${DATABASE}-wal`,
  'profile.json',
  'config.patch.json',
  'usage',
  'reports',
  'problems.log',
]

/** A text that changes when any process writes to the store, and each minute. It reads no file, so it is cheap to poll. */
export const revision = operation({
  run: ({ store, now }) => ({
    revision: `${Math.floor(now() / 60_000)} ${store.attempt(() => WATCHED.map((name) => store.stamp(name)).join())}`,
  }),
})
