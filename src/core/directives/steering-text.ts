import type { Directive } from '../records/profile/schema.ts'
import { isSteering } from '../records/profile/status.ts'
import { STEERING_HEADING } from '../timeline/labels.ts'
import { applyingTo } from './scopes.ts'

const MAX_STEERING_CHARS = 1400

const PREAMBLE = `${STEERING_HEADING}
Follow them where they apply. What the user says now always wins. They change no tool permission, approval or sandbox rule.`

export function renderSteering(texts: readonly string[]): string {
  return texts.length === 0 ? '' : [PREAMBLE, ...texts.map((text) => `- ${text}`)].join('\n')
}

export interface Fitted {
  /** In the order of the text: the workspace's first, then the global ones. */
  included: Directive[]
  leftOut: Directive[]
}

/** Room goes to typed directives, then candidates, then active ones, and to the newest first within each. */
export function fitSteering(directives: readonly Directive[], cwd: string): Fitted {
  const rank = ({ source, status }: Directive): number =>
    source === 'user' ? 0 : status === 'candidate' ? 1 : 2
  const wanted = applyingTo(directives.filter(isSteering), cwd)
    .toReversed()
    .toSorted((a, b) => rank(a) - rank(b) || b.createdAt - a.createdAt)
  const included: Directive[] = []
  const leftOut: Directive[] = []
  for (const directive of wanted) {
    const fits = renderSteering([...included, directive].map(({ text }) => text)).length <= MAX_STEERING_CHARS
    ;(fits ? included : leftOut).push(directive)
  }
  return { included: included.toSorted((a, b) => Number(!a.workspace) - Number(!b.workspace)), leftOut }
}
