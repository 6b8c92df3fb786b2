import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'

// Conversation logs in the harness's shapes, for when playing them through it would take too long.

export interface TurnScript {
  prompt: string
  /** When it starts. By default a second after the turn before. */
  at?: number
  answer?: string
  tools?: { name?: string; args?: string; result?: string; error?: boolean }[]
  /** A message that the user sends after the first tool call. */
  midTurn?: string
  retries?: number
  /** The `source.kind` of the prompt. */
  from?: string
  end?: string
}

export interface LogScript {
  id: string
  cwd?: string
  format?: number
  startAt: number
  system?: string
  provider?: string
  parent?: string
  subagent?: boolean
  /** How many of the turns are a fork's copies. */
  inherited?: number
  turns: TurnScript[]
}

export interface Row {
  type: string
  seq: number
  time: number
  data: object
}

const text = (words: string): object[] => [{ type: 'text', text: words }]
const ROUTE = { provider: 'deepseek-official', model: 'deepseek-v4-flash' }
const USAGE = { inputTokens: 1000, outputTokens: 200, cacheReadTokens: 8000, reasoningTokens: 50 }

/** The header, and then the events in the groups in which the harness would write them. */
export function logOf({
  id,
  cwd,
  format = 0,
  startAt,
  system = 'You are an agent.',
  provider = ROUTE.provider,
  parent,
  subagent,
  inherited = 0,
  turns,
}: LogScript): { header: object; writes: Row[][] } {
  const writes: Row[][] = []
  const route = { ...ROUTE, provider }
  let [seq, time, seedLength] = [0, startAt, 0]
  const row = (type: string, data: object): Row => ({ type, seq: seq++, time: ++time, data })
  const said = (words: string, kind = 'user'): Row =>
    row('user/message', { id: `u${seq}`, role: 'user', content: text(words), source: { kind } })

  for (const [
    index,
    { prompt, at, answer = 'Done.', tools = [], midTurn, retries = 0, from, end = 'completed' },
  ] of turns.entries()) {
    const turn = index + 1
    time = at ?? time + 1000
    const opening = [
      row('turn/start', { turn }),
      row('step/start', { turn, step: 1 }),
      said(prompt, from),
      said('Current runtime context.', 'plugin'),
    ]
    if (index === 0) {
      if (format >= 3)
        opening.push(row('system/message', { turn, message: { role: 'system', content: text(system) } }))
      opening.push(row('request/header', { header: { config: route, ...(format < 3 && { system }) } }))
    }
    writes.push([
      ...opening,
      ...Array.from({ length: retries }, (_, retry) => row('llm/retry', { turn, retry })),
    ])
    for (const [
      step,
      { name = 'read', args = '{"file_path":"src/index.ts"}', result = 'ok', error = false },
    ] of tools.entries()) {
      const call = { type: 'tool-call', id: `c${seq}`, name, arguments: args }
      const message =
        format >= 4
          ? { role: 'tool', toolCallId: call.id, isError: error, content: text(result) }
          : {
              role: 'user',
              content: [{ type: 'tool-result', toolCallId: call.id, isError: error, content: text(result) }],
            }
      writes.push([
        ...(format < 2 ? [row('assistant/chunk', { turn, chunk: { type: 'block-end', block: call } })] : []),
        row('assistant/message', {
          turn,
          message: { id: `a${turn}-${step}`, role: 'assistant', source: route, content: [call] },
          usage: USAGE,
        }),
        row('tool/call', { turn, callId: call.id, name, arguments: args }),
        row('tool/result', { turn, message }),
        row('step/end', { turn, step: step + 1 }),
        row('step/start', { turn, step: step + 2 }),
        ...(midTurn && step === 0 ? [said(midTurn)] : []),
      ])
    }
    writes.push([
      ...(format < 2 ? [row('assistant/chunk', { turn, chunk: { type: 'text-delta', text: answer } })] : []),
      row('assistant/message', {
        turn,
        message: { id: `a${turn}`, role: 'assistant', source: route, content: text(answer) },
        usage: USAGE,
      }),
      row('step/end', { turn, step: tools.length + 1 }),
      ...(end ? [row('turn/end', { turn, reason: { kind: end } })] : []),
    ])
    if (turn === inherited) {
      seedLength = seq
      writes.push([row('session/end-seed', format >= 2 ? { inherited: true } : {})])
    }
  }
  const fork = inherited > 0 && (format >= 2 ? { isSeeded: true } : { seedLength })
  const header = {
    type: 'session',
    version: format,
    id,
    createdAt: startAt,
    cwd,
    parentSession: parent,
    ...(subagent && { origin: 'subagent' }),
    ...fork,
  }
  return { header, writes }
}

/** Returns the log's path. */
export function writeLog(home: string, script: LogScript, compressed = true): string {
  const { header, writes } = logOf(script)
  const folder = join(home, 'sessions', `-${(script.cwd ?? '').replace(/\W/g, '-')}--`, script.id)
  const path = join(
    folder,
    `session${script.format ? `.v${script.format}` : ''}.jsonl${compressed ? '.zstd' : ''}`,
  )
  const frames = [[header], ...writes].map((rows) =>
    Buffer.from(rows.map((row) => `${JSON.stringify(row)}\n`).join('')),
  )
  mkdirSync(folder, { recursive: true })
  writeFileSync(path, Buffer.concat(compressed ? frames.map((frame) => zstdCompressSync(frame)) : frames))
  return path
}
