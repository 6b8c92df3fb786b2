import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { defineConfig } from 'vitest/config'
import { memoryDisk } from './test/support/memory-disk.ts'

// Node runs the sources itself, which is a fifth faster than through Vite. Only JSX and one spy need Vite.
const experimental = { viteModuleRunner: false, nodeLoader: false }
const JSX = ['test/cli/**/*.test.tsx', 'test/client/**/*.test.ts']
/** It spies on a module's export, which Node's own modules do not allow. */
const SPYING = ['test/plugin/prompt-readings.test.ts']
const STORE = ['test/core/store/**/*.test.ts']

export default defineConfig({
  oxc: { jsx: { development: false } },
  test: {
    // These limits only end a hang: speed is measured in bench/.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
    // One more than CI has cores, because tests also wait for timers and for the disk.
    maxWorkers: 3,
    // Files share a process and its loaded modules. So a test undoes what it stubs, and none uses `vi.mock`.
    isolate: false,
    env: {
      // Spares each thread and process that a test starts on the sources from stripping their types again.
      NODE_COMPILE_CACHE: join(import.meta.dirname, '.tools', 'compile-cache'),
      // No test may find this machine's own histories of other agents.
      CLAUDE_CONFIG_DIR: join(tmpdir(), 'tacit-no-claude'),
      CODEX_HOME: join(tmpdir(), 'tacit-no-codex'),
    },
    execArgv: ['--disable-warning=ExperimentalWarning'],
    // They start in the order of their names. The store's tests, and most end-to-end ones, use the real disk.
    projects: [
      {
        name: 'e2e',
        include: ['test/e2e/**/*.test.ts'],
        globalSetup: 'test/support/global-setup.ts',
        experimental,
      },
      // The React that is shipped, which also renders twice as fast as the one for development.
      { name: 'jsx', include: [...JSX, ...SPYING], env: { ...memoryDisk(), NODE_ENV: 'production' } },
      { name: 'store', include: STORE, experimental },
      {
        name: 'unit',
        include: ['test/{core,plugin,hooks,cli,scripts}/**/*.test.ts'],
        exclude: [...STORE, ...SPYING],
        env: memoryDisk(),
        experimental,
      },
    ].map((test) => ({ extends: true, test })),
  },
})
