import type { Options } from 'tsup'

type Plugin = NonNullable<Options['esbuildPlugins']>[number]

const builtin = (name: string): string => `process.getBuiltinModule('${name}')`

/** Stand-ins for imports that would cost every start of the command, and do nothing for it. */
function standIn(name: string, importer: string): string {
  // Ink loads its developer tools only under DEV, which the build switches off.
  if (name === 'react-devtools-core') return '{}'
  // Commander imports it for subcommands that are programs, of which Tacit has none.
  if (name === 'node:child_process' && importer.includes('commander')) return '{}'
  // Copying its properties would load each of the modules behind them.
  if (/^node:(?:util|fs|os|buffer|url)$/.test(name)) return `Object.create(${builtin(name)})`
  return builtin(name)
}

/** In one ES module every import of a built-in is loaded at the start. This loads each where it is first needed. */
export const lazyBuiltins: Plugin = {
  name: 'lazy-builtins',
  setup(build) {
    build.onResolve({ filter: /^node:|^react-devtools-core$/ }, ({ path, importer }) => ({
      path: standIn(path, importer),
      namespace: 'lazy',
    }))
    build.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({ contents: `module.exports = ${path}` }))
  },
}
