import { appendFileSync, cpSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { Lab, pack } from '../../scripts/lab/lab.ts'
import { succeed } from '../../scripts/lab/processes.ts'
import { root } from '../../scripts/set-up.js'
import { steeringSent } from '../support/lab.ts'

const isWindows = process.platform === 'win32'
let origin, tarball
const specs = {
  tarball: () => tarball,
  git: () => `git+${pathToFileURL(origin.workspace('tacit')).href}`,
}

// A repository of the files as they are now, so with nothing built.
beforeAll(async () => {
  origin = await Lab.create()
  tarball = await pack(origin.folder)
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
  expect(steeringSent(lab, 'Add zod')).toContain('- Always use pnpm.\n- Be brief.')
  await web.stop()
}

test.each(['tarball', 'git'])('dsh plugin add from the %s, and remove', async (source) => {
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
  expect(existsSync(join(lab.home, 'profiles/web/node_modules/dsh-tacit'))).toBe(false)
  // From here on the source makes no difference.
  if (source === 'git') return
  const web = await lab.web()
  expect(await web.say(await web.open(lab.workspace()), 'Add dayjs')).toBe('completed')
  expect([steeringSent(lab, 'Add dayjs'), existsSync(join(lab.store, 'profile.json'))]).toEqual(['', true])
})

test.each(['tarball', 'git'])('npm install from the %s', async (source) => {
  const lab = await emptyLab()
  const options = { cwd: lab.workspace('tools'), env: lab.env }
  const prefix = lab.workspace('prefix')
  const modules = join(prefix, isWindows ? '' : 'lib', 'node_modules')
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
  const tacit = (...args) => succeed(join(prefix, isWindows ? '' : 'bin', 'tacit'), args, options)
  await tacit('install', 'web')
  await expectLoopAndCommand(lab, tacit)

  // The profile has its own copy, so pnpm still works there once the global install is gone.
  rmSync(prefix, { recursive: true })
  expect(await lab.dsh(['plugin', '--profile', 'web', 'install', '--force']).finished).toMatchObject({
    status: 0,
  })
})

test('tacit install from a clone, without dsh on PATH, then a repair and uninstall', async () => {
  const lab = await emptyLab()
  const tacit = async (line, PATH = lab.env.PATH) => {
    const { status, stdout } = await lab.tacit([...line.split(' '), '--json'], { env: { PATH } })
    return { status, ...JSON.parse(stdout) }
  }
  const profile = join(lab.home, 'profiles/headless')
  const unasked = await lab.tacit(['install', '--json'])
  expect([unasked.status, JSON.parse(unasked.stdout).code]).toEqual([2, 'needs-confirmation'])
  expect(unasked.stderr).toContain('Tacit sends what you type')
  expect(await tacit('install headless hedless desktop')).toMatchObject({
    status: 1,
    profiles: [{ changed: true }, { code: 'bad-request' }, { reason: 'desktop-unlaunched' }],
  })
  expect(readdirSync(join(lab.home, 'profiles'))).toEqual(['headless'])
  await tacit('directives add Whisper.')
  await lab.headless('Add zod')
  expect(steeringSent(lab, 'Add zod')).toContain('- Whisper.')

  // As for a user of npx: the harness is found through the links that its first boot made.
  const without = (...names) =>
    lab.env.PATH.split(delimiter)
      .filter((folder) => !names.some((name) => existsSync(join(folder, name))))
      .join(delimiter)
  expect(await tacit('improve fix it', without('dsh'))).toMatchObject({ status: 0 })
  expect((await tacit('install web', without('dsh', 'pnpm'))).profiles).toMatchObject([{ reason: 'no-pnpm' }])
  expect(existsSync(join(lab.home, 'profiles/web/tacit-package'))).toBe(false)
  expect((await tacit('install headless', without('dsh'))).profiles).toMatchObject([{ changed: false }])
  rmSync(join(profile, 'node_modules/dsh-tacit/dist/plugin.js'))
  expect((await tacit('install headless', without('dsh'))).profiles).toMatchObject([{ changed: true }])

  expect((await tacit('uninstall --yes')).profiles).toMatchObject([{ profile: 'headless', changed: true }])
  expect((await lab.headless('Add dayjs')).status).toBe(0)
  expect([steeringSent(lab, 'Add dayjs'), existsSync(join(profile, 'tacit-package'))]).toEqual(['', false])
  expect((await tacit('directives')).directives).toMatchObject([{ text: 'Whisper.' }])
})
