// Installs the packed plugin into the real harness, in a throwaway home, and plays the loop once.
import { once } from 'node:events'
import { parseArgs, styleText } from 'node:util'
import { formatSpend } from '../src/core/base/i18n/format.ts'
import { oneLine, plain } from '../src/core/base/text/plain.ts'
import { readEvent } from '../src/core/agents/dsh/events.ts'
import { STEERING_HEADING } from '../src/core/timeline/labels.ts'
import { Lab, pack } from './lab/lab.ts'
import type { Web } from './lab/web.ts'

const CONVERSATIONS = [
  ['lodash', "No, that's wrong. I use pnpm."],
  ['zod', 'Not npm. I said pnpm.'],
  ['vitest', 'Wrong again: pnpm!'],
] as const

const question = (name: string): string => `Which command installs ${name}? Don't run it.`
const heading = (text: string): void => console.log(`\n${styleText('bold', text)}`)
const line = (label: string, text: string): void =>
  console.log(`  ${styleText('dim', label.padEnd(8))}${oneLine(text).slice(0, 300)}`)

async function converse(web: Web, sessionId: string, prompt: string): Promise<void> {
  line('you', prompt)
  const ending = await web.say(sessionId, prompt)
  if (ending !== 'completed')
    throw new Error(`The turn ended as "${ending}". Check the API key and its credit.`)
  const answer = (await web.events(sessionId)).map(readEvent).findLast((event) => event?.kind === 'answer')
  line('agent', answer?.text ?? '')
}

/** From the harness's own record of the request, which is there with a real model too. */
async function steeringOfNext(web: Web, workspace: string): Promise<string | undefined> {
  const sessionId = await web.open(workspace)
  await web.say(sessionId, question('dayjs'))
  const request = (await web.events(sessionId)).map(readEvent).find((event) => event?.kind === 'route')
  return request?.system?.split('\n\n').find((section) => section.startsWith(STEERING_HEADING))
}

async function play(web: Web, workspace: string): Promise<void> {
  let sessionId = ''
  for (const [index, [name, correction]] of CONVERSATIONS.entries()) {
    heading(`Conversation ${index + 1}`)
    sessionId = await web.open(workspace)
    await converse(web, sessionId, question(name))
    await converse(web, sessionId, correction)
    await web.settled()
  }

  heading("Tacit's report on the last corrected turn")
  const { report } = await web.ask('report', { sessionId, turn: 1 })
  for (const { kind, what } of report.problems) line('problem', `${kind}: ${what}`)
  line('better', report.improvedPrompt)

  heading('The directive that it distilled')
  for (const { status, text } of (await web.ask('directive-list', {})).directives)
    line(status === 'candidate' ? 'trial' : status, text)

  heading("The steering in the next conversation's model request")
  const steering = await steeringOfNext(web, workspace)
  if (!steering) throw new Error('The request held no steering: the model distilled no directive.')
  console.log(plain(steering).replace(/^/gm, '  '))

  const { lifetime } = await web.ask('usage', {})
  heading(`Tacit made ${lifetime.attempts} calls, ${formatSpend(lifetime)} at list prices.`)
}

const { values: options } = parseArgs({ options: { web: { type: 'boolean' }, live: { type: 'boolean' } } })
const { DEEPSEEK_API_KEY, DEEPSEEK_BASE_URL } = process.env
if (options.live && !DEEPSEEK_API_KEY) {
  console.error(
    '--live needs your key in DEEPSEEK_API_KEY, since the demo does not read your own harness home.',
  )
  process.exit(2)
}

const lab = await Lab.create()
const interrupted = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')])
if (options.live) Object.assign(lab.env, { DEEPSEEK_API_KEY, DEEPSEEK_BASE_URL })

async function demo(): Promise<void> {
  console.log(
    options.live
      ? 'This uses the real model with your key: seven short turns, and about four calls by Tacit.'
      : 'The model here is a scripted stand-in, so nothing is sent or spent. The harness and Tacit are real.',
  )
  console.log('Installing the packed plugin into a throwaway harness home…')
  await lab.install('web', await pack(lab.folder))
  const web = await lab.web()
  await play(web, lab.workspace('shop'))
  if (!options.web) return
  heading(`Open ${web.address} and look at the Tacit tab and Settings → Tacit. Ctrl-C ends the demo.`)
  console.log(`For the command: npm run -s tacit -- --home ${lab.home} status`)
  await web.process.finished
}

try {
  await Promise.race([demo(), interrupted])
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
} finally {
  await lab.dispose()
}
process.exit()
