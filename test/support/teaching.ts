import { createWorld } from './world.ts'

/**
 * A world that listens, with a model that hears only what it is told to. `teach(message, answer)` says the
 * message in a new conversation; ids in `answer` may be given as the texts that they stand for.
 */
export function teachingWorld(settings = {}, options = {}) {
  const world = createWorld({ settings, ...options })
  const answers = new Map()
  world.respond = ({ kind, input }) => {
    if (kind !== 'record_teachings') return undefined
    const entries = [...input.directives, ...input.noticed, ...(input.removed ?? [])]
    const idOf = (text) => entries.find((entry) => entry.text === text)?.id ?? text
    const teachings = input.messages.flatMap(({ ref, text }) =>
      [answers.get(text) ?? []].flat().map(({ sameAs, replaces, ...rest }) => ({
        ref,
        quote: text,
        lasting: true,
        ...rest,
        sameAs: sameAs && idOf(sameAs),
        replaces: replaces?.map(idOf),
      })),
    )
    return { args: { teachings } }
  }
  let conversations = 0
  return Object.assign(world, {
    hears: (message, answer) => answers.set(message, answer),
    teach(message, answer, rest = {}) {
      answers.set(message, answer)
      return world.converse(`s${++conversations}`, rest).say(message)
    },
    /** The lines of a new conversation's steering. */
    steers: async (workspace = world.workspace()) =>
      (await world.ask('steering', { workspace })).steering.included.map(({ text }) => text),
    inbox: async () => (await world.ask('inbox')).items,
    keep: (id, rest = {}) => world.try('inbox-act', { action: 'keep', id, ...rest }),
  })
}
