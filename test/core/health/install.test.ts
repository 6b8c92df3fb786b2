import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { VERSION } from '../../../src/cli/package.ts'
import { installPlugin, put } from '../../cli/support.ts'
import { createWorld } from '../../support/world.ts'

test.each([
  ['no-profile', ({ folder }) => put(join(folder, 'package.json'), '{')],
  ['not-registered', ({ folder }) => put(join(folder, 'package.json'), {})],
  ['not-installed', ({ own }) => rmSync(own, { recursive: true })],
  ['missing-file', ({ own }) => put(join(own, 'dist/plugin.js'), '')],
  [
    'nested-harness',
    ({ own }) => put(join(own, 'node_modules/a/node_modules/@deepseek-ai/cordis/package.json'), {}),
  ],
  [
    'not-declared',
    ({ own }) =>
      put(join(own, 'package.json'), {
        exports: { '.': './dist/plugin.js', './client': { default: './dist/client.js' } },
      }),
  ],
])('check-install finds %s', async (kind, spoil) => {
  const world = createWorld()
  const install = installPlugin(world.home)
  await world.ask('check-install', { folder: install.folder })
  spoil(install)
  expect(await world.try('check-install', { folder: install.folder })).toMatchObject({
    code: 'bad-install',
    faults: [{ kind }],
  })
})

test.each([
  [{ harness: '0.1.0-rc.7' }, 'harness-old'],
  [{ harness: '0.1.0-rc.10' }, 'harness-untested'],
  [{ harness: null }, 'harness-missing'],
  [{ version: '0.9.0' }, 'plugin-other-version'],
  [{ disabledIn: 'web' }, 'plugin-disabled'],
])('doctor reads %j as %s', async (change, finding) => {
  const world = createWorld()
  installPlugin(world.home)
  const { checks } = await world.ask('doctor', {
    version: VERSION,
    node: '24.0.0',
    harness: '0.1.0-rc.8',
    ...change,
  })
  expect(checks.map((check) => check.finding)).toContain(finding)
})
