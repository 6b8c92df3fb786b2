import { describe, expect, test } from 'vitest'
import { NOTE_LABEL } from '../../../src/core/timeline/labels.ts'
import { answer, play, read } from '../../support/in-force.ts'
import { createWorld, stored } from '../../support/world.ts'

function listeningWorld(settings = {}) {
  const world = createWorld({ listening: true, settings })
  world.respond = ({ kind, input }) => answer(kind, input) && { args: answer(kind, input) }
  return world
}

/** An agent that keeps its messages as the harness does, and asks what the plugin's hooks ask. */
function harnessIn(world) {
  let count = 0
  const start = (cwd, script = {}, past = []) => {
    const id = `s${++count}`
    const played = world.converse(id, { cwd, ...script })
    const { conversation } = played
    /** The messages at the end of each turn. */
    const snapshots = [...past]
    let [system, prompt, messages] = ['', '', past.at(-1) ?? []]
    const talk = {
      id,
      cwd,
      played,
      snapshots,
      turn: past.length,
      request: () => ({ system, messages }),
      async begin(text) {
        const { steering, note } = await played.step()
        ;[system, prompt] = [steering, text]
        talk.turn++
        const older = messages.map((message) => ({ text: message.text }))
        messages = [...older, { text }, ...(note ? [{ text: note, fresh: true }] : [])]
      },
      async call(command) {
        const action = { kind: 'shell', dialect: 'bash', command, workdir: '' }
        const call = { conversation, turn: talk.turn, callId: command, action, mayRemind: true }
        return (await world.ask('before-tool', call)).reminder !== ''
      },
      async end() {
        await played.say(prompt)
        snapshots.push(messages)
        talk.mayRepeat = false
      },
      async compact(kept) {
        messages = messages.slice(Math.max(0, messages.length - kept))
        // Tacit cannot know what a compaction kept.
        talk.mayRepeat ||= kept > 0
        await world.ask('conversation-start', { conversation, compacted: true })
      },
      slash: async () => (await world.ask('slash-command', { conversation, line: '' })).reply.text,
    }
    return talk
  }
  return {
    open: (cwd) => start(cwd),
    fork(talk, turns) {
      const script = { parent: talk.id, inherited: turns, turns: talk.played.turns.slice(0, turns) }
      const fork = start(talk.cwd, script, talk.snapshots.slice(0, turns))
      world.log(fork.id, script.turns, { ...script, cwd: talk.cwd })
      // Nor can it know whether a compaction, or a change of mind, came before the cut or after it.
      return Object.assign(fork, { mayRepeat: true })
    },
    subagent: (talk) => start(talk.cwd, { parent: talk.id, subagent: true }),
  }
}

const SEEDS = Number(process.env['TACIT_SEQUENCES'] ?? 2)

test.each(Array.from({ length: SEEDS }, (_, seed) => seed + 1))(
  'the request, what is in force, the screens and the checks agree through random sequence %i',
  async (seed) => {
    const world = listeningWorld()
    await play(world, harnessIn(world), seed, 30)
    expect(world.tacit.store.problems.list()).toEqual([])
  },
)

describe('notes', () => {
  const A = 'Never run tool1.'
  async function opened(settings) {
    const world = listeningWorld(settings)
    const agent = harnessIn(world)
    const talk = agent.open(world.workspace())
    /** Plays a turn, and returns the lines of its note. */
    const turn = async (text = 'Go on with the next chore', of = talk) => {
      await of.begin(text)
      const last = of.request().messages.at(-1)
      await of.end()
      return last.text.startsWith(NOTE_LABEL) ? last.text.split('\n').slice(1) : []
    }
    await turn()
    return { world, agent, talk, turn }
  }
  const HOLDS = ['These hold from now on:', `- ${A}`]
  const ENDED = ['These no longer hold:', `- ${A}`]

  test('a rule said here needs none until a compaction, and then one, also after a restart', async () => {
    const { world, talk, turn } = await opened()
    expect([await turn(`From now on: ${A}`), await turn()]).toEqual([[], []])
    await talk.compact(0)
    await world.restart()
    expect([await turn(), await turn()]).toEqual([HOLDS, []])
    expect(talk.request().system).toBe('')
  })

  test('a fork and a subagent are told nothing twice, and a fork from before a note gets it', async () => {
    const { world, agent, talk, turn } = await opened()
    await world.add(A)
    expect(await turn()).toEqual(HOLDS)
    expect(await turn(undefined, agent.fork(talk, 2))).toEqual([])
    expect(await turn(undefined, agent.fork(talk, 1))).toEqual(HOLDS)
    const helper = agent.subagent(talk)
    expect(await turn(undefined, helper)).toEqual([])
    expect(read(helper.request()).held).toEqual([A])
  })

  test('a fork of a fork that never began has the system prompt of the first conversation', async () => {
    const { world, agent, talk, turn } = await opened()
    await world.add(A)
    expect(await turn()).toEqual(HOLDS)
    const second = agent.fork(agent.fork(talk, 2), 2)
    expect(await world.ask('in-force', { sessionId: second.id })).toMatchObject({ remembered: [{ text: A }] })
    expect([await turn(undefined, second), second.request().system]).toEqual([[], ''])
  })

  test('a rule that is undone before the next step is withdrawn all the same', async () => {
    const { world, turn } = await opened()
    await turn(`From now on: ${A}`)
    await world.ask('undo')
    expect([await turn(), await turn()]).toEqual([ENDED, []])
  })

  test('one that the caller could not append is handed out again', async () => {
    const { world, talk } = await opened()
    await world.add(A)
    const noteAt = async (step, lost?) =>
      (
        await world.ask('conversation-start', {
          conversation: talk.played.conversation,
          at: { turn: 2, step },
          lost,
        })
      ).note
    expect(await noteAt(1)).toContain(A)
    expect(await noteAt(2, { turn: 2, step: 1 })).toContain(A)
    expect(await noteAt(3)).toBe('')
  })

  test("with steering off nothing is in force, Tacit takes back its own notes, and leaves the user's words", async () => {
    const { world, talk, turn } = await opened()
    await world.add(A)
    await turn('From now on: Never run tool2.')
    await world.set({ steerAgent: false })
    expect(await turn()).toEqual(ENDED)
    expect(await world.ask('in-force', { sessionId: talk.id })).toMatchObject({ held: [], remembered: [] })
  })

  test('they count against maxSteeringChars', async () => {
    const { world, talk } = await opened({ maxSteeringChars: 1400 })
    for (let n = 1; n <= 8; n++) await world.add(`Never run tool${n} `.padEnd(200, 'x'))
    await talk.begin('Go on')
    const { system, messages } = talk.request()
    expect(system.length + messages.at(-1).text.length).toBeLessThanOrEqual(1400)
    const { remembered, leftOut } = await world.ask('in-force', { sessionId: talk.id })
    expect([remembered.length, leftOut.length]).toEqual([5, 3])
  })

  test('a distilled directive reaches only later conversations, and a withheld one waits for its test to end', async () => {
    const { world, turn } = await opened()
    world.put('profile.json', {
      directives: [stored('d1', 'Be brief.'), stored('d2', A, { source: 'user' })],
    })
    await world.ask('directives', { action: 'start-test', id: 'd2' })
    const blind = world.converse('blind', { draw: () => 0 })
    await blind.say(`From now on: ${A}`)
    expect(await blind.step()).toMatchObject({ steering: expect.stringMatching(/\n- Be brief\.$/), note: '' })
    expect(await world.ask('in-force', { sessionId: 'blind' })).toMatchObject({ remembered: [], withheld: 1 })
    expect(await turn()).toEqual(HOLDS)
    await world.ask('directives', { action: 'stop-test', id: 'd2' })
    expect(await world.ask('in-force', { sessionId: 'blind' })).toMatchObject({
      remembered: [{ text: A }],
      withheld: 0,
    })
  })
})
