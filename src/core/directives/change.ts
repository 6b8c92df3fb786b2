import type { Tacit } from '../context/tacit.ts'
import type { Named } from '../records/inbox.ts'
import { readProfile } from '../records/profile/profile.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { editDirectives } from './settle.ts'
import type { Editing } from './recorder.ts'
import { leftOutOf } from './steering-text.ts'

/** Thrown to roll a dry run back. */
class Rehearsed<T> extends Error {
  readonly result: T

  constructor(result: T) {
    super('A dry run')
    this.result = result
  }
}

/** A change that the user asked for, in a transaction of its own. `leftOut` are the directives that have no room in the steering because of it. */
export async function changeDirectives<T extends object>(
  tacit: Tacit,
  work: (editing: Editing) => T,
  dryRun = false,
): Promise<T & { leftOut: Named[] }> {
  try {
    return await tacit.store.write((tx) => {
      const settings = settingsOf(tacit)
      const before = leftOutOf(settings, readProfile(tacit).directives, true)
      const [done, { directives }] = editDirectives(
        tacit,
        tx,
        (profile, editing) => [work(editing), profile] as const,
      )
      const after = leftOutOf(settings, directives, true)
      const leftOut = directives.flatMap(({ id, text }) =>
        after.has(id) && !before.has(id) ? [{ id, text }] : [],
      )
      if (dryRun) throw new Rehearsed({ ...done, leftOut })
      return { ...done, leftOut }
    })
  } catch (error) {
    if (error instanceof Rehearsed) return error.result as T & { leftOut: Named[] }
    throw error
  }
}
