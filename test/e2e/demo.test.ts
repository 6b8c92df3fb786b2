import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { start, until } from '../../scripts/lab/processes.ts'
import { StandIn } from '../../scripts/lab/stand-in.ts'
import { NO_SIGNALS } from '../support/platform.ts'

const demo = (args, env = {}) =>
  start(process.execPath, [join(import.meta.dirname, '../../scripts/demo.ts'), ...args], {
    env: { ...process.env, ...env },
  })
/** Also ends if the demo does, so that its error is shown at once. */
async function untilPrinted({ child, output }, text) {
  await until(text, () => output.stdout.includes(text) || child.exitCode !== null, 280_000)
  expect(output.stdout, output.stderr).toContain(text)
}
const PNPM = 'Always install packages with pnpm, never npm.'
/** The lines under each heading, without the user's own. */
const actsIn = (stdout) =>
  stdout
    .split('\n\n')
    .slice(1)
    .map((act) =>
      act
        .split('\n')
        .slice(1)
        .filter((line) => !/^ {2}(you|harness) /.test(line))
        .map((line) => line.trim().replace(/ +/g, ' ')),
    )
const BUN = 'Install packages with bun.'
const [SMALL, QUOTE] = ['Always keep changes small.', 'I also rewrote the menu as a class']
const SAME = 'system the same, byte for byte'
const holds = (text) => ['note These hold from now on:', `note - ${text}`]
const ended = (text) => ['note These no longer hold:', `note - ${text}`]

test.skipIf(NO_SIGNALS)(
  'the demo says that its model is a stand-in, shows the steering, and with --web stays until it is stopped',
  async () => {
    const { child, output, finished } = demo(['--web'])
    onTestFinished(() => void child.kill('SIGTERM'))
    await untilPrinted({ child, output }, 'Ctrl-C')
    expect(output.stdout).toMatch(/^The model here is a scripted stand-in/)
    expect(actsIn(output.stdout).slice(0, 11)).toEqual([
      [
        `strip Tacit will remember: ${PNPM}`,
        'Tacit now stops: npm install, npm i',
        'strip noticed, and waits to hear it again: Keep it under ten letters.',
      ],
      [`Tacit turned a call back before it ran: ${PNPM}`, 'agent ran pnpm add zod'],
      [SAME, ...holds(PNPM)],
      [SAME, ...holds(PNPM)],
      [`strip Tacit will remember: ${BUN}`, `In place of: ${PNPM}`, SAME, ...ended(PNPM), ...holds(BUN)],
      [SAME, ...ended(BUN), ...holds(PNPM)],
      [`system ${PNPM}`],
      [
        `strip Tacit will remember: ${SMALL}`,
        `strip You had to say it again, so one small model call now checks each turn for: ${SMALL}`,
      ],
      [`agent Fixed. ${QUOTE}.`, `strip This looks broken: ${SMALL}`, `The agent, in turn 3: “${QUOTE}”`],
      [`note - ${SMALL}`, `note Here: "${QUOTE}"`, 'agent Sorry. I will keep to the typo.'],
      ['system Always write dates as YYYY-MM-DD.'],
    ])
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
  // The other test plays the demo to its end.
  const { child, output, finished } = demo(['--live'], { ...env, DEEPSEEK_API_KEY: 'mine' })
  onTestFinished(() => void child.kill('SIGTERM'))
  await untilPrinted({ child, output }, `Tacit will remember: ${PNPM}`)
  child.kill('SIGTERM')
  await finished
  expect(new Set(model.tacitCalls.map(({ headers }) => headers.authorization))).toEqual(
    new Set(['Bearer mine']),
  )
})
