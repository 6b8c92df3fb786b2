import type { Route } from '../../base/route.ts'
import { zeroTokens } from '../../base/totals.ts'
import { readWorkFile } from '../../store/user-files.ts'
import { fields, parseRow, string } from '../fields.ts'
import { commandFailure } from '../command-model.ts'
import type { CommandModel, CommandReply } from '../command-model.ts'
import { routeIn } from './live.ts'

/** `--safe-mode` switches off hooks, MCP servers and rule files. `--bare` would also ignore the user's sign-in. */
const FLAGS = [
  ['-p', '--safe-mode', '--no-session-persistence', '--output-format', 'json'],
  ['--tools', '', '--max-turns', '1', '--effort', 'low'],
].flat()

/** What ties a process to the conversation whose hook started it. */
const OF_CONVERSATION =
  /^(?:CLAUDECODE|CLAUDE_(?:PID|ENV_FILE|PROJECT_DIR)|CLAUDE_CODE_(?:ENTRYPOINT|SSE_PORT|(?:SESSION|CHILD|MESSAGING)_\w+))$/

function readReply(stdout: string, stderr: string): CommandReply {
  const result = parseRow(stdout) ?? {}
  const count = (key: string): number => Number(fields(result['usage'])[key]) || 0
  const [model] = Object.keys(fields(result['modelUsage']))
  const usage = {
    ...zeroTokens(),
    inputTokens: count('input_tokens'),
    outputTokens: count('output_tokens'),
    cacheReadTokens: count('cache_read_input_tokens'),
    cacheWriteTokens: count('cache_creation_input_tokens'),
  }
  const reply = { text: string(result['result']), usage: model ? usage : null, model }
  if (result['is_error'] === false) return reply
  const message = reply.text || string(result['subtype']) || stderr.trim()
  const status = Number(result['api_error_status']) || (message.includes('/login') ? 401 : 0)
  return { ...reply, text: '', failure: commandFailure(status, message) }
}

export function commandModel(settingsFile: string): CommandModel {
  // The user's settings overrule the environment. A project's do not apply in the empty folder.
  const defaultRoute = (): Route =>
    routeIn({ ...process.env, ...fields(parseRow(readWorkFile(settingsFile) ?? '')?.['env']) })
  return {
    defaultRoute,
    reaches: (provider) => provider === defaultRoute().provider,
    async call({ model, system, prompt, maxTokens }, run, save) {
      const inherited = Object.keys(process.env).filter((name) => OF_CONVERSATION.test(name))
      const { stdout, stderr } = await run(
        [...FLAGS, '--model', model, '--system-prompt-file', save(system)],
        {
          // Claude Code would attach the file that `@path` names. The prompt is JSON, where the escape means the same.
          input: prompt.replaceAll('@', '\\u0040'),
          env: {
            ...Object.fromEntries(inherited.map((name) => [name, undefined])),
            CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxTokens),
            // Tacit's queue retries, so that each try is in the ledger.
            CLAUDE_CODE_MAX_RETRIES: '0',
          },
        },
      )
      return readReply(stdout, stderr)
    },
  }
}
