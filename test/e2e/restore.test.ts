import { join } from 'node:path'
import { expect, test } from 'vitest'
import { succeed } from '../../scripts/lab/processes.ts'
import { labForTest, printed, steeringSent } from '../support/lab.ts'

/** Keeps the harness reading and writing the store until `work` ends. */
async function whileBusy(web, work) {
  const busy = { going: true }
  const requests = (async () => {
    for (let n = 0; busy.going; n++)
      await Promise.all([
        web.route('stats', {}),
        web.route('config', { patch: { maxPatterns: 10 + (n % 9) } }),
      ])
  })()
  try {
    return await work()
  } finally {
    busy.going = false
    await requests
  }
}

test('the store can be backed up, restored, and even overwritten with cp, while the harness works', async () => {
  const lab = await labForTest()
  // Copied before the harness starts, whose housekeeping would remove files from under `cp`.
  await printed(lab, 'directives', 'add', 'Be brief.')
  const copy = join(lab.folder, 'copy')
  await succeed('cp', ['-a', lab.store, copy])
  const web = await lab.web()
  const tacit = async (...args) => JSON.parse((await lab.tacit([...args, '--json'])).stdout)
  const steeringNow = async (prompt) => {
    expect(await web.say(await web.open(lab.workspace()), prompt)).toBe('completed')
    return steeringSent(lab, prompt)
  }

  const { path } = await whileBusy(web, () => tacit('backup'))
  await web.ask('directives', { action: 'add', text: 'Use tabs.' })
  expect(await tacit('restore', path)).toMatchObject({ code: 'needs-confirmation' })
  expect(await whileBusy(web, () => tacit('restore', path, '--yes'))).toMatchObject({
    ok: true,
    directives: 1,
  })
  expect(await steeringNow('Add zod')).toMatch(/^(?![^]*Use tabs)[^]*Be brief/)

  // With a memory-mapped file in the store, this ended the harness with SIGBUS.
  const overwrite = 'for i in $(seq 150); do cp -a "$0/." "$1"; done; true'
  await whileBusy(web, () => succeed('sh', ['-c', overwrite, copy, lab.store]))
  await succeed('cp', ['-a', `${copy}/.`, lab.store])
  await web.ask('directives', { action: 'add', text: 'Use spaces.' })
  expect(await steeringNow('Add yup')).toMatch(/^(?=[^]*Use spaces)[^]*Be brief/)
  expect(await tacit('doctor')).toMatchObject({ ok: true })
  expect(web.process.output.stderr).toBe('')
})
