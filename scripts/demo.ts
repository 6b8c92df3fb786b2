// Installs the packed plugin into the real harness, in a throwaway home, and plays the loop once.
import { once } from 'node:events'
import { parseArgs } from 'node:util'
import { formatSpend } from '../src/core/base/i18n/format.ts'
import { judgeTurn } from './demo/judging.ts'
import { heading } from './demo/stage.ts'
import { teachHeadless, teachOnce } from './demo/teaching.ts'
import { Lab, pack } from './lab/lab.ts'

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
      ? 'This uses the real model with your key: about 15 short turns, and as many small calls by Tacit.'
      : 'The model here is a scripted stand-in, so nothing is sent or spent. The harness and Tacit are real.',
  )
  console.log('Installing the packed plugin into a throwaway harness home…')
  const tarball = await pack(lab.folder)
  for (const profile of ['web', 'headless']) await lab.install(profile, tarball)
  const workspace = lab.workspace('shop')
  const ran = lab.stubPrograms(workspace, 'npm', 'pnpm')
  const web = await lab.web()
  const stage = { lab, web, workspace }
  await teachOnce(stage, ran)
  await judgeTurn(stage)
  await teachHeadless(stage)
  const { lifetime } = await web.ask('usage', {})
  heading(`Tacit made ${lifetime.attempts} calls, ${formatSpend(lifetime)} at list prices.`)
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
