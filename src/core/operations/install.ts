import * as z from 'zod'
import { addPlugin, removePlugin, requireLaunched } from '../agents/dsh/add-plugin.ts'
import { findHarness, rememberCommand } from '../agents/dsh/command.ts'
import { profileChoices } from '../agents/dsh/install.ts'
import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { nothing, operation, path } from './operation.ts'

// These start programs, so none of them has a route.

/** A profile that does not exist is refused, because the harness would create one for a mistyped name. */
function requireChoice({ store }: Tacit, profile: string): void {
  const known = profileChoices(store.home).map((choice) => choice.profile)
  requireLaunched(store.home, profile)
  if (!known.includes(profile)) throw new Failure('bad-request', 'profile', { expected: known.join(' | ') })
}

/** Finds the harness. Given a `command` that works, Tacit uses it from then on. */
export const harness = operation({
  input: z.object({ command: path.optional() }),
  async run({ store }, { command }) {
    const found = await findHarness(store.home, { command })
    if (command) rememberCommand(store.home, command)
    return { harness: found }
  },
})

export const profiles = operation({
  input: nothing,
  run: ({ store }) => ({ profiles: profileChoices(store.home) }),
})

export const install = operation({
  /** `source` is the folder of Tacit's own package. */
  input: z.object({ profile: z.string(), source: path }),
  async run(tacit, { profile, source }) {
    const { home } = tacit.store
    requireChoice(tacit, profile)
    return { changed: await addPlugin(home, await findHarness(home, { profile }), profile, source) }
  },
})

export const uninstall = operation({
  input: z.object({ profile: z.string() }),
  async run(tacit, { profile }) {
    const { home } = tacit.store
    requireChoice(tacit, profile)
    if (!profileChoices(home).some((choice) => choice.profile === profile && choice.hasPlugin))
      return { changed: false }
    await removePlugin(home, await findHarness(home, { profile }), profile)
    return { changed: true }
  },
})
