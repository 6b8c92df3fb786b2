import { Lab, pack } from '../../scripts/lab/lab.ts'

/** Packs the plugin and installs it once, with `dsh plugin add`. Each test works on a copy of that home. */
export default async function setup(project) {
  const lab = await Lab.create()
  const tarball = await pack(lab.folder)
  await Promise.all(['web', 'headless'].map((profile) => lab.install(profile, tarball)))
  project.provide('template', lab.home)
  project.provide('tarball', tarball)
  return () => lab.dispose()
}
