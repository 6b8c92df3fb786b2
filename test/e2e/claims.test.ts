import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { flat } from '../cli/support.ts'
import { labForTest, printed } from '../support/lab.ts'

const json = async (lab, ...args) => JSON.parse(await printed(lab, ...args, '--json'))

test('short headless tasks leave only the calls that were made, at their own model’s price', async () => {
  const lab = await labForTest()
  const settings = 'agent-default-model:\n  provider: deepseek-official\n  model: claude-sonnet-4-5\n'
  writeFileSync(join(lab.env.DSH_HOME, 'settings.yaml'), settings)
  await printed(lab, 'config', 'set', 'model', 'session')
  for (const task of ['Add zod', 'List the ports', 'Describe the parser', 'From now on, use pnpm.'])
    await lab.headless(task)

  const { lifetime } = await json(lab, 'usage')
  expect(lifetime).toMatchObject({ attempts: lab.model.tacitCalls.length, refusedCalls: 0, unpricedCalls: 0 })
  const { inputTokens, cacheReadTokens, outputTokens } = lifetime.tokens
  expect(outputTokens).toBeGreaterThan(0)
  expect(lifetime.usdKnown).toBeCloseTo(
    (3 * inputTokens + 0.3 * cacheReadTokens + 15 * outputTokens) / 1e6,
    9,
  )
  expect((await json(lab, 'status')).condition.kind).toBe('learning')
})

test('a model that answers in prose is not learning, and later tasks do not pay for it again', async () => {
  const lab = await labForTest()
  lab.model.respond = (request) => (lab.model.tacitCalls.includes(request) ? { text: 'Noted!' } : undefined)
  for (const tool of ['pnpm', 'tabs', 'vitest']) await lab.headless(`From now on, use ${tool}.`)
  expect(flat(await printed(lab, 'status'))).toContain('Not learning: model calls keep failing')
  const calls = lab.model.tacitCalls.length
  await lab.headless('From now on, use zod.')
  expect(lab.model.tacitCalls).toHaveLength(calls)
})
