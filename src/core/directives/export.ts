import type { Tacit } from '../context/tacit.ts'
import { conditionsOf } from '../records/profile/check.ts'
import type { Conditions } from '../records/profile/check.ts'
import { readProfile } from '../records/profile/profile.ts'
import { partFor } from '../records/profile/schema.ts'
import type { Directive, FieldFor } from '../records/profile/schema.ts'
import { isLive } from '../records/profile/status.ts'
import { currentCheck } from './check-state.ts'

export const EXPORT_VERSION = 1

export interface Exported {
  format: 'tacit-directives'
  version: number
  directives: (Pick<Directive, FieldFor<'export'>> & {
    /** The texts of the wider directives to which it is an exception. */
    exceptionTo?: string[] | undefined
    /** Without its state. A suspended check is left out. */
    check?: Conditions | undefined
  })[]
}

/** The live directives, without their evidence: an export is made to be shared. */
export function exportDirectives(tacit: Tacit): Exported {
  const live = readProfile(tacit).directives.filter(isLive)
  return {
    format: 'tacit-directives',
    version: EXPORT_VERSION,
    directives: live.map((directive) => {
      const { overrides, check } = directive
      return {
        ...partFor('export', directive),
        exceptionTo: overrides && live.filter(({ id }) => overrides.includes(id)).map(({ text }) => text),
        check: check && currentCheck(directive) && conditionsOf(check),
      }
    }),
  }
}
