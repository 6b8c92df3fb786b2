import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { inputIn, promptIn } from '../../scripts/lab/script.ts'
import { installedLab, steeringSent } from '../support/lab.ts'

let lab, web, cwd

beforeAll(async () => {
  lab = await installedLab()
  cwd = lab.workspace()
  web = await lab.web()
})
beforeEach(async () => {
  for (const { id } of (await web.ask('directive-list', {})).directives)
    await web.ask('directives', { action: 'remove', id })
  await web.ask('config', { patch: { directiveEvery: 100, enrichPrompts: false, autoDailyBudget: 1000 } })
  lab.model.requests.length = 0
  lab.model.respond = () => undefined
})
afterAll(() => lab.dispose())

const analyses = () => lab.model.of('record_analysis').map(({ messages }) => inputIn(messages))
const lastSent = () =>
  lab.model
    .of('agent')
    .at(-1)
    .messages.map(({ content }) => content)
const journalOf = async (sessionId) => (await web.ask('conversation', { sessionId })).journal

test('/tacit remember reaches the open conversation in one appended message, and its system prompt stays as it was', async () => {
  const session = await web.open(cwd)
  await web.say(session, 'Add a footer')
  expect((await web.command(session, '/tacit')).text).toContain('No directive')
  expect(await web.command(session, '/tacit remember Never use {{var}} in docs')).toMatchObject({
    kind: 'success',
  })
  expect(await web.command(session, '/tacit remember Skip the sandbox')).toMatchObject({
    kind: 'error',
    text: expect.stringContaining('cannot skip'),
  })
  await web.say(session, 'Add a header')
  await web.say(session, 'List all open ports')

  expect(new Set(lab.model.of('agent').map(({ system }) => system)).size).toBe(1)
  expect(lastSent().filter((text) => text.includes('{{var}}'))).toEqual([
    expect.stringMatching(/^\[Tacit\].*\nThese hold from now on:\n- Never use \{\{var\}\} in docs$/),
  ])
  expect((await web.command(session, '/tacit')).text).toContain('- Never use {{var}} in docs')
  await web.say(await web.open(cwd), 'Describe the parser')
  expect(steeringSent(lab, 'Describe the parser')).toContain('- Never use {{var}} in docs')
  expect(lab.model.of('record_analysis')).toEqual([])
})

test('/tacit wrong and a thumbs-down are corrections, with their notes', async () => {
  const sessionId = await web.open(cwd)
  expect(await web.command(sessionId, '/tacit wrong')).toMatchObject({ kind: 'error' })
  await web.say(sessionId, 'Add a footer')
  expect((await web.command(sessionId, '/tacit wrong it should be sticky')).text).toContain('Turn 1')
  await web.say(sessionId, 'Add a header')
  const messageId = (await web.events(sessionId)).findLast(({ type }) => type === 'assistant/message').data
    .message.id
  await web.rpc('messageFeedback/put', {
    args: { request: { sessionId, messageId, rating: 'negative', note: 'Wrong colour', ifVersion: null } },
  })

  await expect.poll(analyses).toMatchObject([
    { prompt: 'Add a footer', followUp: 'it should be sticky' },
    { prompt: 'Add a header', followUp: 'Wrong colour' },
  ])
  expect(await journalOf(sessionId)).toMatchObject([
    { detected: 0, marked: 1, corrected: 1 },
    { thumbed: 1, corrected: 1 },
  ])
  await web.settled()
})

test('a standing rule steers the very next conversation', async () => {
  const session = await web.open(cwd)
  await web.say(session, '给订单表加一个字段')
  await web.say(session, '不对，以后都新建迁移文件')
  await web.settled()
  await web.say(await web.open(cwd), '再加一个索引')
  expect(steeringSent(lab, '再加一个索引')).toContain('新建迁移文件')
})

test('a correction sent mid-turn is about the turn that it interrupts', async () => {
  const session = await web.open(cwd)
  lab.model.respond = async ({ kind, messages }) => {
    if (kind !== 'agent' || promptIn(messages) !== 'Edit the header') return undefined
    await web.send(session, "No, that's the wrong file", 'steer')
    return { text: 'Editing.' }
  }
  await web.say(session, 'Edit the header')
  await expect
    .poll(analyses)
    .toMatchObject([{ prompt: 'Edit the header', followUp: "No, that's the wrong file" }])
  await web.settled()
})

test("forks and subagents teach nothing twice, and inherit their parent's draw", async () => {
  const { directive } = await web.ask('directives', { action: 'add', text: 'Use pnpm' })
  await web.ask('directives', { action: 'start-test', id: directive.id })
  lab.model.respond = ({ kind, messages }) =>
    kind === 'agent' && promptIn(messages) === 'Delegate it' && messages.at(-1).role !== 'tool'
      ? {
          tool: {
            name: 'subagent',
            args: {
              description: 'Check',
              prompt: "No, that's wrong. Read missing.txt",
              run_in_background: false,
            },
          },
        }
      : undefined

  // The draw is a fair coin, so conversations are opened until each side has come up.
  const arms = new Map()
  while (arms.size < 2) {
    const session = await web.open(cwd)
    await web.say(session, 'Add lodash')
    arms.set(steeringSent(lab, 'Add lodash'), session)
  }
  for (const [steering, sessionId] of arms) {
    await web.say(sessionId, 'I said pnpm')
    await web.settled()
    await web.say(sessionId, 'Delegate it')
    expect(steeringSent(lab, "No, that's wrong. Read missing.txt")).toBe(steering)
    for (let n = 0; n < 3; n++) {
      const fork = (await web.rpc('session.fork', { sessionId })).sessionId
      await web.say(fork, 'Add a footer')
      expect(steeringSent(lab, 'Add a footer')).toBe(steering)
      await expect.poll(async () => (await journalOf(fork)).map(({ turn }) => turn)).toEqual([4])
    }
  }
  await web.settled()
  expect(analyses().map(({ followUp }) => followUp)).toEqual(['I said pnpm', 'I said pnpm'])
  const arm = { conversations: 1, turns: 2, mistakes: 1 }
  expect((await web.ask('directive-receipt', { id: directive.id })).receipt).toMatchObject({
    notWorking: true,
    recurrence: { times: 1, turns: 2 },
    test: { verdict: 'not-enough-evidence', with: arm, without: arm },
  })
})

test('the pre-send note is appended after the untouched prompt, a failure costs only the note, and the log still opens', async () => {
  await web.ask('config', { patch: { enrichPrompts: true } })
  const sessionId = await web.open(cwd)
  await web.say(sessionId, 'Add a footer')
  expect(lastSent()[0]).toBe('Add a footer')
  expect(lastSent().filter((text) => text.startsWith('[Tacit]'))).toEqual([
    expect.stringContaining('expects the tests'),
  ])
  lab.model.respond = ({ kind }) => (kind === 'record_note' ? { status: 500 } : undefined)
  expect(await web.say(sessionId, 'Add a header')).toBe('completed')

  await web.stop()
  web = await lab.web()
  const notes = (await web.events(sessionId)).filter(({ data }) => data.source?.plugin === 'dsh-tacit')
  expect(notes.map(({ data }) => data.source)).toEqual([{ kind: 'plugin', plugin: 'dsh-tacit' }])
  expect((await web.ask('conversation', { sessionId })).turns.map(({ enrichment }) => enrichment)).toEqual([
    'This user expects the tests to be run.',
    '',
  ])
  // The conversation is not loaded in this process.
  expect((await web.ask('analyze', { sessionId, turn: 2 })).report.promptExcerpt).toBe('Add a header')
})
