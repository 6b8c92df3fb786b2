import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { filesUnder } from '../support/files.ts'
import { createShell, put } from './support.ts'

test('a mistyped command adds nothing to the compile cache, and a damaged or unusable cache stops no run', async () => {
  const { world, begin } = createShell()
  const env = { NODE_COMPILE_CACHE: join(world.folder, 'cache') }
  const expectStatus = async (status, command, more = env) =>
    expect(await begin(command, { env: more }).finished).toMatchObject({ status })
  const sizes = () => filesUnder(env.NODE_COMPILE_CACHE).map((path) => [path, statSync(path).size])

  // `usage` has a bundle of its own.
  for (const command of ['usage', 'status']) await expectStatus(0, command)
  const before = sizes()
  expect(Math.max(...before.map(([, size]) => size))).toBeGreaterThan(10_000)
  for (const typo of ['usgae', 'staus']) await expectStatus(2, typo)
  expect(sizes()).toEqual(before)

  const damages = [(bytes) => bytes.fill(0x55, bytes.length >> 1), (bytes) => bytes.subarray(0, 100)]
  for (const damage of damages) {
    for (const [path] of before) writeFileSync(path, damage(readFileSync(path)))
    await expectStatus(0, 'usage')
  }
  await expectStatus(0, 'usage', { NODE_COMPILE_CACHE: put(join(world.folder, 'a-file'), 'not a folder') })
})
