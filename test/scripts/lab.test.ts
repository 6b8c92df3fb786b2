import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { StandIn } from '../../scripts/lab/stand-in.ts'
import { Web } from '../../scripts/lab/web.ts'

// The lab against small fakes of newer harnesses. Sources are paths in deepseek-ai/deepseek-harness.

// Sources: packages/client/connection/src/browser-auth.ts@1fdd612 and apps/web/tests/smoke-real.e2e.ts@032cd27.
// `session/projections` and `submittedAttachments` are as other plugins call them; their source was not opened.
test('the driver logs in, and plays a turn through the renamed methods', async () => {
  const events = []
  const methods = {
    'workspace/create': ({ request }) => ({ workspace: { workspaceId: `w:${request.path}` } }),
    'session/create': ({ request }) => ({ sessionId: `s:${request.workspaceId}` }),
    'session/prompt': ({ request }) =>
      request.requestId &&
      events.push({ type: 'turn/end', data: { reason: { kind: request.content[0].text } } }),
    'session/projections': () => ({ asOfSeq: events.length - 1 }),
    'session/page': ({ request }) =>
      request.address.sessionId && {
        records: events.slice(0, request.throughSeq + 1).map((event) => ({ type: 'event', event })),
      },
    'commands/execute': ({ line, submittedAttachments }) =>
      submittedAttachments && { result: { text: line } },
  }
  const serve = async (request, response) => {
    if (request.url === '/?token=T0-k')
      return response
        .writeHead(303, { location: './', 'set-cookie': 'dsh-auth-x=v1.y; Path=/; HttpOnly' })
        .end()
    if (request.headers.cookie !== 'dsh-auth-x=v1.y') return response.writeHead(401).end()
    if (request.url === '/api/tacit/state') return response.end('{"ok":true}')
    const method = methods[request.url.slice('/api/'.length)]
    if (!method) return response.writeHead(404).end()
    const value = method((await json(request)).payload.args)
    response.end(JSON.stringify({ result: { ok: Boolean(value), value } }))
  }
  const server = createServer((...exchange) => void serve(...exchange))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const address = `http://127.0.0.1:${server.address().port}/?token=T0-k`

  const web = await Web.attach({ child: { exitCode: null }, output: { stdout: `dsh web: ${address}\n` } })
  const sessionId = await web.open('/demo')
  expect([web.address, sessionId]).toEqual([address, 's:w:/demo'])
  expect([await web.say(sessionId, 'completed'), await web.say(sessionId, 'error')]).toEqual([
    'completed',
    'error',
  ])
  expect(await web.command(sessionId, '/tacit')).toEqual({ text: '/tacit' })
  expect(await web.ask('state', {})).toEqual({ ok: true })
})

const text = (value) => ({ type: 'text', text: value })

// Sources: packages/llm/llm-deepseek/src/serialize.ts@00deef7, translate.ts@15762ff and sse.ts@eb0a43c.
async function askInMessages(model, ...messages) {
  const body = {
    model: 'deepseek-flash',
    system: 'Be brief.',
    tools: [{ name: 'read', input_schema: {} }],
    messages,
  }
  const response = await fetch(`${model.url}/v1/messages`, { method: 'POST', body: JSON.stringify(body) })
  return [...(await response.text()).matchAll(/event: (.*)\ndata: (.*)\n\n/g)].map(([, name, data]) => {
    expect(JSON.parse(data).type).toBe(name)
    return JSON.parse(data)
  })
}

test('the stand-in speaks the Messages protocol: a tool call, text, usage and a cut stream', async () => {
  const model = await StandIn.start()
  onTestFinished(() => model.stop())
  const prompt = { role: 'user', content: [text('Read missing.txt'), text('Current runtime context: none')] }

  const events = await askInMessages(model, prompt)
  const [{ served, ...request }] = model.requests
  expect(request).toMatchObject({ kind: 'agent', system: 'Be brief.', protocol: 'messages' })
  expect(events).toMatchObject([
    { message: { usage: { input_tokens: served.prompt_tokens - 3, cache_read_input_tokens: 3 } } },
    { index: 0, content_block: { type: 'tool_use', id: expect.any(String), name: 'read', input: {} } },
    { index: 0, delta: { type: 'input_json_delta', partial_json: '{"file_path":"missing.txt"}' } },
    { type: 'content_block_stop', index: 0 },
    { delta: { stop_reason: 'tool_use' }, usage: { output_tokens: served.completion_tokens } },
    { type: 'message_stop' },
  ])

  const call = { role: 'assistant', content: [{ type: 'tool_use', id: 'c', name: 'read', input: {} }] }
  const result = {
    role: 'user',
    content: [{ type: 'tool_result', tool_use_id: 'c', content: [text('No file.')] }],
  }
  expect((await askInMessages(model, prompt, call, result)).flatMap(({ delta }) => delta ?? [])).toEqual([
    { type: 'text_delta', text: 'Done.' },
    { stop_reason: 'end_turn' },
  ])

  model.respond = () => ({ text: 'Half', fault: 'cut' })
  expect((await askInMessages(model, prompt)).at(-1).type).toBe('content_block_stop')
})
