import type { ModelRequest } from '../src/core/context/model-port.ts'
import type { Reply, Route } from '../src/core/base/route.ts'
import type { Context } from '../src/plugin/harness.ts'
import { modelPort } from '../src/plugin/model-port.ts'

// A plugin for the eval's harness. It offers Tacit's own model port to the parent process, over Node's IPC channel.
export const name = 'tacit-eval'

export type Question = { id: number } & (
  { listModels: string } | { complete: Omit<ModelRequest, 'signal'> } | { abort: true }
)
export type Answer = { ready: Route } | { id: number; value: string[] | Reply }

const send = (answer: Answer): unknown => process.send?.(answer, () => {})

async function serve(ctx: Context): Promise<void> {
  await ctx.get('loader')?.await()
  const port = modelPort(ctx)
  const calls = new Map<number, AbortController>()
  async function answer(question: Question): Promise<void> {
    const { id } = question
    if ('abort' in question) return calls.get(id)?.abort()
    if ('listModels' in question)
      return void send({ id, value: await port.listModels(question.listModels).catch(() => []) })
    const call = new AbortController()
    calls.set(id, call)
    send({ id, value: await port.complete({ ...question.complete, signal: call.signal }) })
    calls.delete(id)
  }
  process.on('message', (question: Question) => void answer(question))
  const { provider, model } = await port.defaultRoute()
  send({ ready: { provider, model } })
}

export function apply(ctx: Context): void {
  // The harness must not outlive the eval, however that ends.
  if (!process.connected) process.exit(1)
  process.once('disconnect', () => process.exit(1))
  serve(ctx).catch((error: unknown) => {
    console.error(error)
    process.exit(1)
  })
}
