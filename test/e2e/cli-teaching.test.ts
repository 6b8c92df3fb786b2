import { join } from 'node:path'
import { expect, test } from 'vitest'
import { flat, put } from '../cli/support.ts'
import { labForTest, printed, steeringSent } from '../support/lab.ts'

test('a headless user sees what was learned, keeps what was noticed, and reviews without sending a file unasked', async () => {
  const lab = await labForTest()
  const cwd = lab.workspace()
  const tacit = (...args) => lab.tacit(args, { cwd })
  const out = async (...args) => flat(await printed(lab, ...args))

  await lab.headless("Fix the parser and don't touch the seeds")
  expect(await out('status')).toContain('Messages not yet listened to: 1')
  const learned = flat((await tacit('learn')).stdout)
  expect(learned).toMatch(
    /Messages listened to: 1\. Teachings heard: 1\..*Waiting for you • Remember this\? Don't touch the seeds\./,
  )
  await out('inbox', 'keep', /tacit inbox keep (\S+)/.exec(learned)[1])
  await lab.headless('Add zod')
  expect(steeringSent(lab, 'Add zod')).toContain("Don't touch the seeds.")

  await out('directives', 'add', 'Use npm.')
  await out('directives', 'add', 'Use pnpm.')
  put(join(cwd, 'AGENTS.md'), '- Deploy only on Tuesdays.\n')
  const wasSent = () =>
    lab.model.requests.some(({ kind, body }) => kind !== 'agent' && JSON.stringify(body).includes('Tuesdays'))
  const { stdout, stderr } = await tacit('directives', 'review')
  expect(stderr).toMatch(/AGENTS\.md is not sent[^]*Cost: \$/)
  expect(flat(stdout)).toMatch(/Proposed fixes: 1 .*Takes out: Use npm\./)
  expect(wasSent()).toBe(false)

  const [fix] = JSON.parse((await tacit('directives', 'review', '--yes', '--json')).stdout).items
  expect(wasSent()).toBe(true)
  expect(await out('steering')).toContain('Use npm.')
  await out('inbox', 'keep', fix.id)
  expect(await out('steering')).toMatch(/^(?!.*Use npm).*Use pnpm/)
})

test('a rule in a headless task is heard in that run, even if the agent answers at once', async () => {
  const lab = await labForTest()
  for (const rule of ['install packages with pnpm', 'indent with tabs', 'sign every commit']) {
    await lab.headless(`Name a date library. From now on, ${rule}.`)
    const status = flat(await printed(lab, 'status'))
    expect(status.toLowerCase()).toContain(rule)
    expect(status).not.toContain('Not learning')
  }
  await lab.headless('Add zod')
  expect(steeringSent(lab, 'Add zod')).toContain('with pnpm')
})
