import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { listeningCost } from '../../bench/listening-cost.ts'
import { scratch } from '../../bench/measure.ts'
import { teachings } from '../../bench/teachings.ts'

// The benchmarks that count, and do not time.

const row = (quote, rule, lasting, rest = {}) => ({
  text: `Add a footer to the invoice page. ${quote}`,
  quote,
  rule,
  group: rule,
  lasting,
  source: 'first author',
  ...rest,
})

test('the replay of teachings counts what reaches the model and what steers', async () => {
  using folder = scratch()
  const file = join(folder.path, 'teachings.jsonl')
  const rows = [
    row('From now on use pnpm', 'Use pnpm.', true),
    row('leave the seeds alone', 'Leave the seed data alone.', false),
    row('make it green', 'Make footers green.', false),
    row('hands off the seed data', 'Leave the seed data alone.', false),
    row('以后注释都用中文写', 'Write comments in Chinese.', true, { source: 'second author' }),
    // Its quote is not in the message, so it must count as lost.
    row('Always sign commits', 'Sign commits.', true, { text: 'Add a header to the invoice page.' }),
  ]
  writeFileSync(file, rows.map((each) => JSON.stringify(each)).join('\n'))
  expect(await Array.fromAsync(teachings(file))).toMatchObject([
    { note: '5 of 6' },
    { note: '3 of 4' },
    { value: 0, note: 'of 1' },
  ])
})

test('listening to 100 typical messages costs $0.02 or less', async () => {
  const costs = (await Array.fromAsync(listeningCost())).map(({ value }) => value)
  expect(costs).toHaveLength(4)
  expect(Math.min(...costs)).toBeGreaterThan(0)
  expect(Math.max(...costs)).toBeLessThanOrEqual(0.02)
})
