import { spawnSync } from 'node:child_process'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { start, succeed, until } from '../../scripts/lab/processes.ts'
import { labForTest, printed, steeringSent } from '../support/lab.ts'

/** Root ignores file modes, so these tests use a real file system, mounted where only their own processes see it. */
const CAN_MOUNT = spawnSync('unshare', ['-Urm', 'mount', '-t', 'tmpfs', 'tmpfs', '/tmp']).status === 0

/** Puts the store on a 2 MB disk of its own. Answers a way to run a shell command there. */
async function onOwnDisk(lab, options = 'rw') {
  mkdirSync(lab.store, { recursive: true })
  const script = `mount -t tmpfs -o size=2m,${options} tmpfs "$0" && echo ready && exec sleep 600`
  const { child, output } = start('unshare', ['-Urm', 'sh', '-c', script, lab.store])
  onTestFinished(() => void child.kill())
  await until('the mount', () => output.stdout)
  const enter = ['-t', String(child.pid), '-U', '-m', '--preserve-credentials']
  lab.wrapper = ['nsenter', ...enter]
  return (command) => succeed('nsenter', [...enter, 'sh', '-c', command, lab.store])
}

async function expectTurnsToComplete(lab, web) {
  const session = await web.open(lab.workspace())
  for (const prompt of ['Summarise missing.txt', "No, that's wrong"])
    expect(await web.say(session, prompt)).toBe('completed')
}

async function expectDoctorToName(lab, cause) {
  const { status, stdout } = await lab.tacit(['doctor'])
  expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringMatching(cause) })
}

/** In the same process, with no restart. */
async function expectRecovery(lab, web) {
  const sessionId = await web.open(lab.workspace())
  await web.say(sessionId, 'Add lodash')
  await web.say(sessionId, 'No, wrong. From now on always use pnpm')
  await expect
    .poll(async () => (await web.ask('steering', { workspace: lab.workspace() })).steering.text)
    .toContain('pnpm')
  await web.say(await web.open(lab.workspace()), 'Add zod')
  expect(steeringSent(lab, 'Add zod')).toContain('pnpm')
  expect((await lab.tacit(['doctor'])).status).toBe(0)
  expect(web.process.output.stderr).toBe('')
}

describe.skipIf(!CAN_MOUNT)('a store on', () => {
  test('a full disk', async () => {
    const lab = await labForTest()
    const shell = await onOwnDisk(lab)
    const web = await lab.web()
    await web.ask('directives', { action: 'add', text: 'Be brief.' })
    await shell('cat /dev/zero > "$0/ballast" 2> /dev/null; true')

    await expectTurnsToComplete(lab, web)
    expect(steeringSent(lab, "No, that's wrong")).toContain('Be brief.')
    expect(await web.route('improve', { draft: 'fix it' })).toMatchObject({ code: 'disk-full' })
    // A call that cannot be accounted for is not made.
    expect(lab.model.tacitCalls).toEqual([])
    await expectDoctorToName(lab, /is\s+full/)
    await web.say(await web.open(lab.workspace()), 'From now on, sign every tag.')
    await shell('rm "$0/ballast"')
    await expect
      .poll(async () => (await web.ask('steering', { workspace: lab.workspace() })).steering.text, {
        timeout: 60_000,
      })
      .toContain('Sign every tag.')
    await expectRecovery(lab, web)
    expect(steeringSent(lab, 'Add zod')).toContain('Be brief.')
  })

  test('a read-only disk', async () => {
    const lab = await labForTest()
    const shell = await onOwnDisk(lab, 'ro')
    const web = await lab.web()
    await expectTurnsToComplete(lab, web)
    expect((await web.ask('state', {})).problems).toMatchObject([
      { code: 'outage' },
      { code: 'store-read-only' },
    ])
    await expectDoctorToName(lab, /cannot\s+write/)
    await shell('mount -o remount,rw,size=2m tmpfs "$0"')
    await expectRecovery(lab, web)
  })
})

test('a damaged database', async () => {
  const lab = await labForTest()
  await printed(lab, 'directives', 'add', 'Be brief.')
  writeFileSync(join(lab.store, 'tacit.db'), 'not a database '.repeat(1000))
  const web = await lab.web()
  await expectTurnsToComplete(lab, web)
  expect(steeringSent(lab, "No, that's wrong")).toContain('Be brief.')
  await expectDoctorToName(lab, /is\s+damaged/)
  rmSync(join(lab.store, 'tacit.db'))
  await expectRecovery(lab, web)
})

test('a store that is deleted while the harness runs, even in the middle of a call', async () => {
  const lab = await labForTest()
  const web = await lab.web()
  lab.model.respond = () => {
    if (lab.model.tacitCalls.length === 1) rmSync(lab.store, { recursive: true, force: true, maxRetries: 5 })
  }
  await expectTurnsToComplete(lab, web)
  await expect.poll(() => lab.model.tacitCalls.length).toBeGreaterThan(0)
  lab.model.respond = () => undefined
  await expectRecovery(lab, web)
})

test('damaged files, bad settings and a dead model fail neither the boot nor a turn', async () => {
  const lab = await labForTest()
  mkdirSync(join(lab.store, 'usage'), { recursive: true })
  for (const name of ['profile.json', 'auto.json', 'usage/summary.json'])
    writeFileSync(join(lab.store, name), '{"torn": [')
  writeFileSync(join(lab.home, 'profiles/web/cordis.patch.yml'), '- id: tacit\n  config: just words\n')
  lab.model.respond = ({ kind }) => (kind.startsWith('record_') ? { status: 500 } : undefined)
  const web = await lab.web()
  await expectTurnsToComplete(lab, web)
  await expect
    .poll(async () => new Set((await web.ask('state', {})).problems.map(({ code }) => code)))
    .toEqual(new Set(['damaged-file', 'call-failed']))
  expect(web.process.output.stderr).toBe('')
})
