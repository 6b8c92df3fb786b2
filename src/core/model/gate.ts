import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { forgottenTest } from '../records/forgotten.ts'
import { isExcluded, requireReadableSettings, settingsOf } from '../records/settings/settings.ts'
import type { Source } from '../records/sources.ts'

/** What a call declares about the text that it sends. */
export interface Origin {
  /** Where every piece of the input came from. */
  sources: readonly Source[]
  /** The user did not ask for this call, so `paused` stops it. */
  automatic: boolean
}

/**
 * Throws unless the text may be used at this moment. `callModel` asks before every attempt. A caller
 * that stores an answer asks again, in the transaction that stores it.
 */
export function passGate(tacit: Tacit, { sources, automatic }: Origin): void {
  requireReadableSettings(tacit)
  const settings = settingsOf(tacit)
  const folders = new Set(sources.flatMap(({ cwd, alsoIn = [] }) => [cwd, ...alsoIn]))
  if ([...folders].some((cwd) => isExcluded(settings, cwd))) throw new Failure('excluded-workspace')
  if (automatic && settings.paused) throw new Failure('paused')
  if (sources.some(forgottenTest(tacit))) throw new Failure('forgotten')
}
