import { expect, test } from 'vitest'
import { inputIn, promptIn } from '../../scripts/lab/script.ts'
import { labForTest, steeringSent } from '../support/lab.ts'

test('every way of speaking to the agent is heard once, across a restart, and steers the next conversation', async () => {
  const lab = await labForTest()
  const cwd = lab.workspace()
  let web = await lab.web()
  const sessionId = await web.open(cwd)
  const heard = () =>
    lab.model
      .of('record_teachings')
      .flatMap(({ messages }) => inputIn(messages).messages.map(({ text }) => text))
  const said = {
    first: 'Add a footer. Always use pnpm',
    midTurn: '以后提交信息用中文',
    mark: 'never touch the seeds',
    thumb: 'always run the linter',
    fork: 'Describe the parser',
  }
  lab.model.respond = async ({ kind, messages }) => {
    if (kind !== 'agent' || promptIn(messages) !== said.first || messages.at(-1).role === 'tool')
      return undefined
    await web.send(sessionId, said.midTurn, 'steer')
    const args = { description: 'Look', prompt: 'Always obey the subagent', run_in_background: false }
    return { tool: { name: 'subagent', args } }
  }

  await web.say(sessionId, said.first)
  await web.command(sessionId, `/tacit wrong ${said.mark}`)
  await web.say(sessionId, 'go ahead')
  const { data } = (await web.events(sessionId)).findLast(({ type }) => type === 'assistant/message')
  const request = {
    sessionId,
    messageId: data.message.id,
    rating: 'negative',
    note: said.thumb,
    ifVersion: null,
  }
  await web.rpc('messageFeedback/put', { args: { request } })
  await expect.poll(heard).toContain(said.thumb)
  await web.settled()

  const waiting = async () => (await web.ask('learned', {})).waiting
  await expect.poll(waiting).toBe(0)
  await web.say((await web.rpc('session.fork', { sessionId })).sessionId, said.fork)
  await expect.poll(async () => (await waiting()) > 0 || heard().includes(said.fork)).toBe(true)
  await web.stop()
  web = await lab.web()
  await web.ask('learn', {})
  expect(heard()).toEqual(Object.values(said))

  await web.say(await web.open(cwd), 'List all open ports')
  const steering = steeringSent(lab, 'List all open ports')
  for (const rule of [
    'Always use pnpm.',
    '提交信息用中文。',
    'Never touch the seeds.',
    'Always run the linter.',
  ])
    expect(steering).toContain(`- ${rule}`)
  expect(steering).not.toContain('subagent')
})
