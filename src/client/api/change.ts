import type { Input, Name } from '../../core/operations/table.ts'
import { ask } from './ask.ts'
import type { Reply } from './ask.ts'
import { refreshAll } from './query.ts'

/** Runs an operation that writes or spends, and resolves once every query on screen has been refreshed. */
export async function change<N extends Name>(name: N, input: Input<N>): Promise<Reply<N>> {
  const reply = await ask(name, input)
  await refreshAll()
  return reply
}
