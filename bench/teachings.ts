// Replays labelled teachings with a stand-in that answers from the labels. It measures what Tacit itself
// loses with a perfect model, and says nothing about a real one.
// Usage: npm run bench -- teachings=<file.jsonl>
import { mkdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import * as z from 'zod'
import { answeringModel, scripted } from '../scripts/lab/instant-model.ts'
import { readHeader } from '../src/core/agents/dsh/events.ts'
import { previewSteering } from '../src/core/directives/steering.ts'
import { isSameText, wordingOf } from '../src/core/directives/wording.ts'
import { hear } from '../src/core/learning/listening/hear.ts'
import type { ListeningInput } from '../src/core/learning/listening/request.ts'
import { createTacit } from '../src/core/operations/create.ts'
import { dispatch } from '../src/core/operations/table.ts'
import { scratch } from './measure.ts'
import type { Result } from './measure.ts'

const Row = z.object({
  text: z.string(),
  /** The words that carry the rule. */
  quote: z.string(),
  rule: z.string(),
  /** Shared by the tellings of one rule. */
  group: z.string(),
  lasting: z.boolean(),
  /** The author. */
  source: z.string(),
})
type Row = z.infer<typeof Row>

const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')

/** One author's messages, each in a conversation of its own. Returns the rows whose quote was sent, and the groups that steer. */
async function replay(rows: readonly Row[]): Promise<{ reached: number; steering: Set<string> }> {
  using folder = scratch()
  const cwd = join(folder.path, 'project')
  mkdirSync(cwd)
  const groupOf = (text: string): string | undefined =>
    rows.find(({ rule }) => isSameText(wordingOf(rule), text))?.group
  let [reached, now, current] = [0, Date.now(), rows[0]]
  const answer = ({ directives, noticed, messages: [message] }: ListeningInput): object => {
    // A model cannot quote what it was not sent.
    if (!current || !message || !letters(message.text).includes(letters(current.quote)))
      return { teachings: [] }
    reached++
    const { quote, rule: text, lasting, group } = current
    const sameAs = [...directives, ...noticed].find((entry) => groupOf(entry.text) === group)?.id
    return { teachings: [{ ref: message.ref, quote, text, lasting, sameAs }] }
  }
  // A new directive also sets off a call that proposes a check.
  const model = answeringModel((tool, input) =>
    tool === 'record_teachings' ? answer(JSON.parse(input) as ListeningInput) : scripted(tool, input),
  )
  const tacit = createTacit({ home: folder.path, now: () => now, model })
  for (const [index, row] of rows.entries()) {
    ;[current, now] = [row, now + 60_000]
    const conversation = readHeader({ id: `s${index}`, cwd })
    await hear(tacit, conversation, {
      turn: 1,
      text: row.text,
      kind: 'prompt',
      route: await model.defaultRoute(),
    })
    const learned = await dispatch(tacit, 'learn', {})
    if (!learned.ok) throw new Error(`${learned.code}: ${learned.detail}`)
  }
  const { included } = previewSteering(tacit, cwd)
  await tacit.store.close()
  return { reached, steering: new Set(included.flatMap(({ text }) => groupOf(text) ?? [])) }
}

export async function* teachings(file = ''): AsyncGenerator<Result> {
  if (!file) return console.log('  Skipped: name a file of labelled messages, as in teachings=<file.jsonl>.')
  const lines = readFileSync(resolve(process.env['INIT_CWD'] ?? '.', file), 'utf8').split('\n')
  const rows = lines.filter((line) => line.trim()).map((line) => Row.parse(JSON.parse(line)))
  const counts = { reached: 0, due: 0, dueSteering: 0, others: 0, othersSteering: 0 }
  for (const own of Map.groupBy(rows, ({ source }) => source).values()) {
    const { reached, steering } = await replay(own)
    counts.reached += reached
    for (const [group, told] of Map.groupBy(own, (row) => row.group)) {
      const kind = told.length > 1 || told.some(({ lasting }) => lasting) ? 'due' : 'others'
      counts[kind]++
      counts[`${kind}Steering`] += Number(steering.has(group))
    }
  }
  const share = (name: string, part: number, whole: number): Result => ({
    name,
    value: (100 * part) / whole,
    unit: '%',
    atLeast: 95,
    note: `${part} of ${whole}`,
  })
  yield share('quotes that reach the model', counts.reached, rows.length)
  yield share('rules that are lasting or said twice, and steer', counts.dueSteering, counts.due)
  yield {
    name: 'other rules that steer',
    value: counts.othersSteering,
    unit: '',
    atMost: 0,
    note: `of ${counts.others}`,
  }
}
