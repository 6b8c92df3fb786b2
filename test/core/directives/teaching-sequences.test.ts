import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { teachingWorld } from '../../support/teaching.ts'

const RULES = ['Use pnpm.', 'Use npm.', 'Use bun.']
const FOLDERS = ['shop', 'blog', 'docs']

const step = fc.record({
  text: fc.constantFrom(...RULES),
  folder: fc.constantFrom(...FOLDERS),
  everywhere: fc.constantFrom(undefined, undefined, undefined, true),
  undo: fc.constantFrom(false, false, false, true),
})

test.each([false, true])(
  'after any changes of mind, a workspace has the one rule last said in it, and others change only for everywhere (reviewCandidates: %s)',
  async (reviewCandidates) => {
    const play = async (steps) => {
      const world = teachingWorld({ reviewCandidates })
      const steering = () => Promise.all(FOLDERS.map((folder) => world.steers(world.workspace(folder))))
      // A rule that is said again may get a check, which is no change of mind.
      const lastHeard = async () =>
        (await world.ask('learned')).changes.find(({ why }) => !why.startsWith('check-'))?.id
      let said
      world.respond = ({ kind, input }) => {
        if (kind !== 'record_teachings') return undefined
        const [{ ref, text: quote }] = input.messages
        const replaces = input.directives.flatMap(({ id, text }) => (text === said.text ? [] : [id]))
        return { args: { teachings: [{ ...said, ref, quote, lasting: true, replaces }] } }
      }
      for (const [index, { folder, undo, ...teaching }] of steps.entries()) {
        const before = await steering()
        const known = await lastHeard()
        const own = (await world.directives()).map(({ workspace }) => workspace)
        said = teaching
        await world.teach(`Message ${index}`, [], { cwd: world.workspace(folder) })
        for (const { id, reason } of await world.inbox()) if (reason !== 'everywhere') await world.keep(id)
        const after = await steering()
        for (const [at, name] of FOLDERS.entries()) {
          if (name === folder) expect(after[at]).toEqual([teaching.text])
          else if (!teaching.everywhere) expect(after[at]).toEqual(before[at])
          else if (!own.includes(world.workspace(name))) expect(after[at]).toEqual([teaching.text])
          // The model is not shown another workspace's rules, so it cannot say that they are contradicted.
          else expect(after[at].length).toBeGreaterThan(0)
        }
        if (!undo || reviewCandidates || (await lastHeard()) === known) continue
        await world.ask('undo')
        expect(await steering()).toEqual(before)
      }
    }
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 8 }), play), {
      seed: 7,
      endOnFailure: true,
      numRuns: Number(process.env.TACIT_SEQUENCES ?? 10),
    })
  },
)
