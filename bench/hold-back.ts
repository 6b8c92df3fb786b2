// Seeded simulation of the hold-back test. Every run goes through the real verdict after each turn. The first
// runs of each row also go through the real steering draw, journal and queries on a real store, and must end alike.
import { seededRandom } from '../scripts/lab/random.ts'
import { readHeader } from '../src/core/agents/dsh/events.ts'
import { advanceTest } from '../src/core/directives/hold-back.ts'
import { steer } from '../src/core/directives/steering.ts'
import { judge } from '../src/core/evidence/verdict.ts'
import { createTacit } from '../src/core/operations/create.ts'
import { dispatch } from '../src/core/operations/table.ts'
import { recordCheckedTurn, recordTally } from '../src/core/records/checks.ts'
import type { Family } from '../src/core/records/journal/held-turns.ts'
import { recordJudgement, recordVoice } from '../src/core/records/journal/turns.ts'
import type { HoldBackTest } from '../src/core/records/profile/schema.ts'
import { excerptLimits } from '../src/core/timeline/digest.ts'
import type { TurnSummary } from '../src/core/timeline/digest.ts'
import { fold, initialState } from '../src/core/timeline/fold.ts'
import { recordTurns } from '../src/core/usage/record-turns.ts'
import { scratch } from './measure.ts'
import type { Result } from './measure.ts'

const TURNS = 600
const MEAN_LENGTH = 6
const LOGIT_SD = 1.2
const RUNS_ON_STORE = 5

interface Scenario {
  name: string
  /** The mean rates of the directive's own mistake, and of other corrections: without it, and with it. */
  mistake: [number, number]
  other: [number, number]
  /** A conversation's last turn gets no answer, and so tells nothing. */
  lastUnanswered?: boolean
  /** The share of the directive's own mistakes that the user corrects, if it is not all. */
  corrects?: number
  /** The directive has a check, which matches each of its mistakes. */
  checked?: boolean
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

interface Turn {
  erred: boolean
  /** The user corrected the directive's own mistake, or something else. Both are false if they did not answer. */
  correctedIt: boolean
  correctedOther: boolean
  answered: boolean
}

interface Played {
  held: boolean
  turns: Turn[]
}

function play(scenario: Scenario, [mistake, other]: number[][], seed: string): Played[] {
  // What the user notices has a stream of its own, so that every row of a name has the same mistakes.
  const [random, notice] = [seededRandom(seed), seededRandom(`${seed}:notice`)]
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())
  const conversations: Played[] = []
  for (let left = TURNS; left > 0;) {
    const held = random() >= 0.5
    const length = Math.min(left, 1 + Math.floor(Math.log(1 - random()) / Math.log(1 - 1 / MEAN_LENGTH)))
    const offset = LOGIT_SD * normal()
    const happens = (centres: number[] = []): boolean =>
      random() < logistic((centres[Number(held)] ?? 0) + offset)
    const turns = Array.from({ length }, (_, index) => {
      const answered = !scenario.lastUnanswered || index < length - 1
      const [erred, otherwise] = [happens(mistake), happens(other)]
      const noticed = notice() < (scenario.corrects ?? 1)
      return {
        erred,
        correctedIt: answered && erred && noticed,
        correctedOther: answered && otherwise,
        answered,
      }
    })
    conversations.push({ held, turns })
    left -= length
  }
  return conversations
}

type Ending = Pick<HoldBackTest, 'verdict' | 'with' | 'without'>

function inMemory(conversations: readonly Played[], checked: boolean): Ending {
  const families: Family[] = []
  for (const { held, turns } of conversations) {
    const family = { held: Number(held), turns: 0, answered: 0, mistakes: 0, corrections: 0 }
    for (const { erred, correctedIt, correctedOther, answered } of turns) {
      if (!answered && !checked) continue
      if (family.turns++ === 0) families.push(family)
      family.answered += Number(answered)
      family.mistakes += Number(checked ? erred : correctedIt)
      family.corrections += Number(correctedIt || correctedOther)
      const result = judge(families)
      if (result.finished) return result
    }
  }
  return judge(families)
}

const BLANK_TURN = fold(initialState(), { kind: 'turn-start', turn: 1, seq: 0, time: 0 }, excerptLimits(1))
  .open as TurnSummary

async function onStore(conversations: readonly Played[], checked: boolean): Promise<Ending> {
  using home = scratch()
  let now = 1
  const tacit = createTacit({ home: home.path, now: () => now })
  const added = await dispatch(tacit, 'directives', { action: 'add', text: 'Use pnpm.' })
  const id = (added.ok && added.directive?.id) || ''
  if (checked) await dispatch(tacit, 'check-set', { id, conditions: { commands: ['npm install'] } })
  const started = await dispatch(tacit, 'directives', { action: 'start-test', id })
  const directive = started.ok ? started.directive : null
  const test = directive?.test
  if (!directive || !test) throw new Error('The test did not start.')

  for (const [index, { held, turns }] of conversations.entries()) {
    if (test.endedAt > 0) break
    const conversation = readHeader({ id: `s${index}` })
    steer(tacit, conversation, () => Number(held))
    await tacit.store.write((tx) => {
      for (const [at, { erred, correctedIt, correctedOther, answered }] of turns.entries()) {
        if (test.endedAt > 0) return
        const ref = { session: conversation.id, turn: at + 1 }
        const turn = {
          ...BLANK_TURN,
          turn: ref.turn,
          messages: 1,
          finished: true,
          steered: held,
          endedAt: ++now,
        }
        recordTurns(tacit, tx, conversation, [turn])
        if (checked) recordCheckedTurn(tx, ref)
        if (checked && erred) recordTally(tx, id, ref, now, { reminders: 0, overrides: 0, broken: true })
        if (answered) recordVoice(tx, ref.session, ref.turn, 'detected', correctedIt || correctedOther)
        if (correctedIt) recordJudgement(tx, ref.session, ref.turn, true, [id])
        // This copy of the directive is recounted after every turn, and the stored one only at each commit.
        advanceTest(tacit, directive)
      }
    })
  }
  await tacit.store.close()
  return test
}

async function verdictsOf(
  scenario: Scenario,
  runs: number,
): Promise<Record<HoldBackTest['verdict'], number>> {
  const { name, checked = false } = scenario
  const centres = [scenario.mistake.map(centreFor), scenario.other.map(centreFor)]
  const counts = { helps: 0, harms: 0, 'not-enough-evidence': 0 }
  const brief = (ending: Ending): string => JSON.stringify([ending.verdict, ending.with, ending.without])
  for (let run = 0; run < runs; run++) {
    const conversations = play(scenario, centres, `${name}:${run}`)
    const ending = inMemory(conversations, checked)
    if (run < RUNS_ON_STORE && brief(await onStore(conversations, checked)) !== brief(ending))
      throw new Error(`Run ${run} of "${name}" ended differently on the store.`)
    counts[ending.verdict]++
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

  for (const checked of [false, true]) {
    const note = `, a third of its mistakes corrected, ${checked ? 'with' : 'without'} a check`
    const helpful = await verdictsOf({ ...HELPFUL, corrects: 1 / 3, checked }, runs)
    yield share(`${HELPFUL.name}${note}: helps`, helpful.helps, checked ? { atLeast: 75 } : {})
  }
  const useless = await verdictsOf({ ...USELESS, corrects: 1 / 3, checked: true }, runs)
  yield share('useless, with a check: helps', useless.helps, { atMost: 8 })
  yield share('useless, with a check: harms', useless.harms, { atMost: 12 })
}
