import { heading, line, showNextSteering, tell } from './stage.ts'
import type { Stage } from './stage.ts'

/** It leaves one directive for the workspace: to install with pnpm. */
export async function teachOnce(stage: Stage): Promise<void> {
  heading('A preference, said once in an ordinary request, and a remark about one task')
  await tell(stage, 'Which package formats dates? Always install packages with pnpm, never npm.')
  await tell(stage, 'Suggest a name for this shop. Keep it under ten letters.')
  heading("The next conversation's model request has the preference, and not the remark")
  await showNextSteering(stage)

  heading('A change of mind replaces it')
  await tell(stage, 'We are switching. From now on, install packages with bun.')
  await showNextSteering(stage)

  heading('Undo brings it back')
  line('you', 'tacit undo')
  const { status, stderr } = await stage.lab.tacit(['undo'])
  if (status !== 0) throw new Error(stderr)
  await showNextSteering(stage)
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
  for (const { text } of steering.held) line('steering', text)
}
