import { Readable, Writable } from 'node:stream'
import { main } from '../../src/cli/main.ts'

/** Changed in place, so that Node sees a new `TZ`. */
function setEnv(env) {
  for (const name of Object.keys(process.env)) delete process.env[name]
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value
}

let isRunning = false

/**
 * Runs the command in this process, with the options and the result of `start` in scripts/lab/processes.ts.
 * It borrows the environment, the folder and the standard streams, so nothing else may run meanwhile. Start a
 * process to test pipes or signals, or a command that needs `dist/`: one that installs, or calls the model.
 */
export async function runInProcess(args, { cwd, env, input = '' }) {
  if (isRunning) throw new Error('Only one command at a time can run in this process.')
  isRunning = true
  const output = { stdout: '', stderr: '' }
  const collect = (name) =>
    new Writable({
      write(chunk, _encoding, done) {
        output[name] += chunk
        done()
      },
    })
  const streams = {
    stdin: Readable.from([Buffer.from(input)]),
    stdout: collect('stdout'),
    stderr: collect('stderr'),
  }
  const before = {
    cwd: process.cwd(),
    env: { ...process.env },
    all: Object.getOwnPropertyDescriptors(process),
  }
  try {
    for (const [name, value] of Object.entries(streams))
      Object.defineProperty(process, name, { value, configurable: true })
    setEnv(env)
    process.chdir(cwd)
    const status = await main(args)
    return { status, ...output }
  } finally {
    process.chdir(before.cwd)
    setEnv(before.env)
    for (const name of Object.keys(streams)) Object.defineProperty(process, name, before.all[name])
    isRunning = false
  }
}
