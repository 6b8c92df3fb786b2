import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { inputIn, promptIn } from '../../scripts/lab/script.ts'
import { fakeKey, filesHolding } from '../support/files.ts'
import { installedLab } from '../support/lab.ts'

let lab, web

beforeAll(async () => {
  lab = await installedLab()
  web = await lab.web()
})
beforeEach(async () => {
  await web.ask('usage-clear', {})
  await web.ask('config', { patch: { callTimeoutSeconds: null, listen: 'off' } })
  lab.model.requests.length = 0
  lab.model.respond = () => undefined
})
afterAll(() => lab.dispose())

async function expectLedgerToEqualWhatWasServed() {
  const calls = lab.model.tacitCalls
  const served = calls.flatMap((call) => call.served ?? [])
  const sum = (pick) => served.reduce((total, usage) => total + pick(usage), 0)
  const { lifetime, runs } = await web.ask('usage', {})
  expect(lifetime).toMatchObject({
    attempts: calls.length,
    billedCalls: served.length,
    unmeteredCalls: calls.length - served.length,
    tokens: {
      inputTokens: sum((usage) => usage.prompt_tokens - usage.prompt_cache_hit_tokens),
      cacheReadTokens: sum((usage) => usage.prompt_cache_hit_tokens),
      outputTokens: sum((usage) => usage.completion_tokens),
      reasoningTokens: sum((usage) => usage.completion_tokens_details.reasoning_tokens),
    },
  })
  expect(runs.items.map(({ status }) => status)).not.toContain('running')
}

test.each([
  ['401', { status: 401 }, 'no-api-key', 1],
  ['402', { status: 402 }, 'no-credit', 1],
  ['429', { status: 429 }, 'rate-limited', 1],
  ['500', { status: 500 }, 'call-failed', 1],
  ['prose', { text: 'I would rather not.' }, 'empty-response', 2],
  ['JSON as prose', { text: 'Here: {"improved": "Fix the build."}' }, '', 1],
  ['bad JSON', { tool: { args: '{"improved": "Fix' } }, 'empty-response', 2],
  ['no usage block', { tool: { args: { improved: 'Fix the build.' } }, noUsage: true }, '', 1],
  ['a cut stream', { text: 'Here', fault: 'cut' }, 'call-failed', 1],
  ['a hang', { text: 'Here', fault: 'hang' }, 'timeout', 1],
])('%s gives its code, closes the run, and is in the ledger as served', async (_, reply, code, attempts) => {
  if (reply.fault === 'hang') await web.ask('config', { patch: { callTimeoutSeconds: 2 } })
  lab.model.respond = () => reply
  expect(await web.route('improve', { draft: 'fix it' })).toMatchObject({ code, run: { attempts } })
  await expectLedgerToEqualWhatWasServed()
})

test('no call holds a tool result, a workspace path, a secret or text past its clip, and the ledger holds no text', async () => {
  const [cwd, key] = [lab.workspace('clients/acme'), fakeKey()]
  const long = (name, limit) => `${name} ${key} `.padEnd(limit + 40, 'lorem ') + ' PAST-THE-CLIP'
  writeFileSync(join(cwd, 'notes.txt'), 'TOOL-RESULT')
  lab.model.respond = ({ kind, messages }) => {
    if (kind !== 'agent') return undefined
    if (messages.at(-1).role === 'tool') return { text: long('Answer', 3000) }
    return promptIn(messages).startsWith('Prompt')
      ? { tool: { name: 'read', args: { file_path: 'notes.txt', note: long('Argument', 400) } } }
      : undefined
  }
  await web.ask('config', { patch: { directiveEvery: 1, enrichPrompts: true, listen: 'cued' } })
  const sessionId = await web.open(cwd)
  await web.say(sessionId, long('Prompt', 4000))
  await web.say(sessionId, long("No, that's wrong, use pnpm.", 4000))
  await web.settled()
  await web.say(sessionId, `Deploy with ${key}`)
  const { rewriteId, improved } = await web.ask('improve', { sessionId, draft: `retry with ${key}` })
  for (let n = 0; n < 3; n++)
    await web.ask('feedback', { rewriteId, verdict: 'down', reason: long('Reason', 300) })
  await web.settled()

  // Listening and the proposal of checks run beside the rest, so the order of the calls varies.
  const calls = lab.model.tacitCalls.toSorted((a, b) => a.kind.localeCompare(b.kind))
  const inputOf = (kind) => inputIn(lab.model.of(kind)[0].messages)
  expect(improved).toContain(key)
  expect(JSON.stringify(lab.model.of('agent'))).toContain('TOOL-RESULT')
  expect(calls.map(({ kind, body }) => [kind, body.max_tokens, body.thinking.type])).toEqual([
    ['record_analysis', 4500, 'enabled'],
    ['record_checks', 5000, 'enabled'],
    ['record_directives', 3500, 'enabled'],
    ['record_note', 500, 'disabled'],
    ['record_rewrite', 3500, 'enabled'],
    ['record_style_rules', 600, 'disabled'],
    ['record_teachings', 4000, 'disabled'],
  ])
  for (const { kind, body, headers } of calls) {
    // Listening keeps both ends of a long message, so its length is checked below.
    const pastTheClip = kind === 'record_teachings' ? [] : ['PAST-THE-CLIP']
    for (const text of ['TOOL-RESULT', ...pastTheClip, key, lab.folder, sessionId])
      expect(JSON.stringify([body, headers])).not.toContain(text)
    if (body.thinking.type === 'enabled') expect(body.reasoning_effort).toBe('low')
  }
  const [heard] = inputOf('record_teachings').messages
  expect(heard.text).toContain('[…]')
  expect(heard.text.length).toBeLessThanOrEqual(4000)
  const { prompt, answer, followUp, toolCalls } = inputOf('record_analysis')
  expect([prompt, answer, followUp, toolCalls[0].args].map(({ length }) => length)).toEqual([
    4000, 3000, 1000, 400,
  ])
  expect(inputOf('record_directives').corrections[0].workspace).toBe('acme')
  expect(filesHolding(lab.store, key, 'TOOL-RESULT')).toEqual([])
  expect(filesHolding(join(lab.store, 'usage'), 'lorem', 'pnpm', 'Deploy', lab.folder)).toEqual([])
  await expectLedgerToEqualWhatWasServed()
})

test('a process that is killed during a call leaves no run at `running`', async () => {
  lab.model.respond = () => ({ fault: 'hang' })
  const lost = web.route('improve', { draft: 'fix it' }).catch(() => 'lost')
  await expect.poll(() => lab.model.tacitCalls).toHaveLength(1)
  await web.stop('SIGKILL')
  expect(await lost).toBe('lost')
  web = await lab.web()
  await expect
    .poll(async () => (await web.ask('usage', {})).runs.items)
    .toMatchObject([{ status: 'failed', unmeteredCalls: 1 }])
  await expectLedgerToEqualWhatWasServed()
})
