import { zeroTokens } from '../../base/totals.ts'
import { readWorkFile } from '../../store/user-files.ts'
import { fields, parseRow, string } from '../fields.ts'
import type { Fields } from '../fields.ts'
import { commandFailure } from '../command-model.ts'
import type { CommandModel, CommandReply, RunCommand } from '../command-model.ts'
import { USUAL_PROVIDER, routeOf } from './live.ts'

/** Codex still offers `apply_patch`, which the read-only sandbox refuses, or `exec`, which has no host to run in. */
const FLAGS = ['exec', '--ephemeral', '--skip-git-repo-check', '--json', '-s', 'read-only']
const FEATURES_OFF = [
  ['hooks', 'shell_tool', 'unified_exec', 'shell_snapshot', 'code_mode_host', 'sleep_tool', 'goals'],
  ['multi_agent', 'apps', 'plugins', 'memories', 'unbounded_connection_retries'],
  ['view_image', 'image_generation', 'browser_use', 'computer_use'],
].flat()
const CONFIG = {
  approval_policy: 'never',
  // Newer models get tools that start other agents, whatever the features say.
  'agents.enabled': false,
  web_search: 'disabled',
  notify: [],
  project_doc_max_bytes: 0,
  model_reasoning_effort: 'low',
  'skills.include_instructions': false,
  include_permissions_instructions: false,
  include_environment_context: false,
}
/** The model of a config that names none. */
const DEFAULT_MODEL = 'default'

/** The user's MCP servers have tools that no sandbox holds, and can be switched off only by name. */
async function withoutServers(run: RunCommand): Promise<Fields> {
  const servers = JSON.parse(
    (await run(['mcp', 'list', '--json', '--disable', 'plugins'])).stdout,
  ) as Fields[]
  return Object.fromEntries(servers.map(({ name }) => [`mcp_servers.${string(name)}.enabled`, false]))
}

function readReply(stdout: string, stderr: string): CommandReply {
  const events = stdout.split('\n').map((line) => parseRow(line) ?? {})
  const last = (type: string): Fields | undefined => events.findLast((event) => event['type'] === type)
  const completed = last('turn.completed')
  if (!completed) {
    const message = string(fields(last('turn.failed')?.['error'])['message']) || stderr.trim()
    const status = /usage limit/i.test(message) ? 429 : Number(/\bstatus:? (\d{3})\b/.exec(message)?.[1] ?? 0)
    const failure = commandFailure(status, message)
    // With no event at all, it stopped at its flags or its config.
    return {
      text: '',
      usage: null,
      failure: { ...failure, refused: failure.refused || !last('turn.started') },
    }
  }
  const count = (key: string): number => Number(fields(completed['usage'])[key]) || 0
  const answer = events.map(({ item }) => fields(item)).findLast(({ type }) => type === 'agent_message')
  return {
    text: string(answer?.['text']),
    usage: {
      ...zeroTokens(),
      inputTokens: count('input_tokens') - count('cached_input_tokens'),
      cacheReadTokens: count('cached_input_tokens'),
      outputTokens: count('output_tokens'),
      reasoningTokens: count('reasoning_output_tokens'),
    },
  }
}

export function commandModel(configFile: string): CommandModel {
  return {
    defaultRoute() {
      const [top = ''] = (readWorkFile(configFile) ?? '').split(/^\s*\[/m)
      const setting = (key: string): string | undefined =>
        new RegExp(`^\\s*${key}\\s*=\\s*["'](.+?)["']`, 'm').exec(top)?.[1]
      return routeOf(setting('model_provider') ?? USUAL_PROVIDER, setting('model') ?? DEFAULT_MODEL)
    },
    // Each call names its provider, and fails if the user's config has no such one.
    reaches: () => true,
    async call({ provider, model, system, prompt }, run, save) {
      const config = {
        ...CONFIG,
        ...(await withoutServers(run)),
        ...(model !== DEFAULT_MODEL && { model }),
        model_provider: provider.split('@')[1] ?? USUAL_PROVIDER,
        model_instructions_file: save(system),
      }
      const settings = Object.entries(config).flatMap(([key, value]) => [
        '-c',
        `${key}=${JSON.stringify(value)}`,
      ])
      // Codex would attach the skill that `$name` names. The prompt is JSON, where the escape means the same.
      const input = prompt.replaceAll('$', '\\u0024')
      const off = FEATURES_OFF.flatMap((feature) => ['--disable', feature])
      const { stdout, stderr } = await run([...FLAGS, ...off, ...settings, '-'], { input })
      return readReply(stdout, stderr)
    },
  }
}
