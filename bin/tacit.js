#!/usr/bin/env node
// CommonJS, by the package.json beside it: Node starts its loader of ES modules only for the dashboard.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)

if (major < 24 && !(major === 22 && minor >= 19)) {
  console.error(
    `Tacit needs Node 22.19 or later in 22, or 24 and up, as the harness does. This is ${process.version}.`,
  )
  process.exitCode = 1
} else {
  require('node:module').enableCompileCache()
  // Each bundle leaves out what its commands never run: only the dashboard has Ink.
  const dist = '../dist'
  if (process.argv.includes('tui')) void import(`${dist}/dashboard.js`)
  else require(`${dist}/${process.argv[2] === 'usage' ? 'usage' : 'cli'}.cjs`)
}
