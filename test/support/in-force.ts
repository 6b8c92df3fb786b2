// A seeded random walk over what can happen to rules and to open conversations. `play` takes the agent to drive.
import { expect } from 'vitest'
import { seededRandom } from '../../scripts/lab/random.ts'
import { isCurrent, learnedDetails, learnedHeadline } from '../../src/core/operations/views/learned.ts'
import { NOTE_LABEL, NOW_HOLD, NO_LONGER_HOLD } from '../../src/core/timeline/labels.ts'

const SAID = /^From now on: (.+?\.)(?: That replaces: (.+))?$/

/** The rules that someone who reads the request from top to bottom ends up with. `twice` are those that a note repeats. */
export function read({ system, messages }) {
  const held = new Set<string>(system.match(/(?<=^- ).+/gm))
  const twice = []
  for (const { text, fresh } of messages) {
    const [, rule, old] = SAID.exec(text) ?? []
    if (rule) held.add(rule).delete(old)
    if (!text.startsWith(NOTE_LABEL)) continue
    let heading
    for (const line of text.split('\n').slice(1)) {
      if (!line.startsWith('- ')) heading = line
      else if (heading === NO_LONGER_HOLD) held.delete(line.slice(2))
      else if (heading === NOW_HOLD && held.has(line.slice(2))) twice.push(...(fresh ? [line.slice(2)] : []))
      else if (heading === NOW_HOLD) held.add(line.slice(2))
    }
  }
  return { held: [...held].toSorted(), twice }
}

const commandOf = (text) => /tool\d+/.exec(text)[0]

/** A model that hears the walk's sentences, and proposes a check for each rule. */
export function answer(kind, input) {
  if (kind === 'record_checks')
    return {
      checks: input.directives.map(({ id, text }) => ({
        id,
        commands: [commandOf(text)],
        breaks: [{ command: commandOf(text) }],
        passes: [{ command: 'ls' }],
      })),
    }
  if (kind !== 'record_teachings') return undefined
  const idOf = (text) => input.directives.find((each) => each.text === text)?.id
  return {
    teachings: input.messages.flatMap(({ ref, text }) => {
      const [, rule, old] = SAID.exec(text) ?? []
      return rule ? [{ ref, quote: rule, text: rule, lasting: true, replaces: [idOf(old) ?? []].flat() }] : []
    }),
  }
}

/** Worked out from the list alone, with none of the code that decides what is in force. */
function expectedAt(directives, cwd) {
  const here = directives.filter(
    ({ status, enabled, workspace }) => status === 'active' && enabled && (!workspace || workspace === cwd),
  )
  return here.filter(
    ({ id, exceptIn }) => !exceptIn?.includes(cwd) && !here.some(({ overrides }) => overrides?.includes(id)),
  )
}

const textsOf = (rules) => [...new Set<string>(rules.map(({ text }) => text))].toSorted()
const keys = (key, { text } = {}) => (text ? `${key} ${text}` : key)

/**
 * `agent` has `open(cwd)`, `fork(talk, turns)` and `subagent(talk)`, which give a conversation with `id`, `cwd`,
 * `turn`, `request()`, `begin(text)`, `call(command)`, `end()`, `compact(kept)` and `slash()`.
 */
export async function play(world, agent, seed, moves) {
  const random = seededRandom(String(seed))
  const pick = (list) => list[Math.floor(random() * list.length)]
  const folders = [world.workspace('shop'), world.workspace('blog')]
  const talks = [await agent.open(folders[0])]
  const played = []
  const live = async () => (await world.directives()).filter(({ status }) => status === 'active')
  let made = 0
  const newRule = () => `Never run tool${++made}.`

  const say = async (talk, text) => {
    await talk.begin(text)
    await talk.end()
  }
  const change = (action, rest) => async () => {
    const directive = pick(await live())
    if (directive) await world.try('directives', { action, id: directive.id, ...rest(directive) })
  }
  const MOVES = {
    teach: (talk) => say(talk, `From now on: ${newRule()}`),
    async changeOfMind(talk) {
      const old = pick(expectedAt(await live(), talk.cwd))
      if (old) await say(talk, `From now on: ${newRule()} That replaces: ${old.text}`)
    },
    add: () => world.add(newRule(), pick([...folders, undefined])),
    edit: change('edit', () => ({ text: newRule() })),
    here: (talk) => change('rescope', () => ({ workspace: talk.cwd }))(),
    everywhere: change('rescope', () => ({ workspace: '' })),
    remove: change('remove', () => ({})),
    undo: () => world.try('undo'),
    async undoInStrip(talk) {
      const shown = pick((await world.ask('learned', { sessionId: talk.id })).changes)
      if (shown) await world.try('undo', { id: shown.undoneBy ?? shown.id })
    },
    async arm() {
      const directive = pick((await live()).filter(({ check }) => check))
      if (directive)
        await world.ask('check-set', { id: directive.id, state: pick(['armed', 'watching', 'auto']) })
    },
    compaction: (talk) => talk.turn > 0 && talk.compact(Math.floor(random() * 4)),
    open: async () => talks.push(await agent.open(pick(folders))),
    fork: async (talk) =>
      talk.turn > 0 && talks.push(await agent.fork(talk, 1 + Math.floor(random() * talk.turn))),
    subagent: (talk) => talk.turn > 0 && verify(talk, () => agent.subagent(talk)),
    restart: () => world.restart(),
  }

  async function verifyScreens(talk, expected) {
    const texts = textsOf(expected)
    const { held, remembered } = await world.ask('in-force', { sessionId: talk.id })
    expect(textsOf([...held, ...remembered]), 'in force').toEqual(texts)
    if (talk.slash) {
      const { steering } = await world.ask('conversation', { sessionId: talk.id })
      expect(textsOf([...steering.held, ...steering.remembered]), 'the tab').toEqual(texts)
      const listed = (await talk.slash()).replace(/ \(only in \w+\)$/gm, '').match(/(?<=^- ).+/gm)
      expect((listed ?? []).toSorted(), '/tacit').toEqual(texts)
    }
    for (const shown of (await world.ask('learned', { sessionId: talk.id })).changes.filter(isCurrent)) {
      const { lead, text } = learnedHeadline(keys, shown)
      const lines = [`${lead} ${text}`, ...learnedDetails(keys, shown)]
      for (const line of lines.filter((each) => /tool\d+\./.test(each))) {
        const saysItHolds = /^(?:learned\.(?:remember|isBack|holds|stops)|check\.armed(?:Undone)?) /.test(
          line,
        )
        expect(texts.includes(/Never run tool\d+\./.exec(line)[0]), `the strip: ${line}`).toBe(saysItHolds)
      }
      if (shown.armed) expect(await isArmed(shown.directive), 'the strip: stops').toBe(true)
    }
  }

  const isArmed = async ({ id }) => (await world.ask('directive-check', { id })).check?.state === 'armed'

  /** Plays a turn, or a subagent's turn within one. */
  async function verify(parent, start) {
    await parent.begin('Go on with the next chore')
    const talk = start ? await start() : parent
    if (start) await talk.begin('Do a part of it')
    const expected = expectedAt(await live(), talk.cwd)
    const { held, twice } = read(talk.request())
    expect(held, 'the request').toEqual(textsOf(expected))
    if (!talk.mayRepeat) expect(twice, 'told twice').toEqual([])
    // Five reminders is the most that a turn gets.
    for (const command of new Set([1, 2, 3, 4].map(() => `tool${1 + Math.floor(random() * made)}`))) {
      const checked = expected.filter(({ check }) => check?.commands.includes(command))
      const armed = (await Promise.all(checked.map(isArmed))).includes(true)
      expect(await talk.call(command), `${command} is turned back`).toBe(armed)
    }
    if (start) await talk.end()
    await parent.end()
    await verifyScreens(parent, expectedAt(await live(), parent.cwd))
  }

  const names = [...Object.keys(MOVES), 'teach', 'teach', 'changeOfMind', 'undoInStrip']
  try {
    for (let count = 0; count < moves; count++) {
      const [name, talk] = [pick(names), pick(talks)]
      played.push(`${name} ${talk.id}`)
      world.now += 1000
      await MOVES[name](talk)
      world.now += 1000
      for (const each of talks.filter(({ turn }) => turn > 0))
        await verifyScreens(each, expectedAt(await live(), each.cwd))
      // Often several things change between two requests.
      for (const each of talks.filter(() => random() < 0.5)) {
        played.push(`  request ${each.id}`)
        await verify(each)
      }
      talks.splice(0, talks.length - 3)
    }
  } catch (error) {
    error.message += `\nSeed ${seed}:\n${played.join('\n')}`
    throw error
  }
}
