#!/usr/bin/env node
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)

if (major < 24 && !(major === 22 && minor >= 19)) {
  console.error(
    `Tacit needs Node 22.19 or later in 22, or 24 and up, as the harness does. This is ${process.version}.`,
  )
  process.exitCode = 1
} else if (process.argv.includes('tui')) {
  process.getBuiltinModule('node:module').enableCompileCache()
  await import(new URL('../dist/dashboard.js', import.meta.url).href)
} else {
  const { runCached } = await import('./run-cached.js')
  const command = process.argv.slice(2).find((word) => /^[a-z][a-z-]{1,20}$/.test(word)) ?? ''
  runCached(new URL('../dist/cli.cjs', import.meta.url), command)
}
