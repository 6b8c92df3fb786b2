import { closeSync, openSync, readSync } from 'node:fs'
import * as claudeCode from '../core/agents/claude-code/live.ts'
import * as codex from '../core/agents/codex/live.ts'
import { fields, parseRow, string } from '../core/agents/fields.ts'
import type { Fields } from '../core/agents/fields.ts'
import type { HookAgent } from '../core/agents/names.ts'
import type { Dialect } from './protocol.ts'

/** The first row of a Codex log holds the model's instructions too. */
const FIRST_ROW_BYTES = 512 * 1024

/** What a Codex log says of its thread. Nothing for a run that keeps no log. */
function threadIn(path: string): Fields {
  if (!path) return {}
  const [file, bytes] = [openSync(path, 'r'), Buffer.allocUnsafe(FIRST_ROW_BYTES)]
  try {
    const [row = ''] = bytes.toString('utf8', 0, readSync(file, bytes)).split('\n', 1)
    return fields(parseRow(row)?.['payload'])
  } finally {
    closeSync(file)
  }
}

export const DIALECTS: Record<HookAgent, Dialect> = {
  'claude-code': {
    turnField: 'prompt_id',
    folderOf: ({ env, input }) => env['CLAUDE_PROJECT_DIR'] || string(input['cwd']),
    readAction: claudeCode.readAction,
    originOf: ({ env }) => ({
      oneShot:
        env['CLAUDE_CODE_SESSION_ATTENDED'] === '0' ||
        string(env['CLAUDE_CODE_ENTRYPOINT']).startsWith('sdk'),
      route: claudeCode.routeIn(env),
      forkedFrom: '',
    }),
  },
  codex: {
    turnField: 'turn_id',
    folderOf: ({ cwd }) => cwd,
    readAction: codex.readAction,
    originOf({ input }) {
      const thread = threadIn(string(input['transcript_path']))
      const [provider, model] = [string(thread['model_provider']), string(input['model'])]
      return {
        oneShot: !['cli', 'vscode'].includes(string(thread['source'])),
        route: provider && model ? codex.routeOf(provider, model) : undefined,
        forkedFrom: string(thread['forked_from_id']),
      }
    },
  },
}
