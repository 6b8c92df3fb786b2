import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeHistory } from './data.ts'
import { TACIT, race, scratch } from './measure.ts'
import type { Result } from './measure.ts'

/** The time until `text` is on a terminal. util-linux's `script` provides the terminal. */
async function timeUntil(text: string, args: string[], home: string): Promise<number> {
  const command = `stty cols 80 rows 24; exec ${[process.execPath, ...args].map((word) => `'${word}'`).join(' ')}`
  const startedAt = performance.now()
  const child = spawn('script', ['-qec', command, '/dev/null'], {
    env: { ...process.env, DSH_HOME: home, LC_ALL: 'C.UTF-8', TERM: 'xterm-256color', CI: undefined },
  })
  let [screen, ms] = ['', 0]
  child.stdin.on('error', () => {})
  child.stdout.on('data', (bytes: Buffer) => {
    screen += bytes.toString()
    if (ms > 0 || !screen.includes(text)) return
    ms = performance.now() - startedAt
    child.stdin.write('\x03')
  })
  await once(child, 'close')
  if (ms === 0) throw new Error(`"${text}" never appeared:\n${screen}`)
  return ms
}

export async function* dashboard(): AsyncGenerator<Result> {
  using home = scratch()
  await writeHistory(home.path, 365)
  // A rule appears only once the data has loaded.
  const ms = await race(10, {
    bare: () => timeUntil('0', ['-p', '0'], home.path),
    tui: () => timeUntil('house rule number 7', [TACIT, 'tui'], home.path),
  })
  yield {
    name: 'first frame with a year of data, over bare Node',
    value: ms.tui - ms.bare,
    unit: ' ms',
    atMost: 400,
  }
}
