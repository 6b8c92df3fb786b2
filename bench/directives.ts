import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { logOf } from '../scripts/lab/logs.ts'
import { readEvent, readHeader } from '../src/core/agents/dsh/events.ts'
import type { Input, Name, Success } from '../src/core/operations/table.ts'
import { excerptLimits } from '../src/core/timeline/digest.ts'
import type { Conversation } from '../src/core/timeline/digest.ts'
import { fold, initialState, summarise, turnsOf } from '../src/core/timeline/fold.ts'
import { CoreThread } from '../src/plugin/core-thread.ts'
import type { Context } from '../src/plugin/harness.ts'
import { hostOf } from '../src/plugin/host.ts'
import { PROMPTS, put, writeHistory } from './data.ts'
import { WORKER, percentile, scratch } from './measure.ts'
import type { Result } from './measure.ts'

const [DIRECTIVES, WORKSPACES] = [200, 10]
const STEPS_IN_CONVERSATION = 50

/** A fifth are global, and the rest are spread over the workspaces. */
function writeDirectives(home: string, workspaces: string[]): void {
  const directives = Array.from({ length: DIRECTIVES }, (_, index) => ({
    id: `d${index}`,
    text: `Keep to house rule number ${index} in every change.`,
    source: 'user',
    createdAt: index,
    ...(index >= DIRECTIVES / 5 && { workspace: workspaces[index % WORKSPACES] }),
  }))
  put(join(home, 'storages', 'tacit', 'profile.json'), JSON.stringify({ directives }, null, 2))
}

async function ask<N extends Name>(core: CoreThread, name: N, input: Input<N>): Promise<Success<N>> {
  const answer = await core.ask(name, input)
  if (!answer.ok) throw new Error(`${name}: ${answer.code} ${answer.detail}`)
  return answer
}

/** What a step with no message waits for: the one round trip to the worker. Steps are spaced out, as real ones are. */
async function steeringTimes(core: CoreThread, cwd: string): Promise<Record<'first' | 'later', number[]>> {
  const times = { first: [] as number[], later: [] as number[] }
  for (let step = 0; step < 3000; step++) {
    const conversation = readHeader({ id: `new-${Math.floor(step / STEPS_IN_CONVERSATION)}`, cwd })
    const startedAt = performance.now()
    const { steering: text } = await ask(core, 'conversation-start', { conversation })
    times[step % STEPS_IN_CONVERSATION === 0 ? 'first' : 'later'].push(performance.now() - startedAt)
    if (!text.includes('house rule')) throw new Error('The steering is empty.')
    await sleep(step % STEPS_IN_CONVERSATION === 0 ? 30 : 1)
  }
  return times
}

/** The CPU time of both threads for all that a prompt sets off, short of a model call. The first conversation only warms up. */
async function promptTimes(core: CoreThread, cwd: string): Promise<number[]> {
  const times: number[] = []
  for (let round = 0; round <= 25; round++) {
    const script = {
      id: `talk-${round}`,
      cwd,
      startAt: Date.now(),
      turns: PROMPTS.map((prompt) => ({ prompt })),
    }
    const conversation: Conversation = readHeader(script)
    const events = logOf(script).writes.flat().map(readEvent)
    const state = events.reduce((before, event) => fold(before, event, excerptLimits(60)), initialState())
    const turns = turnsOf(state).map(summarise)
    for (const [index, turn] of turns.entries()) {
      const [text, previous] = [turn.prompt, turns[index - 1]]
      const step = { conversation, turn: turn.turn, step: 1 }
      await ask(core, 'conversation-start', { conversation })
      // Otherwise the model calls that earlier prompts set off would be counted for this one.
      await sleep(100)
      const before = process.cpuUsage()
      await ask(core, 'read-prompts', { prompts: [text], previous: previous?.prompt ?? null })
      await ask(core, 'conversation-start', { conversation, at: step })
      await ask(core, 'pre-send', { ...step, prompt: text })
      await ask(core, 'prompt', {
        ...step,
        text,
        route: { provider: turn.provider, model: turn.model },
      })
      await ask(core, 'turn-prompted', { conversation, turn, previous })
      const { user, system } = process.cpuUsage(before)
      if (round > 0) times.push((user + system) / 1000)
      await ask(core, 'turn-ended', { conversation, turn, previous })
    }
  }
  return times
}

async function listTimes(core: CoreThread): Promise<number[]> {
  const times: number[] = []
  for (let round = 0; round < 21; round++) {
    const startedAt = performance.now()
    const { directives: listed } = await ask(core, 'directive-list', {})
    times.push(performance.now() - startedAt)
    if (listed.length !== DIRECTIVES) throw new Error(`The list has ${listed.length} directives.`)
  }
  return times
}

/** The plugin's own worker thread, with a year of data and no harness around it. */
export async function* directives(): AsyncGenerator<Result> {
  using home = scratch()
  await writeHistory(home.path, 365)
  const workspaces = Array.from({ length: WORKSPACES }, (_, index) => join(home.path, `project-${index}`))
  for (const folder of workspaces) mkdirSync(folder)
  writeDirectives(home.path, workspaces)
  const [cwd = ''] = workspaces

  const ownHome = process.env['DSH_HOME']
  process.env['DSH_HOME'] = home.path
  const core = new CoreThread(hostOf({ get: () => undefined } as unknown as Context), undefined, WORKER)
  process.env['DSH_HOME'] = ownHome ?? ''
  // The worker does not keep a process alive.
  const alive = setInterval(() => {}, 1000)
  const row = (name: string, times: number[], share: number, atMost?: number): Result => ({
    name: `${DIRECTIVES} directives: ${name}`,
    value: percentile(times, share),
    unit: ' ms',
    ...(atMost !== undefined && { atMost }),
  })
  try {
    const { first, later } = await steeringTimes(core, cwd)
    yield row('steering at a step, median', later, 0.5, 1)
    yield row('steering at a step, 99th percentile', later, 0.99, 1)
    yield row("steering at a conversation's first step, median", first, 0.5)
    yield row('CPU time for a prompt, median', await promptTimes(core, cwd), 0.5, 5)
    yield row('the list, median', await listTimes(core), 0.5, 100)
  } finally {
    await core.stop()
    clearInterval(alive)
  }
}
