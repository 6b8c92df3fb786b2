import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { writeLogFile } from '../../scripts/lab/other-agents.ts'
import { ownHooks } from '../../src/core/agents/hook-installs.ts'
import { hookWorld, hookedTalk } from '../support/hooks.ts'

afterEach(() => vi.unstubAllEnvs())

function withSettings(text?) {
  const world = hookWorld()
  const [source, file] = [join(world.folder, 'package'), join(world.folder, 'claude', 'settings.json')]
  const release = (version) => {
    for (const name of ['bin/tacit-hook.cjs', 'dist/hook.cjs']) writeLogFile(join(source, name), version)
    writeLogFile(join(source, 'package.json'), JSON.stringify({ version }))
  }
  release('1.0.0')
  vi.stubEnv('CLAUDE_CONFIG_DIR', join(world.folder, 'claude'))
  vi.stubEnv('PATH', world.workspace('bin'))
  if (text !== undefined) writeLogFile(file, text)
  return {
    world,
    file,
    source,
    release,
    read: () => readFileSync(file, 'utf8'),
    install: () => world.try('install', { agent: 'claude-code', source }),
    uninstall: () => world.try('uninstall', { agent: 'claude-code' }),
    state: async () => (await world.ask('installation')).hooks[0],
  }
}

const THEIRS = { type: 'command', command: 'say done # 完成 😀' }
const FULL = {
  permissions: { allow: ['Bash(ls:*)'] },
  hooks: { Stop: [{ hooks: [THEIRS] }], Notification: [] },
  model: 'opus',
}

test.each([
  ['two spaces', `${JSON.stringify(FULL, null, 2)}\n`],
  ['tabs and CRLF', JSON.stringify(FULL, null, '\t').replaceAll('\n', '\r\n')],
  ['one line', JSON.stringify(FULL)],
  ['a byte order mark', `\uFEFF${JSON.stringify(FULL, null, 4)}`],
  ['no hooks, by hand', '{ "a": [1.0,  2e3], "b": "\\u00e9\\/: x",\n"a": 12345678901234567890 }\n\n'],
  ['nothing', '{}'],
])('settings with %s gain the hooks once, and get their very bytes back', async (_, text) => {
  const { read, install, uninstall } = withSettings(text)
  const parse = (json) => JSON.parse(json.replace('\uFEFF', ''))
  expect([(await install()).changed, (await install()).changed]).toEqual([true, false])
  const { hooks, ...others } = parse(read())
  expect({ ...parse(text), hooks: undefined }).toEqual(others)
  expect(ownHooks({ hooks })).toHaveLength(9)
  expect(hooks.Stop.slice(0, -1)).toEqual(parse(text).hooks?.Stop ?? [])
  expect([(await uninstall()).changed, (await uninstall()).changed]).toEqual([true, false])
  expect(read()).toBe(text)
})

test('a file that Tacit made goes again, with the program', async () => {
  const { world, file, install, uninstall } = withSettings()
  await install()
  await uninstall()
  expect([file, join(world.home, 'tacit-hooks')].filter(existsSync)).toEqual([])
})

test('what the user has added since stays, even beside a hook of Tacit', async () => {
  const { file, read, install, uninstall } = withSettings()
  await install()
  const settings = JSON.parse(read())
  settings.hooks.Stop[0].hooks.push(THEIRS)
  settings.hooks.PreToolUse.push({ matcher: 'Bash', hooks: [THEIRS] })
  writeFileSync(file, JSON.stringify({ ...settings, model: 'opus' }, null, 2))
  await uninstall()
  expect(JSON.parse(read())).toEqual({
    hooks: { Stop: [{ hooks: [THEIRS] }], PreToolUse: [{ matcher: 'Bash', hooks: [THEIRS] }] },
    model: 'opus',
  })
})

test.each([
  '{"a": 1,}',
  '// mine\n{}',
  '[]',
  '{"hooks": []}',
  '{"hooks": null}',
  '{"hooks": {"Stop": {}}}',
  '{"hooks": {"Stop": null}}',
])('%j is refused, and left as it is', async (text) => {
  const { world, read, install } = withSettings(text)
  expect(await install()).toMatchObject({ ok: false, reason: 'agent-settings' })
  expect([read(), existsSync(join(world.home, 'tacit-hooks'))]).toEqual([text, false])
})

test.skipIf(process.platform === 'win32')('a linked file stays a link, with its mode', async () => {
  const { world, file, install } = withSettings()
  const real = join(world.folder, 'dotfiles.json')
  writeFileSync(real, '{}', { mode: 0o600 })
  mkdirSync(join(file, '..'))
  symlinkSync(real, file)
  await install()
  expect([lstatSync(file).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o600])
  expect(readFileSync(real, 'utf8')).toContain('tacit-hook.cjs')
})

test('an upgrade replaces the program and not the settings, and the state follows', async () => {
  const { world, source, release, read, install, state } = withSettings('{}')
  await install()
  const settings = read()
  expect(await state()).toMatchObject({ state: 'never-ran', version: '1.0.0' })
  await hookedTalk(world, 'claude-code').hook('SessionStart', { source: 'startup' })
  expect((await state()).state).toBe('no-command')
  for (const name of ['claude', 'claude.exe']) writeFileSync(join(world.workspace('bin'), name), '')

  release('2.0.0')
  await world.ask('install', { source })
  rmSync(source, { recursive: true })
  expect([read(), await state()]).toMatchObject([settings, { state: 'ok', version: '2.0.0' }])
  rmSync(join(world.home, 'tacit-hooks'), { recursive: true })
  expect((await state()).state).toBe('broken')
})
