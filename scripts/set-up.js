import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = dirname(dirname(fileURLToPath(import.meta.url)))

/** @type {(message: string) => never} */
function fail(message) {
  console.error(message)
  process.exit(1)
}

/**
 * Ends this process if the command fails. Set-up passes `quiet`, which keeps stdout for the task itself.
 * @type {(command: string, args: string[], cwd?: string, quiet?: boolean) => Promise<void>}
 */
export async function run(command, args, cwd = root, quiet = false) {
  // Imported late, because a fresh clone has no packages until `needPackages` has run.
  const { x } = await import('tinyexec')
  const { exitCode } = await x(command, args, {
    nodePath: false,
    nodeOptions: { cwd, stdio: quiet ? ['ignore', 2, 2] : 'inherit' },
  }).then(undefined, (error) => fail(`Could not run ${command}: ${error.message}`))
  if (exitCode !== 0) process.exit(exitCode ?? 1)
}

/**
 * For the two commands that run before tinyexec is installed.
 * @type {(command: string, args: string[]) => void}
 */
function runWithoutPackages(command, args) {
  /** @type {import('node:child_process').SpawnSyncOptions} */
  const options = { cwd: root, stdio: ['ignore', 2, 2] }
  // On Windows npm is a batch file, which only a shell runs. Its arguments here need no quoting.
  const { status, error } =
    command === 'npm' && process.platform === 'win32'
      ? spawnSync([command, ...args].join(' '), { ...options, shell: true })
      : spawnSync(command, args, options)
  if (error) fail(`Could not run ${command}: ${error.message}`)
  if (status !== 0) process.exit(status ?? 1)
}

/** @type {(...names: string[]) => string | undefined} */
function onPath(...names) {
  const folders = (process.env['PATH'] ?? '').split(delimiter)
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
}

/**
 * Puts a Node that the harness accepts first on PATH: this one, or else one from conda-forge. The project's tools follow it.
 * @type {() => void}
 */
export function needNode() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  let folder = dirname(process.execPath)
  if (major < 24 && !(major === 22 && minor >= 19)) {
    const prefix = join(root, '.tools', 'node')
    folder = join(prefix, 'bin')
    if (!existsSync(join(folder, 'node'))) {
      if (!onPath('micromamba'))
        fail(`Node ${process.version} will not do. Install Node 24, or micromamba to have it fetched.`)
      console.error('Fetching Node 24 from conda-forge into .tools/')
      runWithoutPackages('micromamba', [
        'create',
        '-q',
        '-y',
        '-p',
        prefix,
        '--override-channels',
        '-c',
        'conda-forge',
        'nodejs=24',
      ])
    }
  }
  process.env['PATH'] = [folder, join(root, 'node_modules', '.bin'), process.env['PATH']].join(delimiter)
}

/**
 * Installs unless the folder was last installed from this very lockfile.
 * @type {(folder: string, lockfile: string, runInstaller: () => void | Promise<void>) => Promise<void>}
 */
async function install(folder, lockfile, runInstaller) {
  const stamp = join(folder, 'node_modules', '.installed-lockfile')
  const lock = readFileSync(join(folder, lockfile), 'utf8')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return
  await runInstaller()
  writeFileSync(stamp, lock)
}

/** @type {() => Promise<void>} */
export function needPackages() {
  const args = [
    'ci',
    // A global install of Tacit passes its own flag down to this.
    '--global=false',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ]
  return install(root, 'package-lock.json', () => runWithoutPackages('npm', args))
}

/**
 * By pnpm, because npm never finishes resolving the harness.
 * @type {() => Promise<void>}
 */
export function needHarness() {
  const args = [
    'install',
    '--frozen-lockfile',
    '--reporter=append-only',
    '--config.confirmModulesPurge=false',
  ]
  const folder = join(root, 'test', 'harness')
  return install(folder, 'pnpm-lock.yaml', () => run('pnpm', args, folder, true))
}

/**
 * Claude Code and Codex, 700 MB together. Their programs come ready in packages, so no install script is run.
 * @type {() => Promise<void>}
 */
export function needAgents() {
  const args = ['ci', '--global=false', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error']
  const folder = join(root, 'test', 'agents')
  return install(folder, 'package-lock.json', () => run('npm', args, folder, true))
}

let hasPackageLists = false

/**
 * Installs Debian packages, if this process may. The caller checks whether the programs are there.
 * @type {(...packages: string[]) => void}
 */
function installWithApt(...packages) {
  if (packages.length === 0 || process.getuid?.() !== 0 || !onPath('apt-get')) return
  console.error(`Installing ${packages.join(', ')} with apt-get`)
  const quietly = {
    stdio: /** @type {const} */ ('ignore'),
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  }
  if (!hasPackageLists) spawnSync('apt-get', ['update'], quietly)
  hasPackageLists = true
  spawnSync('apt-get', ['install', '-y', '--no-install-recommends', ...packages], quietly)
}

/**
 * Sets `CHROMIUM` to the browser's path. Without one the browser tests are skipped, except in CI.
 * @type {() => void}
 */
export function needBrowser() {
  // The headless shell comes first: it opens a page with a third less work than the whole browser.
  const names = ['chromium-headless-shell', 'chromium', 'google-chrome', 'chromium-browser']
  const chromes = [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    `${process.env['ProgramFiles']}\\Google\\Chrome\\Application\\chrome.exe`,
  ]
  /** @type {() => string | undefined} */
  const find = () => process.env['CHROMIUM'] || (onPath(...names) ?? chromes.find(existsSync))
  if (!find()) installWithApt('chromium-headless-shell')
  const browser = find()
  const missing = 'No Chromium found: install it, or set CHROMIUM to the path of Chromium or Chrome.'
  if (browser) process.env['CHROMIUM'] = browser
  else if (process.env['CI']) fail(missing)
  else console.error(`${missing} The browser tests are skipped.`)
}

/**
 * For the tests of completion and of the terminal. Without a program its tests are skipped, except in CI on Linux.
 * @type {() => void}
 */
export function needShells() {
  /** @type {() => string[]} */
  const missing = () => ['zsh', 'fish', 'tmux'].filter((name) => !onPath(name))
  installWithApt(...missing())
  if (missing().length > 0 && process.env['CI'] && process.platform === 'linux')
    fail(`Not found: ${missing().join(', ')}. The tests of the shells need them.`)
}
