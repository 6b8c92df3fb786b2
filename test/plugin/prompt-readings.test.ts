import { expect, onTestFinished, test, vi } from 'vitest'
import { logOf } from '../../scripts/lab/logs.ts'
import { readEvent } from '../../src/core/agents/dsh/events.ts'
import { excerptLimits } from '../../src/core/timeline/digest.ts'
import { fold, initialState } from '../../src/core/timeline/fold.ts'
import * as signals from '../../src/core/timeline/signals/classify.ts'
import { CoreThread } from '../../src/plugin/core-thread.ts'
import { hostOf } from '../../src/plugin/host.ts'
import { watchTurns } from '../../src/plugin/projection.ts'
import { createWorld } from '../support/world.ts'

test("the harness's thread does not classify a live prompt, and its fold is the same as if it did", async () => {
  // Only this thread's calls are counted: the worker loads its own copy.
  using classify = vi.spyOn(signals, 'classify')
  const world = createWorld()
  vi.stubEnv('DSH_HOME', world.home)
  const core = new CoreThread(hostOf({ get: () => undefined }), undefined)
  onTestFinished(() => core.stop().then(() => void vi.unstubAllEnvs()))
  await core.ask('kept-turns', {})
  const host = {}
  const sessionProjections = {
    register: (unit) => (host.unit = unit),
    onChanged: (each) => (host.changed = each),
  }
  watchTurns({ sessionProjections, on: (_, listener) => (host.preStep = listener) }, core)

  const request = 'Add a footer with the licence to every page of the site'
  const prompts = [request, request, `Use the key sk-${'a1'.repeat(16)}`, '还是不行', 'go ahead']
  const { header, writes } = logOf({ id: 's', startAt: 1, turns: prompts.map((prompt) => ({ prompt })) })
  const step = { agent: { session: { id: 's', header } }, signal: new AbortController().signal }
  let state = host.unit.init()
  for (const event of writes.flat()) {
    // The first turn is history, which the harness replays with no hook.
    const isLive = state.closed.length > 0
    if (isLive && event.type === 'user/message')
      await host.preStep(step, async () => ({ kind: 'enter', messages: [event.data] }))
    state = host.unit.apply(state, event)
    if (isLive) host.changed(step.agent.session, host.unit.key, host.unit.schema.parse(host.unit.view(state)))
  }
  expect(classify).toHaveBeenCalledTimes(1)
  expect(state.closed[1].corrects).toEqual(['repeated-request'])
  expect(state).toEqual(
    writes.flat().reduce((before, row) => fold(before, readEvent(row), excerptLimits(60)), initialState()),
  )
})
