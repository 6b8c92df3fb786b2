import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { start } from '../../scripts/lab/processes.ts'
import { fakeKey } from '../support/files.ts'
import { createWorld } from '../support/world.ts'

function audit(lines) {
  const logs = createWorld().workspace()
  writeFileSync(join(logs, '7.log'), lines.join('\n'))
  return start(process.execPath, [join(import.meta.dirname, '../../scripts/audit-logs.ts'), logs]).finished
}

test('the audit says where a finding is, and never what', async () => {
  const lines = [
    `key ${fakeKey()}`,
    `at ${['', 'Users', 'someone', 'x.ts'].join('/')}`,
    ['someone', 'mail.test'].join('@'),
    `from ${[203, 0, 113, 9].join('.')}`,
  ]
  expect(await audit(lines)).toMatchObject({
    status: 1,
    stdout:
      '7.log:1: credential\n7.log:2: personal path\n7.log:3: e-mail address\n7.log:4: IP address\n4 findings in 1 logs.\n',
  })
})

test('an ordinary log is clean', async () => {
  const lines = [
    '/home/runner/work/tacit',
    '  token: ***',
    'dsh web: http://127.0.0.1:3080',
    '+ @deepseek-ai/dsh@0.1.0-rc.8',
    'Chromium 156.0.8078.73',
    '/tmp/x/home/profiles',
  ]
  expect(await audit(lines)).toMatchObject({ status: 0, stdout: '0 findings in 1 logs.\n' })
})
