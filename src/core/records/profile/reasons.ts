import { clip } from '../../base/text/clip.ts'
import type { Profile } from './schema.ts'

export const REASON_CHARS = 300
export const REASONS_PER_DISTILLATION = 3

/** Why the user last rejected rewrites. */
export function latestReasons({ feedbackLog }: Profile): string[] {
  return feedbackLog
    .flatMap(({ reason }) => (reason ? [clip(reason, REASON_CHARS)] : []))
    .slice(-REASONS_PER_DISTILLATION)
}
