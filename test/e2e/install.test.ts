import { appendFileSync, cpSync, existsSync, mkdirSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from 'vitest'
import { Lab } from '../../scripts/lab/lab.ts'
import { succeed } from '../../scripts/lab/processes.ts'
import { root } from '../../scripts/set-up.js'
import { steeringSent } from '../support/lab.ts'

const SLOW = 300_000
let origin
const specs = { tarball: () => inject('tarball'), git: () => `git+file://${origin.workspace('tacit')}` }

// A repository of the files as they are now, so with nothing built.
beforeAll(async () => {
  origin = await Lab.create()
  const cwd = origin.workspace('tacit')
  for (const name of (await succeed('git', ['ls-files', '-zco', '--exclude-standard'], { cwd: root })).split(
    '\0',
  )) {
    if (!name || !existsSync(join(root, name))) continue
    mkdirSync(dirname(join(cwd, name)), { recursive: true })
    cpSync(join(root, name), join(cwd, name))
  }
  for (const args of [
    ['init'],
    ['add', '.'],
    ['-c', 'user.name=t', '-c', 'user.email=t@example.com', 'commit', '-m', 'Tacit'],
  ])
    await succeed('git', args, { cwd })
  expect(existsSync(join(cwd, 'dist'))).toBe(false)
})
afterAll(() => origin.dispose())

async function emptyLab() {
  const lab = await Lab.create()
  onTestFinished(() => lab.dispose())
  return lab
}

async function expectLoopAndCommand(lab, tacit) {
  await tacit('check-install', join(lab.home, 'profiles/web'))
  const web = await lab.web()
  const session = await web.open(lab.workspace())
  await web.say(session, 'Add lodash')
  await web.say(session, 'No, wrong. From now on always use pnpm')
  await web.settled()
  await tacit('directives', 'add', 'Be brief.')
  await web.say(await web.open(lab.workspace()), 'Add zod')
  expect(steeringSent(lab, 'Add zod')).toMatch(/- Be brief\.\n- Install packages and run scripts with pnpm/)
  await web.stop()
}

test.each(['tarball', 'git'])('dsh plugin add from the %s, and remove', { timeout: SLOW }, async (source) => {
  const [lab, spec] = [await emptyLab(), specs[source]()]
  if (source === 'git') {
    await expect(lab.install('web', spec)).rejects.toThrow('allowBuilds')
    appendFileSync(
      join(lab.home, 'profiles/web/pnpm-workspace.yaml'),
      `\nallowBuilds:\n  'dsh-tacit@${spec}': true\n`,
    )
  }
  await lab.install('web', spec)
  const plugin = (...args) => lab.dsh(['plugin', '--profile', 'web', ...args]).finished
  await expectLoopAndCommand(lab, async (...args) =>
    expect(await plugin('exec', 'tacit', ...args)).toMatchObject({ status: 0 }),
  )

  expect((await plugin('remove', 'dsh-tacit')).status).toBe(0)
  const web = await lab.web()
  expect(await web.say(await web.open(lab.workspace()), 'Add dayjs')).toBe('completed')
  expect([steeringSent(lab, 'Add dayjs'), existsSync(join(lab.store, 'profile.json'))]).toEqual(['', true])
})

test.each(['tarball', 'git'])('npm install from the %s', { timeout: SLOW }, async (source) => {
  const lab = await emptyLab()
  const options = { cwd: lab.workspace('tools'), env: lab.env }
  const prefix = lab.workspace('prefix')
  const modules = join(prefix, 'lib/node_modules')
  await succeed(
    'npm',
    [
      'install',
      '--global',
      '--prefix',
      prefix,
      '--install-links',
      '--no-audit',
      '--prefer-offline',
      specs[source](),
    ],
    options,
  )
  expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual(['dsh-tacit'])
  await lab.install('web', `file:${join(modules, 'dsh-tacit')}`)
  await expectLoopAndCommand(lab, (...args) => succeed(join(prefix, 'bin/tacit'), args, options))
})
