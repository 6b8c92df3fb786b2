import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { labForTest, printed, steeringSent } from '../support/lab.ts'

const distOf = (lab, profile) => join(lab.home, 'profiles', profile, 'node_modules/dsh-tacit/dist')

test('a running harness goes on learning and steering after its copy of the plugin is removed', async () => {
  const lab = await labForTest()
  const web = await lab.web()
  await web.ask('settings', {})
  rmSync(distOf(lab, 'web'), { recursive: true })

  await web.say(await web.open(lab.workspace()), 'From now on always use pnpm')
  await expect.poll(async () => (await web.ask('directive-list', {})).directives).toHaveLength(1)
  await web.say(await web.open(lab.workspace()), 'Add zod')
  expect(steeringSent(lab, 'Add zod')).toContain('pnpm')
  expect([(await web.ask('state', {})).problems, web.process.output.stderr]).toEqual([[], ''])
})

test.each([
  ['cannot start', 'throw new Error("broken")'],
  ['hangs', 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)'],
])(
  'a headless run completes although the worker %s, and its message is heard afterwards',
  async (_, source) => {
    const lab = await labForTest()
    const worker = join(distOf(lab, 'headless'), 'worker.js')
    const whole = readFileSync(worker)
    // Removed first, because the file may be a hard link into pnpm's store.
    rmSync(worker)
    writeFileSync(worker, source)
    const task = 'Add lodash. From now on, sign every tag.'
    expect(await lab.headless(task)).toMatchObject({ status: 0, stdout: expect.stringMatching(/\w/) })
    expect(steeringSent(lab, task)).toBe('')
    expect(await printed(lab, 'status')).toMatch(/Last error.*Tacit was not running/)

    writeFileSync(worker, whole)
    const web = await lab.web()
    await expect
      .poll(async () => (await web.ask('state', {})).problems)
      .toMatchObject([{ code: 'outage-over' }])
    await web.settled()
    expect(lab.model.of('record_teachings').map((call) => JSON.stringify(call))).toEqual([
      expect.stringContaining('sign every tag'),
    ])
  },
)
