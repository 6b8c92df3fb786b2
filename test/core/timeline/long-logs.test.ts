import { createHash } from 'node:crypto'
import fs, { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { constants, zstdCompressSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { writeLog } from '../../../scripts/lab/logs.ts'
import { readLog } from '../../../src/core/agents/dsh/read-log.ts'
import { frameLength, nextFrameStart } from '../../../src/core/agents/dsh/log-lines.ts'
import { preSendNote } from '../../../src/core/improve/pre-send.ts'
import { settingsOf } from '../../../src/core/records/settings/settings.ts'
import { latestTurns } from '../../../src/core/timeline/port.ts'
import { createWorld } from '../../support/world.ts'

/** Counts what is read through the `readSync` that modules import by name. */
async function bytesRead(work) {
  const disk = { total: 0, largest: 0 }
  const { readSync } = fs
  fs.readSync = (...args) => {
    const count = readSync(...args)
    Object.assign(disk, { total: disk.total + count, largest: Math.max(disk.largest, count) })
    return count
  }
  syncBuiltinESMExports()
  fs.readSync = readSync
  try {
    await work()
    return disk
  } finally {
    syncBuiltinESMExports()
  }
}

/** Text that does not compress, so that a log is large on disk too. */
const noise = (seed, length) => createHash('shake256', { outputLength: length }).update(seed).digest('base64')
const turnsOf = (count) =>
  Array.from({ length: count }, (_, index) => ({
    prompt: index % 7 === 6 ? "No, that's wrong" : `Describe 模块 number ${index}`,
    answer: `Answer ${index}`,
    tools: [{ result: noise(String(index), 9000), error: index % 5 === 0 }],
  }))
const SMALL = 300_000

describe.each([
  { compressed: true, format: 0 },
  { compressed: true, format: 4 },
  { compressed: false, format: 0 },
])('a long log (%o)', ({ compressed, format }) => {
  const write = (world, count, rest = {}) =>
    writeLog(
      world.home,
      { id: 's', cwd: world.workspace(), startAt: 1, format, turns: turnsOf(count), ...rest },
      compressed,
    )

  test('Improve and the pre-send note read only its end', async () => {
    const world = createWorld({ settings: { enrichPrompts: true } })
    const path = write(world, 400)
    expect(readFileSync(path).length).toBeGreaterThan(10 * SMALL)
    const conversation = { id: 's', cwd: world.workspace() }
    for (const work of [
      () => world.ask('improve', { sessionId: 's', draft: 'fix it' }),
      () => preSendNote(world.tacit, { conversation, turn: 401, prompt: 'Add a footer' }, world.tacit.signal),
    ]) {
      const { total } = await bytesRead(work)
      expect(total).toBeGreaterThan(0)
      expect(total).toBeLessThan(SMALL)
      expect(world.calls.at(-1).input.recentTurns.map(({ answer }) => answer)).toEqual([
        'Answer 398',
        'Answer 399',
      ])
    }
    expect(world.calls).toHaveLength(2)
  })

  test.each([1, 30, 399])(
    "its latest turns are those of the whole fold, with a fork's %i copies",
    async (inherited) => {
      const world = createWorld()
      const limits = settingsOf(world.tacit)
      const { timeline } = await readLog(write(world, 400, { parent: 'p', inherited }), limits)
      const { conversation, turns } = await world.tacit.conversations.read('s', limits, latestTurns(20))
      expect(turns.length).toBeGreaterThanOrEqual(20)
      expect(turns.length).toBeLessThan(200)
      expect(turns).toEqual(timeline.turns.slice(-turns.length))
      const copies = ({ inheritedSeq }) => turns.filter(({ seq }) => seq < inheritedSeq).length
      expect(copies(conversation)).toBe(copies(timeline.conversation))
    },
  )

  test('a mark or an analysis of a recent turn that Tacit saw reads only its end', async () => {
    const world = createWorld({ settings: { autoAnalyze: false } })
    write(world, 400)
    await world.ask('scan')
    const { total } = await bytesRead(async () => {
      await world.ask('mark', { sessionId: 's', turn: 400, corrected: true })
      await world.ask('analyze', { sessionId: 's', turn: 400 })
    })
    expect(total).toBeLessThan(2 * SMALL)
    expect(world.callsOf('analysis')[0].input).toMatchObject({
      previous: { answer: 'Answer 398' },
      markedWrong: true,
    })
  })

  test('the tab and work on older turns read it once, in pieces, and then only what was appended', async () => {
    const world = createWorld({ settings: { autoAnalyze: false } })
    const longer = readFileSync(write(world, 402))
    const path = write(world, 400)
    const use = async (turn) => {
      expect((await world.ask('conversation', { sessionId: 's' })).turns.at(-1).turn).toBe(turn)
      await world.ask('mark', { sessionId: 's', turn: 3, corrected: true })
      await world.ask('analyze', { sessionId: 's', turn: turn - 2 })
    }
    expect((await bytesRead(() => use(400))).largest).toBeLessThan(SMALL)
    appendFileSync(path, longer.subarray(readFileSync(path).length))
    expect((await bytesRead(() => use(402))).total).toBeLessThan(SMALL / 3)
  })

  test('reading on gives what a fresh read does, wherever a write was cut, and after a rewrite', async () => {
    const world = createWorld()
    const limits = settingsOf(world.tacit)
    const path = write(world, 12)
    const whole = readFileSync(path)
    const expectSame = async () => {
      const reads = [1, 2].map(() => world.tacit.conversations.read('s', limits))
      const fresh = (await readLog(path, limits)).timeline ?? null
      expect(await Promise.all(reads)).toEqual([fresh, fresh])
      return fresh
    }
    writeFileSync(path, '')
    for (let end = 0; end < whole.length; end += 1777) {
      appendFileSync(path, whole.subarray(end, end + 1777))
      await expectSame()
    }
    expect((await expectSame()).turns).toHaveLength(12)
    write(world, 13, { system: 'Another system prompt, which moves every byte after it.' })
    expect((await expectSame()).turns).toHaveLength(13)
    write(world, 2)
    expect((await expectSame()).turns).toHaveLength(2)
  })
})

test("a frame's length is found for each kind of header and block", () => {
  const texts = ['', 'short', 'a'.repeat(400_000), Buffer.from(noise('raw', 300_000), 'base64')]
  for (const text of texts)
    for (const flag of [0, 1]) {
      const params = { [constants.ZSTD_c_checksumFlag]: flag, [constants.ZSTD_c_contentSizeFlag]: 1 - flag }
      const frame = zstdCompressSync(text, { params })
      const twice = Buffer.concat([frame, frame])
      expect([frameLength(twice), frameLength(frame.subarray(0, -1))]).toEqual([frame.length, 'cut'])
      expect(nextFrameStart(twice.subarray(1))).toBe(frame.length - 1)
    }
})
