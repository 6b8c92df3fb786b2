import { createHash } from 'node:crypto'
import { readdirSync } from 'node:fs'
import { join, relative } from 'node:path'
import * as z from 'zod'
import { Failure } from '../../base/failure.ts'
import { listFolder, readBytes, removeFolder, replaceFiles, statOf } from '../../store/files.ts'
import { causeIn, findHarness, startDsh } from './command.ts'
import { inspectInstall, inspectPackage, profileChoices } from './install.ts'
import type { ProfileChoice } from './install.ts'
import { onPath } from './locate.ts'
import type { Launcher } from './locate.ts'
import { DESKTOP_PROFILE, PACKAGE, profileFolder, readManifest } from './profiles.ts'

// Adds Tacit to a profile, and removes it. The profile's own files are changed only by `dsh plugin`.

/** In the profile's folder. It holds the copy of the package that the profile depends on. */
const COPIES = 'tacit-package'

const ownManifest = z.looseObject({ files: z.array(z.string()) })
const dependencies = z.object({ dependencies: z.record(z.string(), z.string()) })

const refuse = (reason: string, detail: string): Failure => new Failure('install-failed', detail, { reason })

/** What the profile's `package.json` says that Tacit is installed from. */
const specIn = (folder: string): string | undefined =>
  dependencies.safeParse(readManifest(folder)).data?.dependencies[PACKAGE]

function filesUnder(path: string): string[] {
  if (listFolder(path).length === 0) return statOf(path) ? [path] : []
  return readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => join(entry.parentPath, entry.name))
}

/** The files that `npm pack` would take, with a manifest that has nothing to build or download. */
function packageFiles(source: string): (readonly [name: string, bytes: Buffer])[] {
  if (inspectPackage(source).faults.length > 0) throw refuse('not-built', source)
  const { scripts: _scripts, devDependencies: _tools, ...manifest } = ownManifest.parse(readManifest(source))
  const files = [...manifest.files, 'LICENSE'].flatMap((name) => filesUnder(join(source, name))).toSorted()
  return [
    ['package.json', Buffer.from(JSON.stringify(manifest, null, 2))],
    ...files.map((file) => [relative(source, file), readBytes(file) ?? Buffer.alloc(0)] as const),
  ]
}

/**
 * Copies the package into the profile and returns its pnpm spec. pnpm reads that source again whenever any plugin
 * is added, so it must outlive a clone, a global install or npx's cache. The spec is relative, because on Windows
 * older harnesses pass it through a shell unquoted, where a space in the user's name would split it.
 */
function copyPackage(source: string, folder: string): string {
  const files = packageFiles(source)
  // Named by content, so that pnpm takes a rebuilt package for a new one.
  const hash = files.reduce((sum, [name, bytes]) => sum.update(name).update(bytes), createHash('sha256'))
  const copy = `${COPIES}/${hash.digest('hex').slice(0, 12)}`
  replaceFiles(
    files.map(([name, bytes]) => [join(folder, copy, name), bytes]),
    0o644,
  )
  return `file:${copy}`
}

function removeUnusedCopies(folder: string): void {
  const names = listFolder(join(folder, COPIES))
  const unused = names.filter((name) => !specIn(folder)?.endsWith(name))
  for (const name of unused.length === names.length ? [''] : unused) removeFolder(join(folder, COPIES, name))
}

async function runPlugin(home: string, harness: Launcher, profile: string, args: string[]): Promise<void> {
  const command = ['plugin', '--profile', profile, ...args]
  const { exitCode, stdout, stderr } = await startDsh(home, harness, command)
  if (exitCode === 0) return
  if (stderr.includes('managed exclusively')) throw refuse('desktop-command', profile)
  // The desktop app brings its own pnpm. On Windows a missing one has no exit status of its own.
  if (profile !== DESKTOP_PROFILE && harness.source !== 'desktop' && onPath('pnpm').length === 0)
    throw refuse('no-pnpm', profile)
  throw refuse('plugin-command', causeIn(`${stdout}\n${stderr}`) || `exit ${exitCode}`)
}

/** The harness would create a profile for a mistyped name, and only the desktop app can create its own. */
function requireChoice(home: string, profile: string): ProfileChoice {
  const choices = profileChoices(home)
  if (profile === DESKTOP_PROFILE && readManifest(profileFolder(home, profile)) === undefined)
    throw refuse('desktop-unlaunched', profile)
  const choice = choices.find((each) => each.profile === profile)
  if (choice) return choice
  throw new Failure('bad-request', 'profile', { expected: choices.map((each) => each.profile).join(' | ') })
}

/** Installs or upgrades the package in `source`. It and `removePlugin` return false if there was nothing to change. */
export async function addPlugin(home: string, profile: string, source: string): Promise<boolean> {
  requireChoice(home, profile)
  const harness = await findHarness(home, { profile })
  const folder = profileFolder(home, profile)
  const [before, isWhole] = [specIn(folder), inspectInstall(folder).faults.length === 0]
  try {
    const spec = copyPackage(source, folder)
    if (spec === before && isWhole) return false
    // pnpm repairs nothing that it believes is installed, and a newer harness registers only a new dependency.
    if (before && !isWhole) await runPlugin(home, harness, profile, ['remove', PACKAGE])
    await runPlugin(home, harness, profile, ['add', spec])
    const [fault] = inspectInstall(folder).faults
    if (!fault) return true
    // A registered plugin with a missing file stops the harness from booting.
    if (specIn(folder)) await runPlugin(home, harness, profile, ['remove', PACKAGE])
    throw refuse('failed-check', `${fault.kind}: ${fault.subject}`)
  } finally {
    removeUnusedCopies(folder)
  }
}

export async function removePlugin(home: string, profile: string): Promise<boolean> {
  if (!requireChoice(home, profile).hasPlugin) return false
  const harness = await findHarness(home, { profile })
  const folder = profileFolder(home, profile)
  await runPlugin(home, harness, profile, ['remove', PACKAGE])
  if (inspectInstall(folder).registered) throw refuse('still-registered', join(folder, 'package.json'))
  removeUnusedCopies(folder)
  return true
}
