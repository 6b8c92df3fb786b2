// Most tool calls concern no check. This finds that out with neither core nor zod loaded, which saves half of a hook's time.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { string } from '../core/agents/fields.ts'
import { DIALECTS } from './dialects.ts'
import { actionOf, conversationIdOf } from './protocol.ts'
import type { Hook } from './protocol.ts'

/** Whether core would have nothing to do or say. If it throws or returns false, core decides. */
export async function isQuiet(hook: Hook): Promise<boolean> {
  const event = string(hook.input['hook_event_name'])
  const root = join(hook.home, 'storages', 'tacit')
  if (event === 'PreToolUse') {
    const dialect = DIALECTS[hook.agent]
    const action = actionOf(hook, dialect)
    const file = join(root, 'profile.json')
    if (!action || !existsSync(file)) return true
    const { mayConcern } = await import('../core/checks/screen.ts')
    return !(await mayConcern(JSON.parse(readFileSync(file, 'utf8')), dialect.folderOf(hook), action))
  }
  if (!event.startsWith('PostToolUse')) return false
  const { Database } = await import('../core/store/database.ts')
  const { isQuietAfter } = await import('../core/records/hook-sessions.ts')
  const database = new Database(join(root, 'tacit.db'))
  try {
    return isQuietAfter(database, conversationIdOf(hook), string(hook.input['tool_use_id']))
  } finally {
    database.close()
  }
}
