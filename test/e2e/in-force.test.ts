import { afterAll, beforeAll, expect, test } from 'vitest'
import { promptIn } from '../../scripts/lab/script.ts'
import { read } from '../support/in-force.ts'
import { installedLab, printed } from '../support/lab.ts'

const PNPM = 'Always use pnpm, never npm.'
let lab, web

beforeAll(async () => {
  lab = await installedLab()
  // The stubs must be on PATH before the harness starts.
  lab.stubPrograms(lab.workspace(), 'npm', 'pnpm', 'git')
  web = await lab.web()
})
afterAll(() => lab.dispose())

/** A conversation in a workspace of its own. */
async function open(name) {
  const cwd = lab.workspace(name)
  // This points the stubs at the workspace's own log.
  const ran = lab.stubPrograms(cwd, 'npm', 'pnpm', 'git')
  const sessionId = await web.open(cwd)
  const request = () => lab.model.of('agent').at(-1)
  return {
    sessionId,
    ran,
    request,
    async teach(text) {
      await web.say(sessionId, text)
      await web.ask('learn', {})
      await web.settled()
    },
    /** The rules that the next request has from Tacit. */
    async rules() {
      await web.say(sessionId, 'List all open ports')
      const { system, messages } = request()
      const steering = system.split('\n\n').find((section) => section.includes('(Tacit)')) ?? ''
      return read({ system: steering, messages: messages.map(({ content }) => ({ text: content ?? '' })) })
        .held
    },
    command: async (line) => (await web.command(sessionId, line)).text,
    strip: async () => (await web.ask('learned', { sessionId })).changes,
  }
}

test('a said rule and a remembered one outlive a compaction, and the check holds throughout', async () => {
  const talk = await open('compacted')
  await talk.teach(`Describe the parser. ${PNPM}`)
  expect(await talk.strip()).toMatchObject([{ inForce: true, armed: true }])
  await talk.command('/tacit remember Be brief.')
  await web.say(talk.sessionId, 'Install zod')
  const { system } = talk.request()

  await talk.command('/compact')
  expect(await talk.rules()).toEqual([PNPM, 'Be brief.'])
  expect(JSON.stringify(talk.request().messages)).not.toContain('Describe the parser')
  expect(talk.request().system).toBe(system)
  await web.say(talk.sessionId, 'Install vite')
  expect(talk.ran()).toEqual(['pnpm add zod', 'pnpm add vite'])
  expect(JSON.stringify(talk.request().messages).split('- Be brief.')).toHaveLength(2)

  const { directives } = await web.ask('directive-list', { scope: '' })
  await web.ask('directives', { action: 'remove', id: directives[0].id })
  expect(await talk.rules()).toEqual([PNPM])
  expect(await talk.command('/tacit')).not.toContain('Be brief.')
})

test('the request that is repeated after an overflow has the rules that were given by note', async () => {
  const talk = await open('overflowed')
  // The harness keeps a summary only if it is shorter than what it replaces.
  await web.say(talk.sessionId, `Describe the parser. ${'It has many parts. '.repeat(200)}`)
  await talk.command('/tacit remember Name branches after tickets.')
  await web.say(talk.sessionId, 'Describe the lexer')
  const refusals = [{ status: 400, text: "This is over the model's maximum context length." }]
  lab.model.respond = ({ kind }) => (kind === 'agent' ? refusals.pop() : undefined)
  const notes = () => JSON.stringify(talk.request().messages).match(/- Name branches after tickets/g)
  await web.say(talk.sessionId, 'List all open ports')
  expect(JSON.stringify(talk.request().messages)).not.toContain('Describe the parser')
  expect(notes()).toHaveLength(1)
  await web.say(talk.sessionId, 'Describe the printer')
  expect(notes()).toHaveLength(1)

  const { directives } = await web.ask('directive-list', { search: 'tickets' })
  await web.ask('directives', { action: 'remove', id: directives[0].id })
})

test('when a repeat arms a check, the strip says so and the next call is turned back', async () => {
  await web.ask('config', { patch: { armChecks: 'repeat' } })
  const talk = await open('repeated')
  await talk.teach(PNPM)
  await web.say(talk.sessionId, 'Install zod')
  await talk.teach('No, I told you: always use pnpm, never npm.')
  expect((await talk.strip())[0]).toMatchObject({ why: 'check-armed', armed: true })
  await web.say(talk.sessionId, 'Install vite')
  expect(talk.ran()).toEqual(['npm install zod', 'pnpm add vite'])
  await web.ask('config', { patch: { armChecks: 'taught' } })
})

test('undoing a change of mind puts the old rule back in the request', async () => {
  await (await open('undone')).teach(PNPM)
  const talk = await open('undone')
  await talk.teach('From now on, use bun')
  expect(await talk.rules()).toEqual([])
  await web.ask('undo', { id: (await talk.strip())[0].id })
  expect(await talk.strip()).toMatchObject([{ inForce: false, replaced: [{ text: PNPM, inForce: true }] }])
  expect(await talk.rules()).toEqual([PNPM])
  expect(talk.request().messages.at(-1).content).toContain('These no longer hold:\n- Use bun.')
})

test('status opens with a rule that was broken, and why explains the turn', async () => {
  const talk = await open('pushed')
  await talk.teach('Never force-push')
  const { directive } = (await talk.strip())[0]
  await web.ask('check-set', {
    id: directive.id,
    conditions: { commands: ['git push --force'] },
    state: 'watching',
  })
  const push = { name: 'bash', args: { command: 'git push --force', description: 'Push' } }
  lab.model.respond = ({ kind, messages }) =>
    kind === 'agent' && promptIn(messages).startsWith('Ship') && messages.at(-1).role !== 'tool'
      ? { tool: push }
      : undefined
  for (const prompt of ['Ship the parser', 'Ship it with a licence file'])
    await web.say(talk.sessionId, prompt)
  await expect
    .poll(async () => (await web.ask('conversation', { sessionId: talk.sessionId })).journal)
    .toHaveLength(3)
  const firstLines = (await printed(lab, 'status')).split('\n').slice(0, 6).join('\n')
  expect(firstLines).toMatch(/Never force-push\..*\s+broken in 2 turns · in pushed/)
  expect(await printed(lab, 'why', 'last')).toMatch(/Never force-push\..*\s+broken/)
})
