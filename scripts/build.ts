import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'tsup'
import { root } from './set-up.js'

// esbuild then collects its garbage less often, which saves a fifth of the build.
process.env['GOGC'] ??= '400'
process.chdir(root)
rmSync('dist', { recursive: true, force: true })
await build({ silent: true })

// The bundles contain third-party code, whose licences require that their notices ship with it.
const packages = new Set<string>()
for (const name of readdirSync('dist', { recursive: true, encoding: 'utf8' }).filter((file) =>
  file.includes('metafile-'),
)) {
  const { inputs } = JSON.parse(readFileSync(join('dist', name), 'utf8')) as { inputs: object }
  for (const input of Object.keys(inputs))
    packages.add(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? '')
  rmSync(join('dist', name))
}
const notices = [...packages]
  .filter(Boolean)
  .toSorted()
  .map((folder) => {
    const { name, version, license } = JSON.parse(
      readFileSync(join(folder, 'package.json'), 'utf8'),
    ) as Record<string, string>
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8').trim() : ''}\n`
  })
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n${'-'.repeat(80)}\n\n`))
