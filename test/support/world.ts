import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { temporaryFolder } from '../../scripts/lab/lab.ts'
import { writeLog } from '../../scripts/lab/logs.ts'
import { scriptedReply } from '../../scripts/lab/script.ts'
import { readHeader } from '../../src/core/agents/dsh/events.ts'
import { classifyFailure } from '../../src/core/agents/dsh/failures.ts'
import { steer } from '../../src/core/directives/steering.ts'
import { runDue } from '../../src/core/learning/run-due.ts'
import { createTacit } from '../../src/core/operations/create.ts'
import { dispatch } from '../../src/core/operations/table.ts'
import { excerptLimits } from '../../src/core/timeline/digest.ts'
import { readJson } from './files.ts'

export const USAGE = {
  inputTokens: 2000,
  outputTokens: 500,
  cacheReadTokens: 1000,
  cacheWriteTokens: 0,
  reasoningTokens: 100,
}
/** What `USAGE` costs on the Flash card, off-peak, since 2026-09-10. */
export const CALL_USD = (2000 * 0.15 + 1000 * 0.003 + 500 * 0.6) / 1e6

/** A Wednesday, off-peak. */
const NOW = Date.parse('2026-12-23T12:00:00Z')

/**
 * Core on a real store in a throwaway home, with only the model and the clock faked. `respond` may give
 * `{args}`, `{text}` or `{code}`, with a `finish` reason and `usage: null` for none; the stand-in's script answers otherwise.
 */
export function createWorld({ fixture = '', settings, now = NOW, ...ports } = {}) {
  const folder = temporaryFolder()
  const home = join(folder, 'home')
  const root = join(home, 'storages', 'tacit')
  if (fixture) cpSync(join(import.meta.dirname, '../fixtures', fixture), root, { recursive: true })

  const model = {
    defaultRoute: () => ({ provider: 'deepseek-official', model: 'deepseek-v4-flash' }),
    listModels: async () => world.models,
    async complete(request) {
      const call = { ...request, kind: request.tool.name, input: JSON.parse(request.messages[0]) }
      world.calls.push(call)
      const scripted = () => scriptedReply(call.kind, [{ role: 'user', content: request.messages[0] }]).tool
      const {
        args,
        text,
        finish = 'tool-calls',
        code = '',
        usage = code ? null : USAGE,
      } = (await world.respond(call)) ?? scripted()
      return {
        text: text ?? '',
        toolArguments: args && JSON.stringify(args),
        usage,
        finish: code ? 'error' : finish,
        failure: code ? classifyFailure(code, text) : undefined,
      }
    },
  }
  const open = () => createTacit({ home, model, now: () => world.now, ...ports })

  const world = {
    folder,
    home,
    root,
    now,
    calls: [],
    models: ['deepseek-v4-flash', 'deepseek-v4-pro'],
    respond: (_call): unknown => undefined,
    tacit: undefined,
    callsOf: (kind) => world.calls.filter((call) => call.kind === `record_${kind}`),
    try: (name, input = {}) => dispatch(world.tacit, name, input),
    async ask(name, input = {}) {
      const answer = await world.try(name, input)
      if (!answer.ok) throw new Error(`${name}: ${answer.code} ${answer.detail}`)
      return answer
    },
    set: (patch) => world.ask('config', { patch, strict: true }),
    add: async (text, workspace?) =>
      (await world.ask('directives', { action: 'add', text, workspace })).directive,
    directives: async () => (await world.ask('directive-list')).directives,
    json: (name) => readJson(join(root, name)),
    put(name, content) {
      mkdirSync(dirname(join(root, name)), { recursive: true })
      writeFileSync(
        join(root, name),
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
      )
    },
    workspace(name = 'project') {
      mkdirSync(join(folder, name), { recursive: true })
      return join(folder, name)
    },
    /** A finished conversation that Tacit did not see. */
    log(id, turns, rest = {}) {
      const scripts = turns.map((turn) => (typeof turn === 'string' ? { prompt: turn } : turn))
      return writeLog(home, {
        id,
        cwd: world.workspace(),
        startAt: (world.now += 60_000) - 59_000,
        turns: scripts,
        ...rest,
      })
    },
    /** A conversation that Tacit watches, as the plugin would. */
    converse: (id, rest = {}) => conversation(world, { id, cwd: world.workspace(), turns: [], ...rest }),
    drain: () => runDue(world.tacit, { evenIfWaiting: true }),
    async restart() {
      await world.tacit.store.close()
      world.tacit = open()
    },
  }
  world.tacit = open()
  if (settings) world.put('config.patch.json', settings)
  onTestFinished(async () => {
    await world.tacit.store.close()
    rmSync(folder, { recursive: true, force: true })
  })
  return world
}

/** For tests that count the calls or the work of analyses. Listening is off in the YAML row, whatever the patch sets. */
export const analysingWorld = (options = {}) => createWorld({ row: { listen: 'off' }, ...options })

function conversation(world, script) {
  const turns = [...script.turns]
  const startAt = world.now
  const header = {
    id: script.id,
    cwd: script.cwd,
    parentSession: script.parent,
    origin: script.subagent && 'subagent',
  }
  const live = { ...readHeader(header, script.inherited), oneShot: Boolean(script.oneShot) }
  let steps = 0
  const self = {
    turns,
    conversation: live,
    /** The steering in its system prompt. Only a test can fix the draw, so this goes round the table. */
    steering: () => steer(world.tacit, live, script.draw).steering.text,
    /** Takes a step in the turn that `say` will end. Returns its steering and its note. */
    step() {
      if (script.draw) self.steering()
      return world.ask('conversation-start', {
        conversation: live,
        at: { turn: turns.length + 1, step: ++steps },
      })
    },
    /** Plays turns through the plugin's events, working off the queue after each unless `script.queueOnly`. */
    async say(...prompts) {
      for (const prompt of prompts) {
        const steering = steps > 0 ? self.steering() : (await self.step()).steering
        steps = 0
        turns.push({ ...(typeof prompt === 'string' ? { prompt } : prompt), at: (world.now += 1000) })
        world.now += 1000
        writeLog(world.home, { ...script, startAt, turns, system: script.dropsSteering ? '' : steering })
        const timeline = await world.tacit.conversations.read(script.id, excerptLimits(2))
        const [turn, previous] = [timeline.turns.at(-1), timeline.turns.at(-2)]
        if (turn?.turn !== turns.length) continue
        const event = { conversation: timeline.conversation, turn, previous }
        const { prompt: text, midTurn, from, answer } = turns.at(-1)
        const place = { conversation: { ...event.conversation, oneShot: live.oneShot }, turn: turn.turn }
        if (!from) await world.ask('prompt', { ...place, step: 1, text, route: turn })
        await world.ask('turn-prompted', event)
        if (midTurn) await world.ask('prompt', { ...place, step: 2, text: midTurn, route: turn })
        await world.ask('turn-stop', { ...place, answer })
        await world.ask('turn-ended', event)
        if (!script.queueOnly) await world.drain()
      }
      return self
    },
  }
  return self
}

export const messy = (prompt) => ({ prompt, tools: [{ error: true }] })

/** Requests that are neither corrections nor repeats of each other. */
export const chores = (count) =>
  Array.from(
    { length: count },
    (_, index) => ['Describe the parser', 'Add a licence file', 'List all open ports'][index % 3],
  )

/** A stored directive, for a profile written by hand. */
export const stored = (id, text, rest = {}) => ({
  id,
  text,
  source: 'distilled',
  status: 'active',
  createdAt: 1,
  ...rest,
})
