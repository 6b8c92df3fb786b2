import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { Background } from '../../src/core/operations/background.ts'
import { start } from '../../scripts/lab/processes.ts'
import { NO_POSIX_SHELL } from '../support/platform.ts'
import { chores } from '../support/world.ts'
import { BIN, createShell, flat, installPlugin, put } from './support.ts'

const row = (home, text, profile = 'web') => put(join(home, 'profiles', profile, 'cordis.patch.yml'), text)

describe('config', () => {
  test('each value comes with its source, and unset falls back to the YAML row', async () => {
    const { world, run, json } = createShell()
    row(world.home, '- id: tacit\n  config: {autoMinSteps: 7}\n')
    row(world.home, '- id: tacit\n  config: {autoMinSteps: 8}\n', 'headless')
    expect((await run('config')).stdout).toMatch(/│ autoMinSteps +│ 7 +│ YAML row/)
    expect((await run('config get autoMinSteps --profile headless')).stdout).toBe('8\n')
    await run('config set autoMinSteps 9')
    expect(await json('config get autoMinSteps')).toMatchObject({ value: 9, source: 'patch' })
    expect((await run('config unset autoMinSteps')).stdout).toBe('autoMinSteps = 7 (YAML row)\n')
    await run('config set excludedWorkspaces one ~/two')
    expect(world.json('config.patch.json')).toEqual({
      excludedWorkspaces: ['one', 'two'].map((name) => join(world.folder, name)),
    })
  })

  test.each([
    ['autoDailyBudget 5000', 'autoDailyBudget takes 0–1000.'],
    ['costLimitDailyUsd -1', 'costLimitDailyUsd takes 0–10000.'],
    ['model gpt', 'model takes deepseek-v4-flash |'],
    ['prices null', 'prices takes {'],
    ['modle session', 'There is no setting "modle"'],
  ])('set %s is refused by name', async (rest, sentence) => {
    expect(await createShell().run(`config set ${rest}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(sentence),
    })
  })

  test('pause shows in status and stops a scan, until resume', async () => {
    const { world, run } = createShell()
    installPlugin(world.home)
    await run('pause')
    expect(flat((await run('status')).stdout)).toMatch(
      /State Paused.*Installed web \(\d+\.\d+\.\d+\).*Next: tacit resume/,
    )
    expect((await run('scan')).stderr).toContain('Run tacit resume')
    await run('resume')
    expect(flat((await run('')).stdout)).toMatch(
      /State Learning.*Today \$0\.00 of the \$1\.00 limit.*Next: tacit listen/,
    )
  })

  test('an exclusion in the YAML row holds, and nothing is sent or scanned while it cannot be read', async () => {
    const { world, run, json } = createShell()
    world.log('one', chores(2))
    const excluding = (value) => row(world.home, `- id: tacit\n  config:\n    excludedWorkspaces: ${value}\n`)
    excluding(`[${world.workspace()}]`)
    expect((await json('scan')).turns).toBe(0)
    for (const value of ['[unclosed', '!!js "[process.env.SECRET_DIR]"']) {
      excluding(value)
      for (const command of ['scan', 'bootstrap', 'improve hello'])
        expect(await json(command), command).toMatchObject({ ok: false, code: 'damaged-settings' })
    }
    expect((await run('scan')).stderr).toContain('sets excludedWorkspaces with !!js')
    await run('config set excludedWorkspaces []')
    expect((await json('scan')).turns).toBe(2)
  })
})

describe('doctor', () => {
  test('a healthy install passes, with each clamped or dropped setting named', async () => {
    const { world, run } = createShell({
      settings: '\ufeff{\r\n"autoDailyBudget": 5000, "modle": 1, // mine\r\n}',
    })
    installPlugin(world.home)
    const { status, stdout } = await run('doctor')
    expect(status).toBe(0)
    expect(flat(stdout)).toMatch(
      /Harness was not found.*✓ Profile web has the plugin.*autoDailyBudget \(config.patch.json\) was clamped.*modle \(config.patch.json\) is no setting/,
    )
    expect((await run('config unset modle')).stdout).toContain('modle is gone')
  })

  test.each([
    ['damaged-settings', 'config.patch.json', (world) => world.put('config.patch.json', '{"paused": tru')],
    [
      'damaged-settings',
      'cordis.patch.yml:3',
      (world) => row(world.home, '- id: tacit\n  config:\n\tpaused: true\n'),
    ],
    ['damaged-database', 'tacit.db', (world) => world.put('tacit.db', 'not a database '.repeat(100))],
    ['store-read-only', 'cannot write to', (world) => put(world.root, 'a file where the folder should be')],
    ['newer-format', 'format version 2', (world) => world.put('usage/summary.json', { version: 2 })],
  ])('names %s: %s', async (code, words, spoil) => {
    const { world, run, json } = createShell()
    spoil(world)
    expect(await json('doctor')).toMatchObject({ ok: false, code })
    const { status, stdout } = await run('doctor', { env: { COLUMNS: '300' } })
    expect(status).toBe(1)
    expect(stdout.split('\n').find((line) => line.startsWith('✗'))).toContain(words)
  })

  test('finds damage in a page of the database that no command has read', async () => {
    const { world, json } = createShell()
    await world.set({ paused: false })
    await world.tacit.store.close()
    const path = join(world.root, 'tacit.db')
    writeFileSync(path, readFileSync(path).fill(0xff, 3 * 4096, 4 * 4096))
    expect((await json('doctor')).code).toBe('damaged-database')
    rmSync(path)
    expect((await json('doctor')).ok).toBe(true)
  })

  test.each(['1.0.0', '1.1.0'])(
    'status names a profile that still has %s, and its upgrade',
    async (version) => {
      const { world, run } = createShell()
      installPlugin(world.home)
      installPlugin(world.home, 'headless', version)
      expect(flat((await run('')).stdout)).toMatch(
        new RegExp(`The headless profile still has Tacit ${version}.*restart.*tacit install headless`),
      )
    },
  )

  test('status asks for a restart from when 1.1.0 refuses the store until a harness starts', async () => {
    const { world, run } = createShell()
    installPlugin(world.home)
    const refusal = { code: 'newer-format', detail: 'tacit.db has format version 3; this Tacit reads 2' }
    world.put('problems.log', `${JSON.stringify({ time: world.tacit.now() - 600_000, ...refusal })}\n`)
    const status = flat((await run('')).stdout)
    expect(status).toMatch(/gone on running an older Tacit.*Next: restart the harness/)
    expect(status).not.toContain('Upgrade Tacit')

    const background = new Background(world.tacit)
    background.start()
    await expect.poll(async () => flat((await run('')).stdout)).toContain('Learning whenever')
    await background.stop()
  })

  test('the command that migrates the store says what to restart, once', async () => {
    const { run } = createShell({ fixture: 'tacit-1.1.0' })
    expect(flat((await run('inbox')).stderr)).toContain('restart every harness')
    expect((await run('inbox')).stderr).toBe('')
  })

  test('status does not claim to be learning with a damaged database', async () => {
    const { world, run } = createShell()
    installPlugin(world.home)
    world.put('tacit.db', 'not a database '.repeat(100))
    expect(flat((await run('')).stdout)).toMatch(/Not learning: the store cannot be used.*Next: tacit doctor/)
  })

  test.skipIf(NO_POSIX_SHELL)('names a full disk', async () => {
    const { world, env } = createShell({ settings: {} })
    const limited = [
      '-c',
      'trap "" XFSZ; ulimit -f 8; exec "$@"',
      'sh',
      process.execPath,
      BIN,
      'doctor',
      '--json',
    ]
    const { stdout } = await start('/bin/sh', limited, { env: { ...env, NODE_DISABLE_COMPILE_CACHE: '1' } })
      .finished
    expect(JSON.parse(stdout)).toMatchObject({ ok: false, code: 'disk-full', detail: world.root })
  })

  test('check-install exits 1 and names what is missing', async () => {
    const { world, run } = createShell()
    const { folder, own } = installPlugin(world.home)
    for (const given of [folder, 'web']) expect((await run(['check-install', given])).status).toBe(0)
    rmSync(join(own, 'dist/client.js'))
    expect(await run(['check-install', folder])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('./dist/client.js is missing'),
    })
    expect(flat((await run('')).stdout)).toContain('the plugin is not whole')
  })
})
