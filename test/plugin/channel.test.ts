import { MessageChannel } from 'node:worker_threads'
import { expect, onTestFinished, test } from 'vitest'
import { Channel } from '../../src/plugin/channel.ts'

test('early results come in order before the end, and an error on either side fails only the call', async () => {
  const { port1, port2 } = new MessageChannel()
  onTestFinished(() => port1.close())
  new Channel(port1, {
    async count(fails, _signal, onItem) {
      for (const number of [1, 2, 3]) onItem(number)
      if (fails) throw new Error('cut short')
      return 'done'
    },
  })
  const { remote } = new Channel(port2, {})
  const seen = []
  const take = (number) => seen.push(number)
  const refuse = () => {
    throw new Error('not wanted')
  }
  await expect(remote.count(false, undefined, refuse)).rejects.toThrow('not wanted')
  await expect(remote.count(true, undefined, take)).rejects.toThrow('cut short')
  expect(await remote.count(false, undefined, take)).toBe('done')
  expect(seen).toEqual([1, 2, 3, 1, 2, 3])
})
