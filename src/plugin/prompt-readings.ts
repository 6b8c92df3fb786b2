import { readMessage } from '../core/agents/dsh/events.ts'
import type { Event, PromptReading } from '../core/timeline/fold.ts'
import type { CoreThread } from './core-thread.ts'
import type { Context, PreStep, Session } from './harness.ts'

/** A reading is used moments after it is made. Only one whose step was cancelled stays longer. */
const KEPT = 16

/**
 * Has the worker mask and classify each prompt just before the harness logs it. The projection's fold runs on
 * the harness's thread, where compiling the detector's patterns would be a stall of over 100 ms. A prompt
 * with no reading, as in a replayed history, is read by the fold itself, with the same result.
 */
export class PromptReadings {
  /** Each conversation's `previous`, as the fold last had it. */
  readonly previous = new WeakMap<Session, string | null>()
  readonly #ready = new Map<string, PromptReading>()

  constructor(ctx: Context, core: CoreThread) {
    ctx.on('agent/pre-step', async (step, next) => {
      const decision = await next()
      await this.#prepare(core, step, decision.messages ?? []).catch((error) => core.report(error))
      return decision
    })
  }

  /** The event, with its reading if it is a prompt that has one. */
  attachTo(event: Event | undefined): Event | undefined {
    if (event?.kind !== 'prompt') return event
    const reading = this.#ready.get(event.text)
    this.#ready.delete(event.text)
    return reading ? { ...event, reading } : event
  }

  async #prepare(core: CoreThread, { agent, signal }: PreStep, entering: unknown[]): Promise<void> {
    const prompts = entering
      .map(readMessage)
      .flatMap((message) => (message?.kind === 'prompt' ? [message.text] : []))
    if (prompts.length === 0) return
    const previous = this.previous.get(agent.session) ?? null
    const answer = await core.askInTurn('read-prompts', { prompts, previous }, { signal })
    for (const [index, reading] of answer?.readings.entries() ?? [])
      this.#ready.set(prompts[index] ?? '', reading)
    for (const oldest of this.#ready.keys()) if (this.#ready.size > KEPT) this.#ready.delete(oldest)
  }
}
