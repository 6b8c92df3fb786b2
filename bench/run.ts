// Usage: npm run bench [-- name[=file] …]. It exits with 1 if a figure misses its target.
import { availableParallelism, cpus } from 'node:os'
import type { Result } from './measure.ts'

const BENCHMARKS: Record<string, () => Promise<(argument?: string) => AsyncGenerator<Result>>> = {
  usage: async () => (await import('./usage.ts')).usage,
  dashboard: async () => (await import('./dashboard.ts')).dashboard,
  fold: async () => (await import('./fold.ts')).folding,
  'long-log': async () => (await import('./long-log.ts')).longLog,
  directives: async () => (await import('./directives.ts')).directives,
  stalls: async () => (await import('./stalls.ts')).stalls,
  boot: async () => (await import('./boot.ts')).boot,
  scan: async () => (await import('./scan.ts')).scan,
  year: async () => (await import('./year.ts')).year,
  masking: async () => (await import('./masking.ts')).masking,
  text: async () => (await import('./text.ts')).text,
  kills: async () => (await import('./kills.ts')).kills,
  teachings: async () => (await import('./teachings.ts')).teachings,
  'listening-cost': async () => (await import('./listening-cost.ts')).listeningCost,
  'past-reading': async () => (await import('./past.ts')).pastReading,
  'past-cost': async () => (await import('./past.ts')).pastCost,
  trials: async () => (await import('./trials.ts')).trials,
  checks: async () => (await import('./checks.ts')).checks,
  hooks: async () => (await import('./hooks.ts')).hooks,
  'hold-back': async () => (await import('./hold-back.ts')).holdBack,
}

/** What the name `speed` stands for. */
const SPEED =
  'usage dashboard fold long-log directives checks hooks stalls boot scan past-reading year text'.split(' ')

const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS)
const names = asked.flatMap((name) => (name === 'speed' ? SPEED : [name]))
console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`)
for (const given of names) {
  const [name = '', argument] = given.split(/=(.*)/)
  const load = BENCHMARKS[name]
  if (!load) throw new Error(`No such benchmark: ${name}. There are ${Object.keys(BENCHMARKS).join(', ')}.`)
  console.log(`\n${name}`)
  for await (const { name: what, value, unit, atMost, atLeast, note } of (await load())(argument)) {
    const met = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity)
    const target = atMost !== undefined ? `≤ ${atMost}` : atLeast !== undefined ? `≥ ${atLeast}` : ''
    const figure = `${Number(value.toPrecision(3))}${unit}`
    console.log(
      `  ${(target ? (met ? 'ok' : 'MISS') : '').padEnd(5)}${figure.padStart(9)}  ${target.padEnd(7)} ${what}${note ? ` (${note})` : ''}`,
    )
    if (!met) process.exitCode = 1
  }
}
