import { execFile, spawn } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { redact } from '../core/base/text/redact.ts'
import type { Progress } from '../core/context/tacit.ts'
import { RUNNER_PREFIX } from '../core/operations/runner-messages.ts'
import type { RunnerMessage, RunnerRequest } from '../core/operations/runner-messages.ts'
import { errorCode } from '../core/store/files.ts'
import { packageUrl } from './package.ts'

/** Null without a `dsh` on PATH that runs. */
export function harnessVersion(home: string): Promise<string | null> {
  return new Promise((resolve) => {
    execFile(
      'dsh',
      ['--version'],
      { env: { ...process.env, DSH_HOME: home }, timeout: 20_000 },
      (_error, stdout) => resolve(/\d+\.\d+\.\d+\S*/.exec(stdout)?.[0] ?? null),
    )
  })
}

export type Ending = { answer: unknown } | { fault: 'no-harness' | 'harness-failed'; detail: string }

export interface Runner {
  ended: Promise<Ending>
  /** The first call lets the runner close its run. A second one kills it. */
  stop(): void
}

const BOOT_LIMIT_MS = 120_000
const KEPT_OUTPUT = 16 * 1024

/** The line that names the error, without the stack under it. */
function causeIn(output: string): string {
  const lines = output.split('\n').filter((line) => line.trim() !== '' && !/^\s+at /.test(line))
  return redact(lines.find((line) => /^\w*Error\b|^dsh:/.test(line)) ?? lines.at(-1) ?? '').slice(0, 300)
}

/** Runs one operation in a short-lived harness, which has the user's key. The request goes over a pipe. */
export function startRunner(
  home: string,
  request: RunnerRequest,
  onProgress: (progress: Progress) => void,
): Runner {
  const folder = mkdtempSync(join(tmpdir(), 'tacit-'))
  const overlay = join(folder, 'runner.yml')
  writeFileSync(
    overlay,
    JSON.stringify([
      { id: 'headless-runner', disabled: true },
      { id: 'headless-startup', disabled: true },
      { insert: [{ id: 'tacit-runner', name: packageUrl('dist/runner.js').href }] },
    ]),
  )
  // In a process group of its own: Ctrl-C reaching the harness would tear it down under an open run.
  const child = spawn('dsh', ['--profile', 'headless', '--patch', overlay], {
    env: { ...process.env, DSH_HOME: home, TACIT_RUNNER: '1' },
    detached: true,
  })
  const booting = setTimeout(() => child.kill('SIGKILL'), BOOT_LIMIT_MS)
  const cleanUp = (): void => {
    clearTimeout(booting)
    rmSync(folder, { recursive: true, force: true })
  }
  let ready = false
  let output = ''
  let ending: Ending | undefined

  child.stdin.on('error', () => {})
  child.stderr
    .setEncoding('utf8')
    .on('data', (text: string) => (output = (output + text).slice(0, KEPT_OUTPUT)))
  createInterface({ input: child.stdout }).on('line', (line) => {
    if (!line.startsWith(RUNNER_PREFIX)) return
    let message: RunnerMessage
    try {
      message = JSON.parse(line.slice(RUNNER_PREFIX.length)) as RunnerMessage
    } catch {
      // The harness died in the middle of the line, and its end is reported below.
      return
    }
    if ('progress' in message) onProgress(message.progress)
    else if ('answer' in message) ending = message
    else {
      ready = true
      cleanUp()
      child.stdin.write(`${JSON.stringify(request)}\n`)
    }
  })

  const ended = new Promise<Ending>((resolve) => {
    child.once('error', (error) =>
      resolve({
        fault: errorCode(error) === 'ENOENT' ? 'no-harness' : 'harness-failed',
        detail: error.message,
      }),
    )
    child.once('close', (code, signal) =>
      resolve(ending ?? { fault: 'harness-failed', detail: causeIn(output) || `exit ${code ?? signal}` }),
    )
  })
  return {
    ended: ended.finally(cleanUp),
    stop() {
      if (child.stdin.writableEnded) child.kill('SIGKILL')
      else if (!ready) child.kill('SIGTERM')
      child.stdin.end()
    },
  }
}
