// Seeded simulation of the hold-back test. Each run goes through the real steering draw, journal, queries
// and verdict, on a real store; only the user and the model's labels are simulated.
import { rmSync } from 'node:fs'
import { temporaryFolder } from '../scripts/lab/lab.ts'
import { seededRandom } from '../scripts/lab/random.ts'
import type { Tacit } from '../src/core/context/tacit.ts'
import { createTacit } from '../src/core/operations/create.ts'
import { steeringFor } from '../src/core/directives/steering.ts'
import { advanceTest, newTest } from '../src/core/directives/hold-back.ts'
import { recordJudgement, recordVoice } from '../src/core/records/journal/turns.ts'
import { dispatch } from '../src/core/operations/table.ts'
import type { Directive, HoldBackTest } from '../src/core/records/profile/schema.ts'
import { readHeader } from '../src/core/agents/dsh/events.ts'
import { excerptLimits } from '../src/core/timeline/digest.ts'
import type { TurnSummary } from '../src/core/timeline/digest.ts'
import { fold, initialState } from '../src/core/timeline/fold.ts'
import type { Result } from './measure.ts'
import { recordTurns } from '../src/core/usage/record-turns.ts'

const TURNS = 600
const MEAN_LENGTH = 6
const LOGIT_SD = 1.2

interface Scenario {
  name: string
  /** The mean rates of the directive's own mistake, and of other corrections: without it, and with it. */
  mistake: [number, number]
  other: [number, number]
  /** A conversation's last turn gets no answer, and so tells nothing. */
  lastUnanswered?: boolean
}

const logistic = (logit: number): number => 1 / (1 + Math.exp(-logit))

/** The logit around which conversations must vary for their mean rate to be `rate`. */
function centreFor(rate: number): number {
  const points = Array.from({ length: 161 }, (_, index) => (index - 80) / 20)
  const density = (z: number): number => Math.exp(-(z ** 2) / 2) / Math.sqrt(2 * Math.PI) / 20
  let [low, high] = [-12, 12]
  while (high - low > 1e-6) {
    const middle = (low + high) / 2
    if (points.reduce((sum, z) => sum + density(z) * logistic(middle + LOGIT_SD * z), 0) < rate) low = middle
    else high = middle
  }
  return low
}

const BLANK_TURN = fold(initialState(), { kind: 'turn-start', turn: 1, seq: 0, time: 0 }, excerptLimits(1))
  .open as TurnSummary

async function simulate(
  tacit: Tacit,
  clock: { now: number },
  scenario: Scenario,
  random: () => number,
): Promise<HoldBackTest> {
  const added = await dispatch(tacit, 'directives', { action: 'add', text: 'Use pnpm.' })
  const started = await dispatch(tacit, 'directives', {
    action: 'start-test',
    id: (added.ok && added.directive?.id) || '',
  })
  if (!started.ok || !started.directive) throw new Error('The test did not start.')
  // The result is kept in memory between looks, which spares rewriting the profile after every turn.
  const test = newTest(clock.now)
  const directive: Directive = { ...started.directive, test }
  const [mistake, other] = [scenario.mistake.map(centreFor), scenario.other.map(centreFor)]
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())

  for (let played = 0; played < TURNS && test.endedAt === 0;) {
    const conversation = readHeader({ id: `s${played}` })
    const arm = steeringFor(tacit, conversation, random).held.length
    const length = Math.min(
      TURNS - played,
      1 + Math.floor(Math.log(1 - random()) / Math.log(1 - 1 / MEAN_LENGTH)),
    )
    const offset = LOGIT_SD * normal()
    played += length
    await tacit.store.write((tx) => {
      for (
        let turn = 1;
        turn <= length - Number(scenario.lastUnanswered ?? false) && test.endedAt === 0;
        turn++
      ) {
        const [erred, otherwise] = [mistake, other].map(
          (centres) => random() < logistic((centres[arm] ?? 0) + offset),
        )
        recordTurns(tacit, tx, conversation, [
          { ...BLANK_TURN, turn, messages: 1, finished: true, steered: arm > 0, endedAt: ++clock.now },
        ])
        recordVoice(tx, conversation.id, turn, 'detected', Boolean(erred || otherwise))
        if (erred) recordJudgement(tx, conversation.id, turn, true, [directive.id])
        advanceTest(tacit, directive)
      }
    })
  }
  return test
}

async function verdictsOf(
  scenario: Scenario,
  runs: number,
): Promise<Record<HoldBackTest['verdict'], number>> {
  const counts = { helps: 0, harms: 0, 'not-enough-evidence': 0 }
  for (let run = 0; run < runs; run++) {
    const [home, clock] = [temporaryFolder(), { now: 1 }]
    const tacit = createTacit({ home, now: () => clock.now })
    counts[(await simulate(tacit, clock, scenario, seededRandom(`${scenario.name}:${run}`))).verdict]++
    await tacit.store.close()
    rmSync(home, { recursive: true })
  }
  return counts
}

const HELPFUL: Scenario = {
  name: 'cuts its mistake from 12% to 3%',
  mistake: [0.12, 0.03],
  other: [0.15, 0.15],
}
const USELESS: Scenario = { name: 'useless', mistake: [0.12, 0.12], other: [0.15, 0.15] }
const HARMFUL: Scenario = {
  name: 'raises other corrections from 15% to 30%',
  mistake: [0.12, 0.12],
  other: [0.15, 0.3],
}

export async function* holdBack(): AsyncGenerator<Result> {
  const runs = Number(process.env['RUNS'] ?? 1000)
  const share = (name: string, count: number, target: Partial<Result>): Result => ({
    name: `${name} (${runs} runs)`,
    value: (100 * count) / runs,
    unit: '%',
    ...target,
  })
  for (const lastUnanswered of [false, true]) {
    const note = lastUnanswered ? ', last turns unanswered' : ''
    const helpful = await verdictsOf({ ...HELPFUL, lastUnanswered }, runs)
    yield share(`${HELPFUL.name}${note}: helps`, helpful.helps, { atLeast: 75 })
    const useless = await verdictsOf({ ...USELESS, lastUnanswered }, runs)
    yield share(`useless${note}: helps`, useless.helps, { atMost: 8 })
    yield share(`useless${note}: harms`, useless.harms, { atMost: 12 })
  }
  yield share(`${HARMFUL.name}: harms`, (await verdictsOf(HARMFUL, runs)).harms, {})
}
