import { createHash } from 'node:crypto'
import { cpSync, existsSync, readFileSync, realpathSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { DSH, Lab, pack } from '../../scripts/lab/lab.ts'
import { root } from '../../scripts/set-up.js'

const PROFILES = ['web', 'headless']
const COPY = { recursive: true, verbatimSymlinks: true }

/** Where an installed home is kept between runs. Another harness or manifest needs another install. */
function cachedHome() {
  const hash = createHash('sha256').update(realpathSync(DSH))
  for (const name of ['package.json', 'cordis.patch.yml']) hash.update(readFileSync(join(root, name)))
  return join(root, 'node_modules', '.cache', `tacit-home-${hash.digest('hex').slice(0, 16)}`)
}

/**
 * Makes the home that each test works on a copy of. The first run packs the plugin and installs it with
 * `dsh plugin add`; later runs only put the current build into that install.
 */
export default async function setup(project) {
  const cached = cachedHome()
  const isCached = existsSync(cached)
  const lab = await Lab.create(isCached ? cached : undefined)
  if (isCached) {
    for (const profile of PROFILES)
      for (const name of ['bin', 'dist']) {
        const installed = join(lab.home, 'profiles', profile, 'node_modules', 'dsh-tacit', name)
        rmSync(installed, { recursive: true })
        cpSync(join(root, name), installed, COPY)
      }
  } else {
    const tarball = await pack(lab.folder)
    await Promise.all(PROFILES.map((profile) => lab.install(profile, tarball)))
    // Renamed once it is whole, so that a run that is stopped leaves no half of a home.
    cpSync(lab.home, `${cached}.part`, COPY)
    renameSync(`${cached}.part`, cached)
  }
  project.provide('template', lab.home)
  return () => lab.dispose()
}
