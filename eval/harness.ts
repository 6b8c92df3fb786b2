import { spawn } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DSH } from '../scripts/lab/lab.ts'
import { causeIn, runnerArguments, runnerOverlay } from '../src/core/agents/dsh/command.ts'
import { classifyFailure } from '../src/core/agents/dsh/failures.ts'
import type { Reply, Route } from '../src/core/base/route.ts'
import type { ModelPort } from '../src/core/context/model-port.ts'
import type { Answer, Question } from './bridge.ts'

export interface Harness {
  /** Resolves once the harness has booted. If it ends first, this is why. */
  ready: Promise<ModelPort | string>
  stop(): Promise<unknown>
}

const BOOT_LIMIT_MS = 120_000

/** The pinned harness, in a new home under `folder`. It takes the key and the provider's address from the environment. */
export function startHarness(folder: string): Harness {
  const [home, overlay] = [join(folder, 'home'), join(folder, 'overlay.yml')]
  mkdirSync(home)
  writeFileSync(overlay, JSON.stringify(runnerOverlay(import.meta.resolve('./bridge.ts'), folder)))
  const child = spawn(process.execPath, [DSH, ...runnerArguments(overlay)], {
    cwd: folder,
    env: {
      ...process.env,
      DSH_HOME: home,
      // A killed harness leaves temporary files, which are then removed with the folder.
      TMPDIR: folder,
      TEMP: folder,
      DSH_TELEMETRY_DISABLED: '1',
      DEEPSEEK_BASE_URL: process.env['DEEPSEEK_BASE_URL']?.trim() || undefined,
    },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    // Ctrl-C must not reach the harness, or the calls that it cuts short would look like the provider's errors.
    detached: process.platform !== 'win32',
  })
  let output = ''
  child.stderr?.setEncoding('utf8').on('data', (text: string) => (output += text))
  const booting = setTimeout(() => child.kill('SIGKILL'), BOOT_LIMIT_MS)
  const ended = new Promise<string>((resolve) => {
    child.once('error', ({ message }) => resolve(message))
    child.once('close', (code, signal) => resolve(causeIn(output) || `exit ${code ?? signal}`))
  }).finally(() => clearTimeout(booting))

  const waiting = new Map<number, (value: unknown) => void>()
  const booted = Promise.withResolvers<Route>()
  child.on('message', (reply: Answer) =>
    'ready' in reply ? booted.resolve(reply.ready) : waiting.get(reply.id)?.(reply.value),
  )
  const send = (question: Question): unknown => child.send(question, () => {})
  /** A string is the reason why the harness ended before it replied. */
  async function ask<Value>(question: Question): Promise<Value | string> {
    const reply = new Promise<unknown>((resolve) => waiting.set(question.id, resolve))
    send(question)
    return Promise.race([reply as Promise<Value>, ended]).finally(() => waiting.delete(question.id))
  }

  let questions = 0
  const portOn = (route: Route): ModelPort => ({
    defaultRoute: () => route,
    async listModels(provider) {
      const names = await ask<string[]>({ id: ++questions, listModels: provider })
      return typeof names === 'string' ? [] : names
    },
    async complete({ signal, ...request }) {
      const id = ++questions
      signal.addEventListener('abort', () => void send({ id, abort: true }))
      const reply = await ask<Reply>({ id, complete: request })
      if (typeof reply !== 'string') return reply
      // The request may have gone out, so the ledger must not take it for refused.
      const failure = { ...classifyFailure('HARNESS_ENDED', reply), code: 'no-llm' as const }
      return { text: '', usage: null, finish: 'error', failure }
    },
  })
  return {
    ready: Promise.race([booted.promise.then(portOn), ended]).finally(() => clearTimeout(booting)),
    stop() {
      child.kill('SIGKILL')
      return ended
    },
  }
}
