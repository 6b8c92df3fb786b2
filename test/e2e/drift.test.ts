import { expect, test } from 'vitest'
import { labForTest } from '../support/lab.ts'

test('the real harness raises no alarm: not with the minimal preset, not on the web, not headless', async () => {
  const lab = await labForTest()
  const report = async () => (await lab.tacit(['doctor', '--report'])).stdout
  const web = await lab.web()
  await web.ask('config', { patch: { autoAnalyze: false } })
  await web.ask('directives', { action: 'add', text: 'Be brief.' })

  const { workspace } = await web.rpc('workspace.create', { path: lab.workspace() })
  const minimal = await web.rpc('session.create', {
    workspaceId: workspace.workspaceId,
    agentPreset: 'minimal',
  })
  for (const prompt of ['Add zod', 'Add dayjs', 'Add lodash']) await web.say(minimal.sessionId, prompt)
  await expect.poll(report).toMatch(/web on \d\S+, not working: nothing\n.*completed-turn=3.* steered-turn=0/)

  // A tool call that works, then the answer.
  lab.model.respond = ({ kind, messages }) =>
    kind === 'agent' && !messages.some(({ role }) => role === 'tool')
      ? { tool: { name: 'write', args: { file_path: `${lab.model.requests.length}.txt`, content: 'x' } } }
      : undefined
  await web.say(await web.open(lab.workspace()), 'Write a file')
  await web.stop()
  await lab.headless('Write a file')

  // One turn shows every sight, so no number of turns can raise an alarm. Headless has no web services.
  const last = await report()
  const unseen = last
    .split('\n')
    .filter((line) => line.includes('completed-turn='))
    .map((line) => [...line.matchAll(/(\S+)=0/g)].map(([, sight]) => sight))
  expect(unseen).toEqual([['web-turn', 'routes', 'feedback', 'unknown-write'], ['unknown-write']])
  expect(last).not.toContain(lab.folder)
})
