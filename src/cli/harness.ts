import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { causeIn, startDsh } from '../core/agents/dsh/command.ts'
import type { Harness } from '../core/agents/dsh/command.ts'
import { runnerArguments, runnerOverlay } from '../core/agents/dsh/overlay.ts'
import type { Progress } from '../core/context/tacit.ts'
import { RUNNER_PREFIX } from '../core/operations/runner-messages.ts'
import type { RunnerMessage, RunnerRequest } from '../core/operations/runner-messages.ts'
import { packageUrl } from './package.ts'

export type Ending = { answer: unknown } | { fault: 'harness-failed'; detail: string }

export interface Runner {
  ended: Promise<Ending>
  /** The first call lets the runner close its run. A second one kills it. */
  stop(): void
}

const BOOT_LIMIT_MS = 120_000
const KEPT_OUTPUT = 256 * 1024

/** Runs one operation in a short-lived harness, which has the user's key. The request goes over a pipe. */
export function startRunner(
  home: string,
  harness: Harness,
  request: RunnerRequest,
  onProgress: (progress: Progress) => void,
): Runner {
  const folder = mkdtempSync(join(tmpdir(), 'tacit-'))
  const overlay = join(folder, 'runner.yml')
  writeFileSync(overlay, JSON.stringify(runnerOverlay(packageUrl('dist/runner.js').href, tmpdir())))
  const child = startDsh(home, harness, runnerArguments(overlay), {
    // Ctrl-C must not reach the harness, which would exit with a run still open. On POSIX that takes a process
    // group of its own. On Windows the child has its own hidden console already, and `detached` would show one.
    nodeOptions: { env: { TACIT_RUNNER: '1' }, detached: process.platform !== 'win32' },
  }).process as ChildProcessWithoutNullStreams
  const kill = (signal: NodeJS.Signals): void => {
    child.kill(signal)
    // With `dsh.cmd` this kills only the shell. Closing the pipes stops the harness under it.
    if (process.platform === 'win32') for (const stream of child.stdio) stream?.destroy()
  }
  const booting = setTimeout(() => kill('SIGKILL'), BOOT_LIMIT_MS)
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
    .on('data', (text: string) => (output = (output + text).slice(-KEPT_OUTPUT)))
  createInterface({ input: child.stdout }).on('line', (line) => {
    if (!line.startsWith(RUNNER_PREFIX)) return
    let message: RunnerMessage
    try {
      message = JSON.parse(line.slice(RUNNER_PREFIX.length)) as RunnerMessage
    } catch {
      // The harness died in mid-line. Its exit is reported below.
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
        fault: 'harness-failed',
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
      if (child.stdin.writableEnded) kill('SIGKILL')
      else if (!ready) kill('SIGTERM')
      child.stdin.end()
    },
  }
}
