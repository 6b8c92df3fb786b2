import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { start } from '../../scripts/lab/processes.ts'
import { StandIn } from '../../scripts/lab/stand-in.ts'
import { NO_SIGNALS } from '../support/platform.ts'

const demo = (args, env = {}) =>
  start(process.execPath, [join(import.meta.dirname, '../../scripts/demo.ts'), ...args], {
    env: { ...process.env, ...env },
  })
const PNPM = 'Always install packages with pnpm, never npm.'
const steeringIn = (stdout) => [...stdout.matchAll(/^ {2}steering +(.*)/gm)].map(([, text]) => text)
const STEERING = [PNPM, 'Install packages with bun.', PNPM, 'Always write dates as YYYY-MM-DD.']

test.skipIf(NO_SIGNALS)(
  'the demo says that its model is a stand-in, shows the steering, and with --web stays until it is stopped',
  async () => {
    const { child, output, finished } = demo(['--web'])
    onTestFinished(() => void child.kill('SIGTERM'))
    await expect.poll(() => output.stdout + output.stderr, { timeout: 280_000 }).toContain('Ctrl-C')
    expect(output.stdout).toMatch(/^The model here is a scripted stand-in/)
    expect(steeringIn(output.stdout)).toEqual(STEERING)
    expect(output.stdout).toContain('noticed, and waits to hear it again: Keep it under ten letters.')
    expect(output.stdout).toMatch(
      /agent ran npm install lodash\n.*watches for: npm install[^]*stops: npm install[^]*Install zod\n.*turned a call back.*\n +agent ran pnpm add zod\n/,
    )
    expect((await fetch(/http:\S+/.exec(output.stdout)[0])).status).toBe(200)
    child.kill('SIGINT')
    expect((await finished).status).toBe(0)
  },
)

test("--live uses the user's own key and address, and asks for a key when there is none", async () => {
  const model = await StandIn.start()
  onTestFinished(() => model.stop())
  const env = { DEEPSEEK_BASE_URL: model.url }
  expect(await demo(['--live'], { ...env, DEEPSEEK_API_KEY: '' }).finished).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('DEEPSEEK_API_KEY'),
  })
  expect(await demo(['--live'], { ...env, DEEPSEEK_API_KEY: 'mine' }).finished).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(PNPM),
  })
  expect(new Set(model.tacitCalls.map(({ headers }) => headers.authorization))).toEqual(
    new Set(['Bearer mine']),
  )
})
