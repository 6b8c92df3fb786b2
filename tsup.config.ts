import { randomUUID } from 'node:crypto'
import { mkdir, writeFile } from 'node:fs/promises'
import { defineConfig } from 'tsup'
import type { Options } from 'tsup'
import { WORDS } from './src/client/words/words.ts'

type EsbuildPlugin = NonNullable<Options['esbuildPlugins']>[number]

// What each bundle holds, for the licence notices. tsup's own list has one name for each format, so bundles would overwrite each other's.
const esbuildPlugins: EsbuildPlugin[] = [
  {
    name: 'inputs',
    setup: (build) =>
      build.onEnd(async ({ metafile }) => {
        await mkdir('dist', { recursive: true })
        await writeFile(`dist/metafile-${randomUUID()}.json`, JSON.stringify(metafile))
      }),
  },
]
// The tables of commands, operations and agents import each entry on first use. `--session` needs `conversations`.
const usageOnly: EsbuildPlugin = {
  name: 'usage-only',
  setup: (build) =>
    build.onResolve({ filter: /^\./ }, ({ kind, importer, path }) =>
      kind === 'dynamic-import' &&
      /[\\/](?:catalogue|table|agent)\.ts$/.test(importer) &&
      !/\/usage\.ts$|^\.\/conversations\.ts$/.test(path)
        ? { external: true }
        : undefined,
    ),
}
// Everything is bundled, so an install has no dependency that could clash with the harness's own.
const shared = { removeNodeProtocol: false, esbuildPlugins, silent: true, minify: true }
// esbuild escapes all text but regular expressions. Node reads a file several times faster if all of it is ASCII.
const plugins: Options['plugins'] = [
  {
    name: 'ascii',
    renderChunk: (code) => ({
      code: code.replace(
        /[\u0080-\uffff]/g,
        (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
      ),
    }),
  },
]
const node = {
  ...shared,
  plugins,
  format: 'esm',
  platform: 'node',
  target: 'node22',
  splitting: false,
} as const
// Bundled CommonJS packages load Node's own modules with `require`, which an ES module lacks.
const banner = { js: "const require=process.getBuiltinModule('node:module').createRequire(import.meta.url);" }

export default defineConfig([
  // One file for each thread, both loaded at boot, so that an upgrade takes no piece away from a running harness.
  // The command loads the runner into a short-lived harness, to reach the model.
  {
    ...node,
    entry: { plugin: 'src/plugin/index.ts', worker: 'src/plugin/worker.ts', runner: 'src/plugin/runner.ts' },
    banner,
  },
  // The command without its dashboard. CommonJS loads Node's own modules only when needed: as an ES module,
  // `tacit usage` takes a seventh longer.
  {
    ...node,
    entry: { cli: 'src/cli/index.ts' },
    format: 'cjs',
    shims: true,
    external: [/\/tui\/start\.tsx$/],
  },
  // The same, without the commands and operations that `tacit usage` never imports.
  {
    ...node,
    entry: { usage: 'src/cli/index.ts' },
    format: 'cjs',
    shims: true,
    esbuildPlugins: [...esbuildPlugins, usageOnly],
    // Commander loads this for subcommands that are programs of their own, and Tacit has none.
    esbuildOptions: (options) => void (options.alias = { 'node:child_process': 'node:os' }),
  },
  // The hooks of Claude Code and Codex: a first look at each, and core for the few that need it.
  {
    ...node,
    entry: { hook: 'src/hooks/index.ts', 'hook-core': 'src/hooks/serve.ts' },
    format: 'cjs',
    shims: true,
  },
  // The prices of other makers' models, loaded only when one is needed.
  { ...node, entry: { 'price-table': 'node_modules/@pydantic/genai-prices/dist/index.js' }, format: 'cjs' },
  // The command with its dashboard. Ink can only be an ES module.
  {
    ...node,
    entry: { dashboard: 'src/cli/index.ts' },
    banner,
    // Given `fetch`, Ink's layout engine loads an HTTP client to decode its own inlined code, which adds a fifth to the first frame's time.
    define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"', fetch: 'undefined' },
    // Ink's developer tools are not installed and never run, but their import must resolve to something.
    esbuildOptions: (options) => void (options.alias = { 'react-devtools-core': 'node:os' }),
  },
  // The harness loads one classic script for each plugin, and hands it React.
  {
    ...shared,
    entry: { client: 'src/client/index.ts' },
    tsconfig: 'src/client/tsconfig.json',
    format: 'cjs',
    platform: 'browser',
    // The harness claims the style tags that a plugin adds while it loads.
    injectStyle: true,
    // Escaped, Chinese would take twice the bytes.
    esbuildOptions: (options) => void (options.charset = 'utf8'),
    external: ['react', 'react/jsx-runtime'],
    define: { 'process.env.NODE_ENV': '"production"' },
    outExtension: () => ({ js: '.js' }),
    banner: {
      js: 'window.__ModuleLoader__.load({id:"dsh-tacit",factory(require){const module={exports:{}};',
    },
    footer: { js: 'return module.exports}});' },
    // The page fetches its words from a route.
    plugins: [{ name: 'words', buildEnd: () => writeFile('dist/words.json', JSON.stringify(WORDS)) }],
  },
])
