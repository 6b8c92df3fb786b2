import { chmodSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { causeIn, runnerOverlay } from '../../../src/core/agents/dsh/command.ts'
import { findLaunchers } from '../../../src/core/agents/dsh/locate.ts'
import { SETTING_KEYS } from '../../../src/core/base/settings.ts'
import { OPERATIONS } from '../../../src/core/operations/table.ts'
import { put } from '../../cli/support.ts'
import { NO_POSIX_SHELL } from '../../support/platform.ts'
import { createWorld } from '../../support/world.ts'

const r = String.raw

/** A disk that has only `files`, each newer than the one before. */
function machine(platform, userHome, env, files) {
  const sep = platform === 'win32' ? '\\' : '/'
  const under = (folder) => files.filter((file) => file.startsWith(folder + sep))
  return {
    platform,
    userHome,
    env,
    modifiedAt: (file) => (files.includes(file) ? files.indexOf(file) : undefined),
    list: (folder) => under(folder).map((file) => file.slice(folder.length + 1).split(sep)[0]),
    manifestOf: (folder) => (under(folder).length > 0 ? { bin: { dsh: 'lib/bin.js' } } : undefined),
  }
}

// Sources: shaobeichen/dsh-pocket#54, and deepseek-harness apps/desktop/README.md@0120885. The app's default
// folders are not in that file: they are as plugin authors report them.
describe('a harness that is not a plain dsh on PATH', () => {
  test('Windows: dsh.cmd and not the shell script beside it, then the links, the app and npx', () => {
    const local = r`C:\Users\A B\AppData\Local`
    const script = r`node_modules\@deepseek-ai\dsh\lib\bin.js`
    const found = {
      path: r`C:\Program Files\nodejs\dsh.cmd`,
      profiles: r`D:\dsh\profiles\\`.slice(0, -1) + script,
      desktop: r`${local}\Programs\DeepSeek Harness\resources\runtime\cli\bin\dsh.cmd`,
      npx: [local, 'npm-cache', '_npx', '1f', script].join('\\'),
    }
    const env = { PATH: r`.;bin;"C:\Program Files\nodejs";C:\Windows`, LOCALAPPDATA: local }
    const others = [r`C:\Program Files\nodejs\dsh`, 'dsh.cmd', r`bin\dsh.cmd`]
    expect(
      findLaunchers(r`D:\dsh`, machine('win32', r`C:\Users\A B`, env, [...others, ...Object.values(found)])),
    ).toEqual(Object.entries(found).map(([source, file]) => ({ source, file })))
  })

  test('macOS: the app, then the latest copy in the npx cache', () => {
    const app = '/Applications/DeepSeek Harness.app/Contents/Resources/runtime/cli/bin/dsh'
    const [old, latest] = ['a', 'b'].map(
      (name) => `/Users/a/.npm/_npx/${name}/node_modules/@deepseek-ai/dsh/lib/bin.js`,
    )
    const found = findLaunchers(
      '/Users/a/.dsh',
      machine('darwin', '/Users/a', { PATH: '/usr/bin' }, [old, latest, app]),
    )
    expect(found.map(({ file }) => file)).toEqual([app, latest, old])
  })
})

/** A world whose PATH has only these folders. Each `dsh` is a script that prints `says`, unless `code` ends it. */
function worldWithPath(...folders) {
  const world = createWorld()
  const path = [...folders.map((name) => join(world.folder, name)), world.workspace('node')].join(delimiter)
  for (const [name, value] of Object.entries({
    PATH: path,
    HOME: world.folder,
    npm_config_cache: '',
    TACIT_DSH: '',
  }))
    vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
  const program = (folder, says, code = '') => {
    const file = put(join(world.folder, folder, 'dsh'), `#!/bin/sh\n${code}\necho '${says}'\n`)
    chmodSync(file, 0o755)
    return file
  }
  return { world, program }
}

describe.skipIf(NO_POSIX_SHELL)('with shell scripts for programs', () => {
  test('another program named dsh is passed over', async () => {
    const { world, program } = worldWithPath('usr', 'npm')
    program('usr', 'Distributed Shell / Dancer shell version 0.25.10')
    expect(await world.try('harness')).toMatchObject({ code: 'no-harness' })
    const file = program('npm', '0.2.1-rc.2')
    expect((await world.ask('harness')).harness).toEqual({ source: 'path', file, version: '0.2.1-rc.2' })
  })

  test('a named command is remembered if it runs, and is never replaced in silence', async () => {
    const { world, program } = worldWithPath('npm')
    program('npm', '0.1.5')
    expect(await world.try('harness', { command: join(world.folder, 'none') })).toMatchObject({
      reason: 'bad-dsh',
    })
    expect((await world.ask('harness')).harness.source).toBe('path')
    await world.ask('harness', { command: program('app', '0.2.0') })
    expect((await world.ask('harness')).harness).toMatchObject({ source: 'setting', version: '0.2.0' })
    vi.stubEnv('TACIT_DSH', program('other', 'no version'))
    expect(await world.try('harness')).toMatchObject({ code: 'no-harness', reason: 'bad-dsh' })
  })

  // Sources: apps/cli/src/args.ts@0bf0afd and apps/cli/src/plugin.ts@3147ec1.
  test("the desktop profile must have been launched, and is changed by the app's own command", async () => {
    const { world, program } = worldWithPath('npm', 'app/runtime/cli/bin')
    const refusal = 'error: profile "desktop" is managed exclusively by the Electron application'
    program('npm', '0.2.1', `[ "$1" = plugin ] && echo '${refusal}' >&2 && exit 1`)
    const source = world.workspace('package')
    const exports = { '.': './a.js', './client': './a.js' }
    put(join(source, 'package.json'), { files: ['a.js'], exports, dsh: { bundle: { patch: './a.js' } } })
    const install = () => world.try('install', { profile: 'desktop', source })

    expect(await install()).toMatchObject({ reason: 'desktop-unlaunched' })
    put(join(world.home, 'profiles/desktop/package.json'), {})
    expect(await install()).toMatchObject({ reason: 'not-built' })
    put(join(source, 'a.js'), 'x')
    expect(await install()).toMatchObject({ reason: 'desktop-command' })
    program('app/runtime/cli/bin', '0.2.1', '[ "$1" = plugin ] && echo "dsh: the app got $*" >&2 && exit 1')
    expect((await install()).detail).toMatch(
      /^dsh: the app got plugin --profile desktop add file:tacit-package\/\w+$/,
    )
  })
})

test('nothing that names or starts a program can be reached over HTTP', () => {
  expect(['harness', 'install', 'uninstall'].filter((name) => !OPERATIONS[name].local)).toEqual([])
  expect(SETTING_KEYS.filter((key) => /dsh|command/i.test(key))).toEqual([])
})

// Sources: docs/upgrade-guide/v0.2.1-rc.2/headless-policy-composition/guide.md@9374e40, and
// packages/bundle/headless/cordis.patch.yml at that commit.
describe('the headless profile of 0.2.1', () => {
  test('under the overlay nothing waits for the startup row, and the stored credentials are on', () => {
    const rows = [
      { id: 'headless-startup' },
      { id: 'headless-runner', inject: ['headlessStartup'], config: { task: 'ctx.headlessStartup.task' } },
      { id: 'sandbox-policy', inject: ['headlessStartup'], config: { roots: 'ctx.headlessStartup.roots' } },
      ...['credentials', 'authorization', 'deepseek-account'].map((id) => ({ id, disabled: true })),
    ]
    const overlay = runnerOverlay('file:///runner.js', '/tmp')
    const active = rows
      .map((row) => ({ ...row, ...overlay.find(({ id }) => id === row.id) }))
      .filter(({ disabled }) => !disabled)
    expect(active.map(({ id }) => id)).toEqual([
      'sandbox-policy',
      'credentials',
      'authorization',
      'deepseek-account',
    ])
    expect(JSON.stringify(active)).not.toContain('headlessStartup')
  })

  test('warnings about pending plugins do not hide the error', () => {
    const output = [
      'dsh: warning: 2 entries did not activate',
      'tool-bash (@deepseek-ai/dsh-tool-bash): pending (waiting for service: sandboxPolicy)',
      'tool-fs (@deepseek-ai/dsh-tool-fs): pending (waiting for service: sandboxPolicy)',
      'TypeError: ctx.llm is undefined',
      '    at serve (runner.js:1:1)',
      'Node.js v24.9.0',
    ]
    expect(causeIn(output.join('\r\n'))).toBe('TypeError: ctx.llm is undefined')
    expect(causeIn(output.slice(0, 3).join('\n'))).toBe('')
  })
})
