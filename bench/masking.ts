// How often the masker misses a secret, and how often it changes harmless text.
// The forms in masking/ are held out: do not tune the masker on them without writing a new set.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { seededRandom } from '../scripts/lab/random.ts'
import { redact } from '../src/core/base/text/redact.ts'
import { valueMaker } from './masking/values.ts'
import type { Result } from './measure.ts'

const DRAWS = 25
/** A secret counts as missed if this many of its characters survive in a row. */
const LEAKED_RUN = 5

interface Trial {
  group: string
  form: string
  /** The kind of the secret, if the form has one. */
  kind: string
  failed: boolean
}

function formsIn(file: string): { group: string; form: string }[] {
  let group = ''
  return readFileSync(join(import.meta.dirname, 'masking', file), 'utf8')
    .split(/\r?\n/)
    .flatMap((form) => {
      if (form.startsWith('## ')) group = form.slice(3)
      return form === '' || /^##? /.test(form) ? [] : [{ group, form }]
    })
}

function leaks(secret: string, masked: string, surroundings: string): boolean {
  const runs = Array.from({ length: secret.length - LEAKED_RUN + 1 }, (_, at) =>
    secret.slice(at, at + LEAKED_RUN),
  )
  return runs.some((run) => masked.includes(run) && !surroundings.includes(run))
}

/** Every second draw is wrapped in JSON, as the arguments of a tool call are. */
function trialsOf(file: string): Trial[] {
  const make = valueMaker(seededRandom(file))
  return formsIn(file).flatMap(({ group, form }) =>
    Array.from({ length: DRAWS }, (_, draw) => {
      const kind = /«(\w+)»/.exec(form)?.[1] ?? ''
      const secret = kind && make(kind)
      const surroundings = form.replaceAll('⏎', '\n').replace(/‹(\w+)›/g, (_slot, name: string) => make(name))
      const typed = surroundings.replace(/«\w+»/, () => secret)
      const text = draw % 2 === 0 ? typed : JSON.stringify({ content: typed })
      const masked = redact(text)
      return { group, form, kind, failed: kind ? leaks(secret, masked, surroundings) : masked !== text }
    }),
  )
}

function rate(name: string, trials: readonly Trial[]): Result {
  const failed = trials.filter((trial) => trial.failed)
  const forms = (some: readonly Trial[]): number => new Set(some.map(({ form }) => form)).size
  return {
    name,
    value: (100 * failed.length) / trials.length,
    unit: '%',
    note: `${failed.length} of ${trials.length} texts; ${forms(failed)} of ${forms(trials)} forms at least once`,
  }
}

const ratesBy = (trials: readonly Trial[], key: (trial: Trial) => string): Result[] =>
  [...Map.groupBy(trials, key)].map(([name, some]) => rate(`  ${name}`, some))

function originOf({ kind }: Trial): string {
  if (['chosen', 'word', 'digits'].includes(kind)) return 'passwords as people choose them'
  if (kind === 'symbols') return 'generated passwords with punctuation'
  return /^hex|uuid/.test(kind) ? 'hexadecimal keys and UUIDs' : 'other generated keys'
}

export async function* masking(): AsyncGenerator<Result> {
  const [secrets, harmless] = [trialsOf('secrets.txt'), trialsOf('harmless.txt')]
  yield rate('secrets missed', secrets)
  yield* ratesBy(secrets, originOf)
  yield* ratesBy(secrets, ({ group }) => `in ${group}`)
  yield rate('harmless texts changed', harmless)
  yield* ratesBy(harmless, ({ group }) => `in ${group}`)
}
