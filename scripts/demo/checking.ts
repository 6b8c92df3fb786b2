import { COMMON } from '../../src/core/base/i18n/common.ts'
import { translator } from '../../src/core/base/i18n/translate.ts'
import { describeConditions, describeCounts } from '../../src/core/operations/views/check.ts'
import { until } from '../lab/processes.ts'
import { heading, line, play } from './stage.ts'
import type { Stage } from './stage.ts'

const t = translator([COMMON], 'en')

/** `ran` returns the calls that have reached the stubs of npm and pnpm. */
export async function catchRepeat({ web, workspace }: Stage, ran: () => string[]): Promise<void> {
  await web.settled()
  const directive = (await web.ask('directive-list', { workspace })).directives.find(({ check }) => check)
  if (!directive) return heading('The model proposed no check for that directive, so there is none to show.')

  const showCheck = async (): Promise<void> => {
    const { check } = await web.ask('directive-check', { id: directive.id })
    if (!check) return
    line('check', describeConditions(t, check, check.state).join('; '))
    line('', describeCounts(t, check.counts))
  }
  const say = async (sessionId: string, prompt: string): Promise<void> => {
    const [before, turns] = [ran().length, (await web.ask('conversation', { sessionId })).journal.length]
    line('you', prompt)
    await play(web, sessionId, prompt)
    const { reminders } = await until('Tacit to count the turn', async () => {
      const conversation = await web.ask('conversation', { sessionId })
      return conversation.journal.length > turns ? conversation : undefined
    })
    for (const { text } of reminders.filter(({ turn }) => turn > turns))
      line('Tacit', `turned a call back before it ran: ${text}`)
    for (const command of ran().slice(before)) line('agent ran', command)
  }

  heading('The directive is in the prompt, and the agent ignores it (npm and pnpm are stubs here)')
  const first = await web.open(workspace)
  await say(first, 'Install lodash')
  await showCheck()

  heading('You have to say it again, so its check arms itself')
  await say(first, 'No, I told you: always use pnpm, never npm.')
  await web.ask('learn', {})
  await web.settled()
  await showCheck()

  heading('In the next conversation, npm install is turned back')
  await say(await web.open(workspace), 'Install zod')
  await showCheck()
}
