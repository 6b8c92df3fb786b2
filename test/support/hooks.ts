// Plays Claude Code or Codex against the hooks, in this process. Each hook gets a core of its own, as in a new process.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { render } from '../../src/hooks/protocol.ts'
import { isQuiet } from '../../src/hooks/quiet.ts'
import { answer, open } from '../../src/hooks/serve.ts'
import { answer as walkAnswer } from './in-force.ts'
import { createWorld } from './world.ts'

/** Its model stands for the agents' commands too, and hears "From now on: …". */
export function hookWorld(settings?) {
  const world = createWorld({ settings })
  world.tacit.model.reaches = () => true
  world.respond = ({ kind, input }) => walkAnswer(kind, input) && { args: walkAnswer(kind, input) }
  return world
}

let count = 0

/** `parent` is for a subagent, and `forkOf` for a fork. */
export function hookedTalk(
  world,
  agent,
  { cwd = world.workspace(), oneShot = false, env = {}, parent, forkOf } = {},
) {
  const id = `h${++count}`
  const transcript = join(world.folder, `${id}.jsonl`)
  const thread = { source: oneShot ? 'exec' : 'cli', model_provider: 'openai', forked_from_id: forkOf }
  writeFileSync(transcript, `${JSON.stringify({ type: 'session_meta', payload: thread })}\n`)
  let turnId = ''
  const talk = {
    id,
    cwd,
    /** What the user has been shown. */
    shown: [],
    async hook(hook_event_name, fields = {}) {
      const input = {
        hook_event_name,
        ...(parent ? { session_id: parent, agent_id: id } : { session_id: id }),
        [agent === 'codex' ? 'turn_id' : 'prompt_id']: turnId,
        transcript_path: transcript,
        model: 'gpt-5',
        cwd,
        ...fields,
      }
      const own = { CLAUDE_PROJECT_DIR: cwd, CLAUDE_CODE_ENTRYPOINT: oneShot ? 'sdk-cli' : 'cli', ...env }
      const hook = { agent, home: world.home, input, env: own, cwd }
      if (await isQuiet(hook).catch(() => false)) return {}
      const tacit = { ...(await open(world.home)), now: () => world.now, model: world.tacit.model }
      const printed = await answer(tacit, hook).finally(() => tacit.store.close())
      const { hookSpecificOutput, systemMessage, reason } = JSON.parse(
        render(hook_event_name, printed) || '{}',
      )
      talk.shown.push(...(systemMessage?.split('\n') ?? []))
      return {
        context: hookSpecificOutput?.additionalContext,
        reminder: reason ?? hookSpecificOutput?.permissionDecisionReason,
      }
    },
    prompt(prompt, fields?) {
      turnId = `t${++count}`
      world.now += 1000
      return talk.hook('UserPromptSubmit', { prompt, ...fields })
    },
    /** Returns the reminder if the call is turned back. Otherwise it runs. */
    async use(tool_name, tool_input) {
      const call = { tool_name, tool_input, tool_use_id: `c${++count}` }
      const { reminder } = await talk.hook('PreToolUse', call)
      return reminder ? { reminder } : talk.hook('PostToolUse', call)
    },
    stop(fields?) {
      world.now += 1000
      return talk.hook(parent ? 'SubagentStop' : 'Stop', fields)
    },
    /** A whole turn, and the run of the queue after it. */
    async say(text) {
      const { context } = await talk.prompt(text)
      await talk.stop()
      await world.drain()
      return context
    },
  }
  return talk
}
