import { defineConfig } from 'tsup'
import { lazyBuiltins } from './scripts/lazy-builtins.ts'

// Everything is bundled, so an install has no dependency that could clash with the harness's own.
const shared = { removeNodeProtocol: false, metafile: true, silent: true }
const node = { ...shared, format: 'esm', platform: 'node', target: 'node22', splitting: false } as const
// One file starts faster than fifty pieces. Each module in it still runs only once a command imports it.
const command = { ...node, minify: true, esbuildPlugins: [lazyBuiltins] }

export default defineConfig([
  // One file for each thread, both loaded at boot, so that an upgrade takes no piece away from a running harness.
  { ...node, entry: { plugin: 'src/plugin/index.ts', worker: 'src/plugin/worker.ts' }, minify: true },
  // The command loads this into a short-lived harness, to reach the model.
  { ...node, entry: { runner: 'src/plugin/runner.ts' } },
  // The command without its dashboard, in the form that bin/run-cached.js takes.
  {
    ...command,
    entry: { cli: 'src/cli/index.ts' },
    format: 'cjs',
    external: [/\/tui\/start\.tsx$/],
    define: { 'import.meta.url': 'bundleUrl' },
  },
  // The command with it. Ink can only be an ES module.
  {
    ...command,
    entry: { dashboard: 'src/cli/index.ts' },
    // Given `fetch`, Ink's layout engine loads an HTTP client to decode its own inlined code.
    define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"', fetch: 'undefined' },
    banner: { js: "const require=process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  },
  // The harness loads one classic script for each plugin, and hands it React.
  {
    ...shared,
    entry: { client: 'src/client/index.ts' },
    tsconfig: 'src/client/tsconfig.json',
    format: 'cjs',
    platform: 'browser',
    minify: true,
    // The harness claims the style tags that a plugin adds while it loads.
    injectStyle: true,
    // Escaped, Chinese would take twice the bytes.
    esbuildOptions: (options) => void (options.charset = 'utf8'),
    external: ['react', 'react/jsx-runtime'],
    outExtension: () => ({ js: '.js' }),
    banner: {
      js: 'window.__ModuleLoader__.load({id:"dsh-tacit",factory(require){const module={exports:{}};',
    },
    footer: { js: 'return module.exports}});' },
  },
])
