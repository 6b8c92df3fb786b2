import * as z from 'zod'
import { codeFor, mayBeBilled, refusesModel } from '../agents/dsh/failures.ts'
import { within } from '../base/deadline.ts'
import { Failure } from '../base/failure.ts'
import { OFFICIAL_PROVIDER } from '../base/route.ts'
import type { Route } from '../base/route.ts'
import { redactAndClip } from '../base/text/redact.ts'
import type { ModelPort } from '../context/model-port.ts'
import type { Tacit } from '../context/tacit.ts'
import { settingsOf } from '../records/settings/settings.ts'
import type { Op } from '../records/usage/kinds.ts'
import type { OpenRun } from '../usage/open-run.ts'
import { FLASH_MODELS } from '../usage/price-cards.ts'
import { readAnswer } from './answer.ts'
import type { Reading } from './answer.ts'
import { collect } from './collect.ts'
import type { Reply } from './collect.ts'
import { passGate } from './gate.ts'
import type { Origin } from './gate.ts'

/** One kind of call. Nothing in it varies between calls, so the provider can cache it as a prefix. */
export interface Prompt<T> {
  op: Op
  system: string
  tool: { name: string; description: string }
  answer: z.ZodType<T>
  maxTokens: number
  /** Whether an unusable answer gets a second call. */
  repair: boolean
}

export interface Call<T> {
  run: OpenRun
  /** Sent as JSON, in which no quoted text can pass for an instruction. Already masked and clipped. */
  input: object
  origin: Origin
  /** The conversation's route, if there is one. */
  route?: Route | undefined
  sessionId?: string | undefined
  turn?: number
  timeoutMs?: number
  signal?: AbortSignal
  check?: (value: T) => string | undefined
}

/** What the provider's chat template adds around the messages, at most. */
const TEMPLATE_TOKENS = 500
const CATALOGUE_WAIT_MS = 2000
const ECHOED_CHARS = 2000

/** The conversation's provider, with the model of the settings under the name that the route lists. */
async function chooseRoute(tacit: Tacit, port: ModelPort, { provider, model: own }: Route): Promise<Route> {
  const { model } = settingsOf(tacit)
  if (model === 'session') return { provider, model: own }
  if (!FLASH_MODELS.includes(model)) return { provider, model }
  const listed = await within(CATALOGUE_WAIT_MS, port.listModels(provider), tacit.signal).catch(
    () => undefined,
  )
  return { provider, model: [model, ...FLASH_MODELS].find((name) => listed?.includes(name)) ?? model }
}

/** The one way in which Tacit calls a model: through the gate, within the limits, metered, validated and, at most once, repaired. */
export async function callModel<T>(
  tacit: Tacit,
  prompt: Prompt<T>,
  call: Call<T>,
): Promise<{ answer: T; model: string }> {
  const admit = (): void => passGate(tacit, call.origin)
  admit()
  const port = tacit.model
  if (!port) throw new Failure('no-llm')
  const { tagCalls, callTimeoutSeconds } = settingsOf(tacit)
  const signal = call.signal ? AbortSignal.any([tacit.signal, call.signal]) : tacit.signal
  const own = call.route?.provider ? call.route : port.defaultRoute()
  const route = await chooseRoute(tacit, port, own)
  const routeKey = `${route.provider}/${route.model}`
  const { $schema: _draft, ...parameters } = z.toJSONSchema(prompt.answer, { io: 'input' })
  const tool = { ...prompt.tool, parameters }

  const attempt = async (op: string, messages: string[], isLast: boolean): Promise<[Reading<T>, Reply]> => {
    if (signal.aborted) throw new Failure('timeout', 'The call was stopped.')
    const effort = tacit.state.routesWithoutEffort.has(routeKey) ? null : 'low'
    const request = { ...route, system: prompt.system, messages, tool, maxTokens: prompt.maxTokens }
    const settle = await call.run.reserve({
      ...route,
      op,
      reasoningEffort: effort,
      sessionId: call.sessionId ?? '',
      turn: call.turn ?? null,
      // No token is shorter than a byte.
      maxInput: Buffer.byteLength(JSON.stringify(request)) + TEMPLATE_TOKENS,
      maxOutput: prompt.maxTokens,
      admit,
    })
    const options = {
      ...(effort && { reasoningEffort: 'low' as const }),
      ...(tagCalls && call.sessionId && { sessionId: call.sessionId }),
    } as const
    const reply = await collect(
      port,
      { ...request, ...options },
      call.timeoutMs ?? callTimeoutSeconds * 1000,
      signal,
    )
    const reading = reply.code ? undefined : readAnswer(reply, prompt.answer, call.check)
    const code = reply.code || (isLast && reading && 'fault' in reading ? 'UNUSABLE_ANSWER' : '')
    await settle({
      failed: code !== '',
      finish: reply.finish,
      code,
      usage: reply.usage,
      refused: !mayBeBilled(code),
      failure: reading
        ? undefined
        : { code: codeFor(code), detail: redactAndClip(`${code}: ${reply.message}`, 300) },
    })
    if (reading) return [reading, reply]
    if (effort && code === 'UNSUPPORTED_REASONING_EFFORT') {
      tacit.state.routesWithoutEffort.add(routeKey)
      return attempt(op, messages, isLast)
    }
    const foreign = refusesModel(code) && own.provider !== OFFICIAL_PROVIDER && own.model !== route.model
    const remedy = foreign ? `This route may not have ${route.model}: set model to "session". ` : ''
    throw new Failure(codeFor(code), redactAndClip(`${remedy}${code}: ${reply.message}`, 300))
  }

  const question = JSON.stringify(call.input)
  let [reading, reply] = await attempt(prompt.op, [question], !prompt.repair)
  if ('fault' in reading && prompt.repair) {
    const previous = JSON.stringify(redactAndClip(reply.toolArguments ?? reply.text, ECHOED_CHARS))
    const request = `Your answer could not be used: ${reading.fault}. It began: ${previous}\nAnswer again, with one call to ${tool.name}.`
    ;[reading, reply] = await attempt(`${prompt.op}-repair`, [question, request], true)
  }
  if ('fault' in reading)
    throw new Failure('empty-response', redactAndClip(`The answer could not be used: ${reading.fault}.`, 300))
  admit()
  return { answer: reading.value, model: route.model }
}
