#!/usr/bin/env node
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)

if (major < 24 && !(major === 22 && minor >= 19)) {
  console.error(
    `Tacit needs Node 22.19 or later in 22, or 24 and up, as the harness does. This is ${process.version}.`,
  )
  process.exitCode = 1
} else {
  const { createRequire, enableCompileCache } = process.getBuiltinModule('node:module')
  enableCompileCache()
  // Ink is in a bundle of its own, so that other commands do not load it.
  if (process.argv.includes('tui')) await import(new URL('../dist/dashboard.js', import.meta.url).href)
  else createRequire(import.meta.url)('../dist/cli.cjs')
}
