// The model of a process that has no harness: the commands of the agents that have Tacit's hooks.
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { x } from 'tinyexec'
import { hookInstalls } from '../agents/hook-installs.ts'
import type { CommandModel, RunCommand } from '../agents/command-model.ts'
import { hookAgentOf } from '../agents/names.ts'
import type { HookAgent } from '../agents/names.ts'
import { AGENTS, onPath } from '../agents/registry.ts'
import { Failure } from '../base/failure.ts'
import type { Reply } from '../base/route.ts'
import type { ModelPort, ModelRequest } from '../context/model-port.ts'
import { makeScratchFolder, removeFolder, writeDurably } from '../store/files.ts'

/** Set for a command that Tacit starts as its model. A hook that sees it does nothing. */
const IN_CALL = 'TACIT_CALL'

/** What a command adds to a request, at most. */
const ADDED_TOKENS = 4000

interface Found {
  agent: HookAgent
  file: string
  model: CommandModel
}

async function complete({ file, model }: Found, request: ModelRequest): Promise<Reply> {
  const { tool, signal, messages } = request
  const folder = makeScratchFolder(join(tmpdir(), 'tacit-'))
  const run: RunCommand = async (args, { input = '', env } = {}) =>
    x(file, args, {
      signal,
      stdin: input,
      nodePath: false,
      nodeOptions: { cwd: folder, env: { ...env, PWD: folder, [IN_CALL]: '1' }, windowsHide: true },
    })
  const save = (text: string): string => {
    writeDurably(join(folder, 'instructions.md'), Buffer.from(text))
    return join(folder, 'instructions.md')
  }
  // Neither command can offer a tool of Tacit's, and Codex's `--output-schema` allows no optional field.
  const system = `${request.system}

You have no tools here. In the place of a call, reply with only the arguments of ${tool.name} (${tool.description}), as one JSON object that fits this schema:
${JSON.stringify(tool.parameters)}`
  try {
    const reply = await model.call({ ...request, system, prompt: messages.join('\n\n') }, run, save)
    return { ...reply, finish: reply.failure ? 'error' : 'stop' }
  } finally {
    removeFolder(folder)
  }
}

/** Undefined if no agent has both the hooks and its command on PATH. `first` gives the default route, if it has. */
export async function agentCommands(home: string, first?: string): Promise<ModelPort | undefined> {
  const found: Found[] = []
  for (const { agent, installed } of hookInstalls(home)) {
    const [file] = installed ? onPath(AGENTS[agent].program) : []
    if (file) found.push({ agent, file, model: await AGENTS[agent].model() })
  }
  const usual = found.find(({ agent }) => agent === first) ?? found[0]
  const reaching = (provider: string): Found | undefined =>
    found.find(({ agent, model }) => agent === hookAgentOf(provider) && model.reaches(provider))
  return (
    usual && {
      addedTokens: ADDED_TOKENS,
      defaultRoute: () => usual.model.defaultRoute(),
      listModels: async () => [],
      reaches: (provider) => reaching(provider) !== undefined,
      async complete(request) {
        const command = reaching(request.provider)
        if (!command) throw new Failure('no-llm')
        return complete(command, request)
      },
    }
  )
}
