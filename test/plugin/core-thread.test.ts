import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { start } from '../../scripts/lab/processes.ts'
import { CoreThread } from '../../src/plugin/core-thread.ts'
import { hostOf } from '../../src/plugin/host.ts'
import { createWorld } from '../support/world.ts'

const source = (file) => JSON.stringify(new URL(`../../src/plugin/${file}`, import.meta.url).href)
const step = { conversation: { id: 's', cwd: '', parentId: '', subagent: false, inheritedSeq: 0, format: 0 } }

/** The real worker, which also runs `fault` when it is asked for the operation of that name. */
function threadWith(world, fault) {
  const entry = join(world.folder, 'worker.mjs')
  const onFault = `parentPort.on('message', ({ input }) => { if (input?.name === 'weekly') { ${fault} } })`
  if (fault)
    writeFileSync(
      entry,
      `import { parentPort } from 'node:worker_threads'\nimport ${source('worker.ts')}\n${onFault}`,
    )
  vi.stubEnv('DSH_HOME', world.home)
  const core = new CoreThread(hostOf({ get: () => undefined }), undefined, entry)
  onTestFinished(async () => {
    vi.useRealTimers()
    await core.stop()
    vi.unstubAllEnvs()
  })
  return core
}

const problemsOf = async (core) => (await core.ask('state', {})).problems?.map(({ detail }) => detail)

test('a crash fails only the operations in flight, and a new worker records it and steers as before', async () => {
  const world = createWorld()
  await world.add('Be brief.')
  const core = threadWith(world, 'throw new Error("out of order")')
  const { steering: text } = await core.ask('conversation-start', step)
  expect(text).toContain('Be brief.')
  await core.ask('directives', { action: 'add', text: 'Use tabs.' })

  expect(await core.ask('weekly', {})).toMatchObject({ ok: false, code: 'internal' })
  await expect.poll(() => problemsOf(core)).toEqual(['The worker thread was restarted. out of order'])
  expect((await core.ask('conversation-start', step)).steering).toBe(text)
})

test('a hung worker costs one turn a short wait and later ones none, and is replaced', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] })
  const core = threadWith(createWorld(), 'for (;;);')
  await core.ask('kept-turns', {})
  const hung = core.ask('weekly', {})
  const first = core.askInTurn('conversation-start', step)
  await vi.advanceTimersByTimeAsync(2000)
  expect(await first).toBeUndefined()
  // The clock stands still here, so any wait would never end.
  expect(await core.askInTurn('conversation-start', step)).toBeUndefined()

  await vi.advanceTimersByTimeAsync(70_000)
  expect(await hung).toMatchObject({ ok: false, code: 'internal' })
  await vi.advanceTimersByTimeAsync(1)
  expect(await problemsOf(core)).toEqual(['The worker thread was restarted. It stopped responding.'])
})

test('a worker that cannot start is named once, and nothing waits for it', async () => {
  const complaint = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => complaint.mockRestore())
  const core = threadWith(createWorld(), undefined)
  expect(await core.askInTurn('conversation-start', step)).toBeUndefined()
  await expect.poll(() => complaint.mock.calls).toEqual([[expect.stringContaining('Cannot find module')]])
  expect((await core.respond({ name: 'state', body: new Uint8Array() })).status).toBe(500)
})

test('the worker does not keep a process alive', async () => {
  const script = `
    import { CoreThread } from ${source('core-thread.ts')}
    const core = new CoreThread({}, undefined)
    const waiting = setInterval(() => {}, 1000)
    core.start()
    console.log((await core.ask('kept-turns', {})).ok)
    clearInterval(waiting)`
  const env = { ...process.env, DSH_HOME: createWorld().home, NO_COLOR: '1' }
  const { finished } = start(process.execPath, ['--input-type=module', '-e', script], { env })
  expect(await finished).toMatchObject({ status: 0, stdout: 'true\n' })
})
