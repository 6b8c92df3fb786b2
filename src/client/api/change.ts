import type { Input, Name } from '../../core/operations/table.ts'
import { ask } from './ask.ts'
import type { Reply } from './ask.ts'
import { refreshAll } from './query.ts'

/** Runs an operation that writes or spends, and answers once all that is on screen has been read again. */
export async function change<N extends Name>(name: N, input: Input<N>): Promise<Reply<N>> {
  const reply = await ask(name, input)
  await refreshAll()
  return reply
}
