import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import stringWidth from 'string-width'
import { start } from '../../scripts/lab/processes.ts'
import { VERSION } from '../../src/cli/package.ts'
import { createWorld } from '../support/world.ts'
import { runInProcess } from './in-process.ts'

export const BIN = join(import.meta.dirname, '../../bin/tacit.js')

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(
    path,
    typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  )
  return path
}

/**
 * A throwaway home on the real clock, with no `dsh` on its PATH. `run` and `json` run the command in this
 * process, and `begin` starts the built one.
 */
export function createShell(options = {}) {
  const world = createWorld({ now: Date.now() - 3_600_000, ...options })
  const env = {
    PATH: world.workspace('bin'),
    HOME: world.folder,
    USERPROFILE: world.folder,
    DSH_HOME: world.home,
    TZ: 'UTC',
    COLUMNS: '80',
  }
  const invoke =
    (runner) =>
    (args, more = {}) =>
      runner(typeof args === 'string' ? args.split(' ').filter(Boolean) : args, {
        cwd: world.folder,
        ...more,
        env: { ...env, ...more.env },
      })
  const begin = invoke((args, given) => start(process.execPath, [BIN, ...args], given))
  const run = invoke(runInProcess)
  const json = async (args, more) =>
    JSON.parse((await run(typeof args === 'string' ? `${args} --json` : [...args, '--json'], more)).stdout)
  return { world, env, begin, run, json }
}

/** A profile with a whole plugin in it, as far as files go. */
export function installPlugin(home, profile = 'web', version = VERSION) {
  const folder = join(home, 'profiles', profile)
  const own = join(folder, 'node_modules', 'dsh-tacit')
  put(join(folder, 'package.json'), { dsh: { profile: { bundles: ['dsh-tacit'] } } })
  put(join(own, 'package.json'), {
    version,
    exports: { '.': './dist/plugin.js', './client': './dist/client.js' },
    dsh: { bundle: { patch: './cordis.patch.yml' } },
  })
  for (const file of ['dist/plugin.js', 'dist/client.js', 'cordis.patch.yml']) put(join(own, file), 'x')
  return { folder, own }
}

export const widths = (text) => text.split('\n').map((line) => stringWidth(line))

/** The widths of a table's lines, which are all the same if its borders line up. */
export const tableWidths = (text) =>
  new Set(
    widths(
      text
        .split('\n')
        .filter((line) => /^[╭│├╰]/.test(line))
        .join('\n'),
    ),
  )

/** As one line, so that a check does not depend on where the text wraps. */
export const flat = (text) => text.replace(/\s+/g, ' ')

export const LONG_CHINESE =
  '修改数据库表结构之前，先查看现有的迁移文件和模型定义，确认字段命名一致，然后再运行全部的集成测试并汇报结果。'

export const SESSION = 'session-3f9c1a7e-0000-4000-8000-000000000000'

/** In turn 1 the agent heeds a reminder about npm. In turns 2 and 3 it force-pushes, which is only watched. */
export async function brokenShell() {
  const shell = createShell()
  const { world } = shell
  const checked = async (text, command, state) => {
    const { id } = await world.add(text)
    await world.ask('check-set', { id, conditions: { commands: [command] }, state })
    return id
  }
  const pnpm = await checked('Use pnpm, never npm.', 'npm install', 'armed')
  const push = await checked('Never force-push.', 'git push --force', 'watching')
  const talk = world.converse(SESSION, { cwd: world.workspace('shop') })
  const { conversation } = talk
  for (const [index, command] of ['npm install', 'git push --force', 'git push --force'].entries()) {
    const call = { conversation, turn: index + 1, callId: `call-${index}` }
    await talk.step()
    const action = { kind: 'shell', dialect: 'bash', command, workdir: '' }
    const { reminder } = await world.ask('before-tool', { ...call, action, mayRemind: true })
    if (!reminder) await world.ask('after-tool', { ...call, ran: true })
    await talk.say(['Add a login page', 'Publish the branch', 'List all open ports'][index])
  }
  return { ...shell, pnpm, push }
}
