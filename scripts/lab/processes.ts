import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { once } from 'node:events'
import { x } from 'tinyexec'

export interface Finished {
  status: number | null
  stdout: string
  stderr: string
}

export interface Options {
  cwd?: string
  /** The complete environment: nothing else is inherited. */
  env?: NodeJS.ProcessEnv
  input?: string | Uint8Array
}

export interface Started {
  child: ChildProcessWithoutNullStreams
  /** Grows while the process runs. */
  output: Finished
  finished: Promise<Finished>
}

export function start(command: string, args: string[], { input, ...options }: Options = {}): Started {
  const child = x(command, args, { nodeOptions: options, nodePath: false, inheritEnv: !options.env })
    .process as ChildProcessWithoutNullStreams
  const output: Finished = { status: null, stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (text: string) => (output[name] += text))
  child.stdin.on('error', () => {}).end(input)
  return {
    child,
    output,
    finished: once(child, 'close').then(() => Object.assign(output, { status: child.exitCode })),
  }
}

/** Returns stdout, and throws with all the output if the command fails. */
export async function succeed(command: string, args: string[], options: Options = {}): Promise<string> {
  const { status, stdout, stderr } = await start(command, args, options).finished
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} ended with ${status}\n${stdout}${stderr}`)
  return stdout
}

/** Polls until `check` returns something. */
export async function until<T>(
  what: string,
  check: () => T | Promise<T>,
  ms = 90_000,
): Promise<NonNullable<T>> {
  for (
    const deadline = Date.now() + ms;
    Date.now() < deadline;
    await new Promise((resolve) => setTimeout(resolve, 50))
  ) {
    const found = await check()
    if (found) return found
  }
  throw new Error(`Gave up waiting for ${what}.`)
}
