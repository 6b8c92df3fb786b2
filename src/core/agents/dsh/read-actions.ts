import type { LoggedAction } from '../../timeline/action.ts'
import { isActingTool, readAction } from './actions.ts'
import { readToolRow } from './events.ts'
import { readLines } from './log-lines.ts'

function parsed(json: unknown): unknown {
  try {
    return typeof json === 'string' ? JSON.parse(json) : json
  } catch {
    return undefined
  }
}

/** A log's tool calls that ran or changed something. A call with no result counts as failed. */
export function readActions(path: string): LoggedAction[] {
  const actions: LoggedAction[] = []
  const open = new Map<string, LoggedAction>()
  for (const lines of readLines(path)) {
    for (const line of lines.filter((each) => each.includes('"tool/'))) {
      const { id = '', call, result } = readToolRow(parsed(line)) ?? {}
      const action = call && isActingTool(call.name) && readAction(call.name, parsed(call.args))
      if (action) {
        const logged: LoggedAction = {
          action,
          seq: call.seq,
          time: call.time,
          outcome: 'failed',
          overwrote: false,
        }
        actions.push(logged)
        open.set(id, logged)
      }
      if (!result) continue
      Object.assign(open.get(id) ?? {}, result)
      open.delete(id)
    }
  }
  return actions
}
