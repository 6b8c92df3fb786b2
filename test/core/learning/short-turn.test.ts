// Nobody waits for a prompt to be stored, so a very short turn can end first.
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { USUAL_ROUTE } from '../../../src/core/base/route.ts'
import { createWorld } from '../../support/world.ts'

/** Plays a turn while another process has the store's lock, as a slow disk would hold up the write. */
async function playHeldUp(world, text, stop) {
  // An earlier turn loads the modules, as a running harness has them.
  const { conversation } = await world.converse('s').say('Add a footer')
  await world.ask('turn-stop', { conversation, turn: 1, listenMs: 1 })
  const other = new DatabaseSync(join(world.root, 'tacit.db'))
  other.exec('BEGIN IMMEDIATE')
  const prompted = world.ask('prompt', { conversation, turn: 2, step: 1, text, route: USUAL_ROUTE })
  await sleep(50)
  setTimeout(() => other.close(), 50)
  await world.ask('turn-stop', { conversation, turn: 2, ...stop })
  return { prompted }
}

test('the end of a headless turn still waits for its rule to be heard', async () => {
  const passes = []
  const world = createWorld({ wake: (urgent) => urgent && passes.push(world.drain()) })
  await playHeldUp(world, 'From now on, sign every tag.', { listenMs: 60_000 })
  expect(await world.directives()).toMatchObject([{ text: 'Sign every tag.' }])
  await Promise.all(passes)
})

test('the turn is still judged', async () => {
  const world = createWorld()
  const { id } = await world.add('Keep changes small.')
  await world.ask('check-set', { id, conditions: { judge: true } })
  const { prompted } = await playHeldUp(world, 'Fix the typo', { answer: 'Fixed.' })
  await prompted
  await world.drain()
  expect(world.callsOf('breaches').at(-1)?.input).toMatchObject({ request: 'Fix the typo', answer: 'Fixed.' })
})
