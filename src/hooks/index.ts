// The program that Claude Code and Codex run for each hook: `tacit-hook.cjs <agent> <home>`, or with `work` for the queue.
// Whatever goes wrong, it exits with 0 and prints nothing, so the agent goes on as if there were no hook.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseRow, string } from '../core/agents/fields.ts'
import { hookAgentOf } from '../core/agents/names.ts'
import { render } from './protocol.ts'
import type { Hook } from './protocol.ts'
import { isQuiet } from './quiet.ts'
import type * as Serve from './serve.ts'

/** A stop may wait for a judged check that the user armed. */
const deadlineMs = (event: string): number => (event === 'Stop' ? 15_000 : 5000)

const [, program = '', name = '', home = '', task] = process.argv

// A CommonJS bundle, which only `require` loads with V8's compile cache and without Node's loader of ES modules.
const load = (): typeof Serve => require(join(__dirname, 'hook-core.cjs')) as typeof Serve

async function giveUp(error: unknown): Promise<void> {
  try {
    const core = load()
    core.recordFault(await core.open(home), name, error)
  } finally {
    process.exit(0)
  }
}

function readHook(): Hook {
  const [agent, input] = [hookAgentOf(name), parseRow(readFileSync(0, 'utf8'))]
  if (!agent || !input) throw new Error(agent ? 'bad-json: stdin' : 'bad-request: agent')
  return { agent, home, input, env: process.env, cwd: process.cwd() }
}

async function main(): Promise<void> {
  if (task) return load().work(await load().open(home))
  const hook = readHook()
  // If the quick look fails, core meets the same fault and reports it.
  if (await isQuiet(hook).catch(() => false)) return
  const event = string(hook.input['hook_event_name'])
  setTimeout(() => void giveUp(new Error(`timeout: ${event}`)), deadlineMs(event)).unref()
  const core = load()
  const tacit = await core.open(home)
  writeFileSync(1, render(event, await core.answer(tacit, hook)))
  await tacit.store.close()
  if (event !== 'PreToolUse') await core.startRun(tacit, hook, program)
}

if (home && !process.env['TACIT_CALL']) {
  process.on('uncaughtException', (error) => void giveUp(error))
  main().catch(giveUp)
}
