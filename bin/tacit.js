#!/usr/bin/env node
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)

if (major >= 24 || (major === 22 && minor >= 19)) {
  process.getBuiltinModule('node:module').enableCompileCache()
  await import(new URL('../dist/cli.js', import.meta.url).href)
} else {
  console.error(
    `Tacit needs Node 22.19 or later in 22, or 24 and up, as the harness does. This is ${process.version}.`,
  )
  process.exitCode = 1
}
