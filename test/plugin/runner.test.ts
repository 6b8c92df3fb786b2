import { expect, test } from 'vitest'
import { start } from '../../scripts/lab/processes.ts'

test('the runner ends its process even if the harness leaves a handle open', async () => {
  const host = `
    import { apply } from ${JSON.stringify(new URL('../../src/plugin/runner.ts', import.meta.url).href)}
    setInterval(() => {}, 1000)
    apply({ get: () => undefined, effect: () => {} })`
  expect((await start(process.execPath, ['--input-type=module', '-e', host]).finished).status).toBe(0)
})
