import * as z from 'zod'
import { hookAgentOf } from '../agents/names.ts'
import type { CallFailure } from '../base/failure.ts'
import { within } from '../base/deadline.ts'
import { asFailure, Failure } from '../base/failure.ts'
import { isOfficial } from '../base/route.ts'
import type { Reply, Route } from '../base/route.ts'
import { redactAndClip } from '../base/text/redact.ts'
import type { Effort, ModelPort, ModelRequest } from '../context/model-port.ts'
import type { Tacit } from '../context/tacit.ts'
import { forgottenTest } from '../records/forgotten.ts'
import { isExcluded, requireReadableSettings, settingsOf } from '../records/settings/settings.ts'
import type { Source } from '../records/sources.ts'
import type { Op } from '../records/usage/kinds.ts'
import type { Transaction } from '../store/store.ts'
import type { OpenRun } from '../usage/open-run.ts'
import { FLASH_MODELS } from '../usage/price-cards.ts'
import { readAnswer } from './answer.ts'
import type { Reading } from './answer.ts'

/** What to add to `maxTokens` for thinking. DeepSeek's models have been reported to use 800 to 1,300 at `high`. */
export const THINKING_TOKENS = 2000

/** One kind of call. Nothing in it varies between calls, so the provider can cache it as a prefix. */
export interface Prompt<T> {
  op: Op
  system: string
  tool: { name: string; description: string }
  answer: z.ZodType<T>
  effort: Effort
  /** Thinking counts against it: the longest answer, plus `THINKING_TOKENS` unless the effort is `off`. */
  maxTokens: number
  /** Whether an unusable answer gets a second call. One that was cut off while thinking always does. */
  repair: boolean
}

/** What a call declares about the text that it sends. */
export interface Origin {
  /** Where every piece of the input came from. */
  sources: readonly Source[]
  /** The user did not ask for this call, so `paused` stops it. */
  automatic: boolean
}

/** Throws unless the text may be used at this moment. `callModel` asks before every attempt. */
export function passGate(tacit: Tacit, { sources, automatic }: Origin): void {
  requireReadableSettings(tacit)
  const settings = settingsOf(tacit)
  const folders = new Set(sources.flatMap(({ cwd, alsoIn = [] }) => [cwd, ...alsoIn]))
  if ([...folders].some((cwd) => isExcluded(settings, cwd))) throw new Failure('excluded-workspace')
  if (automatic && settings.paused) throw new Failure('paused')
  if (sources.some(forgottenTest(tacit))) throw new Failure('forgotten')
}

/** For storing an answer: the user may have barred its text during the call, so the gate is passed again under the lock. */
export const writeGated = <T>(tacit: Tacit, origin: Origin, work: (tx: Transaction) => T): Promise<T> =>
  tacit.store.write((tx) => {
    passGate(tacit, origin)
    return work(tx)
  })

export interface Call<T> {
  run: OpenRun
  /** Already masked and clipped. It is sent as JSON, so that quoted text cannot be mistaken for an instruction. */
  input: object
  origin: Origin
  /** The conversation's route, if there is one. */
  route?: Route | undefined
  sessionId?: string | undefined
  turn?: number
  /** The folder that the ledger files the call under. By default it is that of the conversation. */
  cwd?: string
  timeoutMs?: number
  signal?: AbortSignal
  check?: (value: T) => string | undefined
}

/** What the provider's chat template adds around the messages, at most. */
const TEMPLATE_TOKENS = 500
const CATALOGUE_WAIT_MS = 2000
const ECHOED_CHARS = 2000

/** Whether this process can call the provider. '' is the harness's default. Work for another is left to a process that can. */
export const reaches = ({ model }: Tacit, provider: string): boolean =>
  model?.reaches?.(provider) ?? !hookAgentOf(provider)

/** Uses the conversation's provider and the `model` setting. Flash has two ids, so it picks the one that the route lists. */
async function chooseRoute(tacit: Tacit, port: ModelPort, { provider, model: own }: Route): Promise<Route> {
  const { model } = settingsOf(tacit)
  if (model === 'session' || hookAgentOf(provider)) return { provider, model: own }
  if (!FLASH_MODELS.includes(model)) return { provider, model }
  const listed = await within(CATALOGUE_WAIT_MS, port.listModels(provider), tacit.signal).catch(
    () => undefined,
  )
  return { provider, model: [model, ...FLASH_MODELS].find((name) => listed?.includes(name)) ?? model }
}

/** `own` is the conversation's route, and `route` the one that was called. */
function failureOf(
  { code, reason, about, harnessCode, message, interrupted }: CallFailure,
  own: Route,
  route: Route,
): Failure {
  const foreign = about === 'model' && !isOfficial(own.provider) && own.model !== route.model
  const remedy = foreign ? `This route may not have ${route.model}: set model to "session". ` : ''
  return new Failure(code, redactAndClip(`${remedy}${harnessCode}: ${message}`, 300), {
    ...(reason && { reason }),
    ...(interrupted && { interrupted }),
  })
}

const unusable = (fault: string): Failure =>
  new Failure('empty-response', redactAndClip(`The answer could not be used: ${fault}.`, 300))

/** Whether work failed only because Tacit or the harness is shutting down, which is no problem to report. */
export const endedByExit = (tacit: Tacit, { fields }: Failure): boolean =>
  tacit.signal.aborted || 'interrupted' in fields

/**
 * The only way in which Tacit calls a model. Each attempt passes the gate, is reserved under the spending limits
 * and is recorded in the ledger. At most two attempts are billed.
 */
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
  const timeoutMs = call.timeoutMs ?? callTimeoutSeconds * 1000
  const own = call.route?.provider ? call.route : await port.defaultRoute()
  if (!reaches(tacit, own.provider)) throw new Failure('no-llm')
  const route = await chooseRoute(tacit, port, own)
  const { $schema: _draft, ...parameters } = z.toJSONSchema(prompt.answer, { io: 'input' })
  const tool = { ...prompt.tool, parameters }
  const cwd =
    call.cwd ?? call.origin.sources.find(({ sessionId }) => sessionId && sessionId === call.sessionId)?.cwd
  const keyOf = (effort: Effort): string => `${route.provider}/${route.model}/${effort}`
  const takes = (effort: Effort): boolean => !tacit.state.refusedEfforts.has(keyOf(effort))

  /** Whether the thinking may have used up the output limit, and can be switched off. */
  const crowdedOut = (reply: Reply): boolean =>
    reply.finish === 'max-tokens' && prompt.effort !== 'off' && takes('off')

  const attempt = async (op: string, messages: string[], effort: Effort): Promise<[Reading<T>, Reply]> => {
    if (signal.aborted) throw new Failure('timeout', 'The call was stopped.')
    const reasoningEffort = takes(effort) ? effort : null
    // Left to its own default, a route may think although the prompt has no room for that.
    const maxTokens = prompt.maxTokens + (prompt.effort === 'off' && !reasoningEffort ? THINKING_TOKENS : 0)
    const request = { ...route, system: prompt.system, messages, tool, maxTokens }
    const settle = await call.run.reserve({
      ...route,
      op,
      reasoningEffort,
      sessionId: call.sessionId ?? '',
      turn: call.turn ?? null,
      cwd,
      // A token is at least one byte long, so this is an upper bound.
      maxInput: Buffer.byteLength(JSON.stringify(request)) + TEMPLATE_TOKENS + (port.addedTokens ?? 0),
      maxOutput: maxTokens,
      admit,
    })
    const options = {
      ...(reasoningEffort && { reasoningEffort }),
      ...(tagCalls && call.sessionId && { sessionId: call.sessionId }),
    }
    const reply = await replyWithin(timeoutMs, port, { ...request, ...options, signal })
    const { failure } = reply
    if (failure && failure.about !== 'answer') {
      // An error about the key, the credit or the rate has no reason to quote the request.
      const message =
        failure.code === 'call-failed' ? withoutQuotes(failure.message, call.input) : failure.message
      const error = failureOf({ ...failure, message }, own, route)
      await settle(reply, signal.aborted || failure.interrupted ? 'stopped' : error)
      if (!reasoningEffort || failure.about !== 'effort') throw error
      tacit.state.refusedEfforts.add(keyOf(effort))
      return attempt(op, messages, effort)
    }
    const reading = readAnswer(reply, prompt.answer, call.check)
    const isLast = op !== prompt.op || !(prompt.repair || crowdedOut(reply))
    if ('value' in reading) await settle(reply, 'usable')
    else if (!isLast) await settle(reply, 'to-repair')
    else await settle(reply, reading.wellFormed ? 'rejected' : unusable(reading.fault))
    return [reading, reply]
  }

  const question = JSON.stringify(call.input)
  const op = `${prompt.op}-repair`
  const [first, reply] = await attempt(prompt.op, [question], prompt.effort)
  let reading = first
  if ('fault' in reading && crowdedOut(reply)) {
    ;[reading] = await attempt(op, [question], 'off')
  } else if ('fault' in reading && prompt.repair) {
    const previous = JSON.stringify(redactAndClip(reply.toolArguments ?? reply.text, ECHOED_CHARS))
    const request = `Your answer could not be used: ${reading.fault}. It began: ${previous}\nAnswer again, with one call to ${tool.name}.`
    ;[reading] = await attempt(op, [question, request], prompt.effort)
  }
  admit()
  if ('fault' in reading) throw unusable(reading.fault)
  return { answer: reading.value, model: route.model }
}

/** Long enough to tell something about the text that it is from. */
const WORD = /\p{Script=Han}{2,}|[\p{L}\p{N}]{4,}/gu

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return value instanceof Object ? Object.values(value).flatMap(textsIn) : []
}

/** A provider's error can quote the request. Errors are stored and logged, so the request's words are taken out. */
function withoutQuotes(message: string, input: object): string {
  const sent = textsIn(input).join('\n')
  return message.replace(WORD, (word) => (sent.includes(word) ? '…' : word))
}

/** How long an aborted call gets to report its usage. Without any, the ledger assumes its worst cost. */
const ABORTED_WAIT_MS = 250

/** The request had been sent, so the call may be billed. The ledger's codes for these date from Tacit 0.x. */
const brokenOff = (code: CallFailure['code'], harnessCode: string, message: string): Reply => ({
  text: '',
  usage: null,
  finish: code === 'timeout' ? 'aborted' : 'error',
  failure: { code, harnessCode, message, refused: false },
})

/** Never rejects, and returns on time even if the port ignores the abort. */
async function replyWithin(timeoutMs: number, port: ModelPort, request: ModelRequest): Promise<Reply> {
  const controller = new AbortController()
  const replied = port
    .complete({ ...request, signal: controller.signal })
    .catch((error) => brokenOff('call-failed', 'UNKNOWN', asFailure(error).message))
  const reply = await within(timeoutMs, replied, request.signal)
  if (reply) return reply
  const message = request.signal.aborted
    ? 'The call was stopped.'
    : `No answer within ${Math.ceil(timeoutMs / 1000)} s.`
  controller.abort()
  const usage = (await within(ABORTED_WAIT_MS, replied))?.usage ?? null
  return { ...brokenOff('timeout', 'ABORTED', message), usage }
}
