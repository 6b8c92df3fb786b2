import { until } from '../lab/processes.ts'
import { heading, line, play, showNextRequest, tell } from './stage.ts'
import type { Stage } from './stage.ts'

/** `ran` returns the calls that have reached the stubs of npm and pnpm. It leaves one directive: to install with pnpm. */
export async function teachOnce({ lab, web, workspace }: Stage, ran: () => string[]): Promise<void> {
  const [other, sessionId] = [await web.open(workspace), await web.open(workspace)]
  await play(web, other, 'Say hello.')

  heading('In one conversation: a rule is said once, and a remark about one task')
  await tell(web, sessionId, 'Which package formats dates? Always install packages with pnpm, never npm.')
  await tell(web, sessionId, 'Suggest a name for this shop. Keep it under ten letters.')

  heading('The agent reaches for npm all the same (npm and pnpm are stubs here)')
  line('you', 'Install zod')
  await play(web, sessionId, 'Install zod')
  const { reminders } = await until('Tacit to count the turn', async () => {
    const conversation = await web.ask('conversation', { sessionId })
    return conversation.journal.length === 3 ? conversation : undefined
  })
  for (const { text } of reminders) line('Tacit', `turned a call back before it ran: ${text}`)
  for (const command of ran()) line('agent ran', command)

  heading('A compaction drops your message, and the rule is still in the next request')
  line('you', '/compact')
  line('harness', (await web.command(sessionId, '/compact')).text)
  await showNextRequest(web, sessionId)

  heading('A second conversation, which was already open, gets it at its next step')
  await showNextRequest(web, other)

  heading('A change of mind replaces it')
  await tell(web, sessionId, 'We are switching. From now on, install packages with bun.')
  await showNextRequest(web, other)

  heading('Undo brings it back')
  line('you', 'tacit undo')
  const { status, stderr } = await lab.tacit(['undo'])
  if (status !== 0) throw new Error(stderr)
  await showNextRequest(web, sessionId)

  heading('A new conversation has the rule in its system prompt, and not the remark')
  await showNextRequest(web, await web.open(workspace))
}

export async function teachHeadless({ lab, web }: Stage): Promise<void> {
  heading('A preference in a headless task steers a later run')
  const workspace = lab.workspace('notes')
  const run = async (task: string): Promise<void> => {
    line('you', `dsh --profile headless "${task}"`)
    const { status, stderr } = await lab.headless(task, workspace)
    if (status !== 0) throw new Error(stderr)
  }
  await run('Which day of the week is best for a release? Always write dates as YYYY-MM-DD.')
  await run('Say hello.')
  const found = JSON.parse((await lab.tacit(['conversations', '--limit', '1', '--json'])).stdout) as {
    conversations: { sessionId: string }[]
  }
  const { steering } = await web.ask('conversation', { sessionId: found.conversations[0]?.sessionId ?? '' })
  if (!steering?.held.length) throw new Error('The later run had no steering: the model heard no teaching.')
  for (const { text } of steering.held) line('system', text)
}
