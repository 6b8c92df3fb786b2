import type { Tacit } from '../context/tacit.ts'
import type { Named } from '../records/inbox.ts'
import { readProfile } from '../records/profile/profile.ts'
import { isLive } from '../records/profile/status.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { currentCheck, isArmed } from './check-state.ts'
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

/** What a change did beside what was asked. */
interface Effects {
  /** The directives that have no room in the steering because of it. */
  leftOut: Named[]
  /** Those whose armed check it suspended, or removed with them. */
  unchecked: Named[]
}

/** A change that the user asked for, in a transaction of its own. */
export async function changeDirectives<T extends object>(
  tacit: Tacit,
  work: (editing: Editing) => T,
  dryRun = false,
): Promise<T & Effects> {
  try {
    return await tacit.store.write((tx) => {
      const settings = settingsOf(tacit)
      const before = leftOutOf(settings, readProfile(tacit).directives, true)
      const armed = readProfile(tacit)
        .directives.filter((each) => isLive(each) && isArmed(each, settings.armChecks))
        .map(({ id }) => id)
      const [done, { directives }] = editDirectives(
        tacit,
        tx,
        (profile, editing) => [work(editing), profile] as const,
      )
      const after = leftOutOf(settings, directives, true)
      const leftOut = directives.flatMap(({ id, text }) =>
        after.has(id) && !before.has(id) ? [{ id, text }] : [],
      )
      const unchecked = directives
        .filter((each) => armed.includes(each.id) && each.check && !(isLive(each) && currentCheck(each)))
        .map(({ id, text }) => ({ id, text }))
      if (dryRun) throw new Rehearsed({ ...done, leftOut, unchecked })
      return { ...done, leftOut, unchecked }
    })
  } catch (error) {
    if (error instanceof Rehearsed) return error.result as T & Effects
    throw error
  }
}
