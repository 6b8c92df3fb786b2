// Turns a hook into core's events. It is a bundle of its own, which most tool calls never load.
import { spawn } from 'node:child_process'
import type * as z from 'zod'
import { string } from '../core/agents/fields.ts'
import { withoutInjected } from '../core/agents/messages.ts'
import { hookAgentOf } from '../core/agents/names.ts'
import { harness } from '../core/agents/registry.ts'
import { Failure, asFailure } from '../core/base/failure.ts'
import { environmentLanguage } from '../core/base/i18n/translate.ts'
import type { Tacit } from '../core/context/tacit.ts'
import * as events from '../core/operations/agent-events.ts'
import { createTacit } from '../core/operations/create.ts'
import * as own from '../core/operations/hook-events.ts'
import { perform } from '../core/operations/operation.ts'
import type { Operation, Succeeded } from '../core/operations/operation.ts'
import type { Conversation } from '../core/timeline/digest.ts'
import { DIALECTS } from './dialects.ts'
import { actionOf, conversationIdOf } from './protocol.ts'
import type { Answer, Hook } from './protocol.ts'

/** Core on the home's store, with the settings of the harness's YAML too. */
export async function open(home: string): Promise<Tacit> {
  const { config, gap } = await harness.readRow(home)
  return createTacit({ home, row: config, rowGap: gap })
}

/** It is loaded late, since few hooks need it. */
async function withModel(tacit: Tacit): Promise<Tacit> {
  const { agentCommands } = await import('../core/model/agent-commands.ts')
  return { ...tacit, model: tacit.model ?? (await agentCommands(tacit.store.home)) ?? null }
}

/** Runs an operation, and throws its failure. */
async function ask<Input extends z.ZodType, Output extends object | void>(
  tacit: Tacit,
  operation: Operation<Input, Output>,
  input: z.input<Input>,
): Promise<Succeeded<Output>> {
  const answer = await perform(tacit, operation, input)
  if (answer.ok) return answer
  throw new Failure(answer.code, answer.detail)
}

/** Reading a tool call's origin would cost time, and only a prompt and a stop need it. */
const NEEDS_ORIGIN = ['SessionStart', 'UserPromptSubmit', 'Stop']

export async function answer(tacit: Tacit, hook: Hook): Promise<Answer> {
  const { agent, input, env } = hook
  const dialect = DIALECTS[agent]
  const get = (field: string): string => string(input[field])
  const [event, id, subagent] = [get('hook_event_name'), conversationIdOf(hook), get('agent_id') !== '']
  if (!id || !get('cwd')) throw new Error(`bad-request: ${id ? 'cwd' : 'session_id'}`)
  const origin = NEEDS_ORIGIN.includes(event) && !subagent ? dialect.originOf(hook) : undefined
  const given: Conversation = {
    agent,
    id,
    cwd: dialect.folderOf(hook),
    oneShot: origin?.oneShot ?? false,
    subagent,
    parentId: subagent ? get('session_id') : (origin?.forkedFrom ?? ''),
    inheritedSeq: 0,
    format: 0,
  }
  const { conversation, turn } = await ask(tacit, own.position, {
    conversation: given,
    movedTo: get('cwd'),
    forked: get('source') === 'fork',
  })
  const call = { conversation, turn, callId: get('tool_use_id') }
  const news = async (): Promise<string[]> =>
    (await ask(tacit, own.news, { conversation, language: environmentLanguage(env) })).lines
  const openTurn = (turnId: string): Promise<{ turn: number; opens: boolean; lastId: string }> =>
    ask(tacit, own.openTurn, { conversation, turnId })

  /** The note comes last: it counts as told, so nothing may fail after it. Only a turn's first step has the number 1. */
  async function tell(at = { turn, opens: false }, compacted = false): Promise<Answer> {
    const lines = await news()
    const position = { turn: at.turn, step: at.opens ? 1 : 2 }
    const { note } = await ask(tacit, events.start, { conversation, compacted, at: position })
    return { context: note, lines }
  }

  switch (event) {
    case 'SessionStart':
      // A resumed conversation has its rules, and Codex may compact it first. Its next prompt says what has changed.
      return get('source') === 'resume' ? {} : tell(undefined, get('source') === 'compact')
    case 'SubagentStart':
      return tell(await openTurn(''))
    case 'UserPromptSubmit': {
      const text = subagent ? '' : withoutInjected(get('prompt'))
      if (text === '') return tell()
      const at = await openTurn(get(dialect.turnField))
      const [route, step] = [origin?.route, at.opens ? 1 : 2]
      const log = { logPath: get('transcript_path'), logTurn: at.lastId }
      if (route) await ask(tacit, events.prompt, { conversation, route, text, turn: at.turn, step, log })
      return tell(at)
    }
    case 'PreToolUse': {
      const action = actionOf(hook, dialect)
      return action ? ask(tacit, events.before, { ...call, action, mayRemind: true }) : {}
    }
    case 'PostToolUse':
    case 'PostToolUseFailure':
      // A command that exits with an error has still run.
      await ask(tacit, events.after, {
        ...call,
        ran: event === 'PostToolUse' || get('error').startsWith('Exit code'),
      })
      return tell()
    case 'Stop':
    case 'SubagentStop': {
      // Claude Code also reports the end of its own helpers, such as the one that writes a summary.
      if (turn === 0) return {}
      const stop = { conversation, turn, answer: get('last_assistant_message') }
      const stopped = await ask(tacit, events.stop, stop)
      const { reminder } = stopped.judging
        ? await ask(await withModel(tacit), (await import('../core/operations/checks.ts')).verdict, stop)
        : stopped
      if (!reminder) await ask(tacit, own.endTurn, { conversation, closes: false })
      return { reminder, lines: await news() }
    }
    case 'SessionEnd':
      await ask(tacit, own.endTurn, { conversation, closes: true })
      return {}
    default:
      throw new Error('bad-request: hook_event_name')
  }
}

/** Starts this program again, detached, if an agent's command has work to do. */
export async function startRun(tacit: Tacit, { agent, home }: Hook, program: string): Promise<void> {
  const providers = (await ask(tacit, own.dueWork, {})).providers.filter(hookAgentOf)
  const model = providers.length > 0 ? (await withModel(tacit)).model : null
  if (!providers.some((provider) => model?.reaches?.(provider))) return
  spawn(process.execPath, [program, agent, home, 'work'], {
    // A folder that a process is in cannot be deleted on Windows.
    cwd: home,
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  })
    .on('error', (error) => tacit.store.report(error))
    .unref()
}

/** The detached run. Listening can queue a proposal of checks, which the same pass takes. */
export async function work(tacit: Tacit): Promise<void> {
  const { workOff } = await import('../core/operations/background.ts')
  await workOff(await withModel(tacit))
}

/** Never throws. `tacit status` shows it. */
export function recordFault({ store }: Tacit, agent: string, error: unknown): void {
  const { code, message } = asFailure(error)
  if (code === 'internal' || code === 'bad-request')
    store.problems.record('hook-failed', `${agent}, ${message}`)
  else store.problems.record(code, message)
}
