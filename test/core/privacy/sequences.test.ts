import { expect, test } from 'vitest'
import { Simulation } from '../../support/simulation.ts'

// TACIT_SEQUENCES=200 runs the long form, and TACIT_SEED=<n> starts it at a seed that failed.
const COUNT = Number(process.env.TACIT_SEQUENCES ?? 4)
const FIRST = Number(process.env.TACIT_SEED ?? 1)
const STEPS = 120

test.for(Array.from({ length: COUNT }, (_, index) => FIRST + index))(
  'the promises hold after every step of random sequence %d',
  { timeout: 300_000 },
  async (seed) => {
    const simulation = new Simulation(String(seed))
    for (let step = 0; step < STEPS && simulation.violations.length === 0; step++) await simulation.step()
    if (simulation.violations.length === 0) await simulation.forgetEverything()
    expect(simulation.violations, `after:\n${simulation.log.slice(-15).join('\n')}\n`).toEqual([])
    // A sequence in which nothing was sent or stored would prove nothing.
    expect(simulation.seen.calls).toBeGreaterThan(0)
    expect(simulation.seen.purgedWords).toBeGreaterThan(0)
  },
)
