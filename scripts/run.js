// Runs a task on any Node from 20 up, after installing what the task needs.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import {
  needAgents,
  needBrowser,
  needHarness,
  needNode,
  needPackages,
  needShells,
  root,
  run,
} from './set-up.js'

const [task = '', ...rest] = process.argv.slice(2)

/** @type {(script: string, ...args: string[]) => Promise<void>} */
const script = (path, ...args) =>
  run('node', ['--disable-warning=ExperimentalWarning', join(root, path), ...args])
/** @type {() => Promise<void>} */
const build = () => script('scripts/build.ts')

/** @type {Record<string, { needs?: (() => void | Promise<void>)[], run: () => Promise<void> }>} */
const TASKS = {
  'set-up': { run: async () => {} },
  // The three parts of what the tests need, which .ci/run installs side by side.
  harness: { run: needHarness },
  agents: { run: needAgents },
  programs: { needs: [needBrowser, needShells], run: async () => {} },
  build: { run: build },
  prepare: { run: build },
  test: {
    needs: [needHarness, needAgents, needBrowser, needShells, build],
    run: () => run('vitest', ['run', ...rest]),
  },
  demo: { needs: [needHarness, build], run: () => script('scripts/demo.ts', ...rest) },
  smoke: { run: () => script('scripts/smoke.ts', ...rest) },
  bench: { needs: [needHarness, build], run: () => script('bench/run.ts', ...rest) },
  // It installs the harness itself, once it has a key. It reports after Ctrl-C, so this process waits for it.
  eval: { needs: [() => void process.on('SIGINT', () => {})], run: () => script('eval/run.ts', ...rest) },
  screenshots: {
    needs: [needHarness, needBrowser, build],
    run: () => script('scripts/screenshots.ts', ...rest),
  },
  tacit: { run: () => run('node', [join(root, 'bin/tacit.js'), ...rest], process.env['INIT_CWD']) },
}

const chosen = TASKS[task]
if (!chosen) throw new Error(`No such task: ${task}`)
needNode()
// Inside an install the packages have just been put there; `npm pack` in a fresh clone has none.
if (task !== 'prepare' || !existsSync(join(root, 'node_modules', 'tsup'))) await needPackages()
for (const need of chosen.needs ?? []) await need()
await chosen.run()
