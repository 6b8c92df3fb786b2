// What each feature needs from the harness, so that a release which renames or drops something is noticed.

/** What the plugin can see the harness do. */
export const SIGHTS = [
  // Proof that the harness is in use.
  'first-step',
  'completed-turn',
  'web-turn',
  'tool-turn',
  'turn-owed-steering',
  // What should then be seen too.
  'session-event',
  'folded-turn',
  'entering-prompt',
  'answer',
  'assembly',
  'steered-turn',
  'pre-execute',
  'post-execute',
  'turn-stopping',
  'llm',
  'commands',
  'routes',
  'feedback',
  // What should never be seen. Rename it when Tacit learns a new tool, so that its count starts again.
  'unknown-write',
] as const

export type Sight = (typeof SIGHTS)[number]

/** A sight is counted up to this. One or two turns can lack an answer or a prompt by chance. */
export const ENOUGH = 3

/** After any one of `after` has been seen often enough, all of `needs` must have been seen once. */
const FEATURES = {
  turns: { after: ['completed-turn', 'first-step'], needs: ['folded-turn'] },
  answers: { after: ['completed-turn'], needs: ['answer'] },
  steering: { after: ['completed-turn'], needs: ['assembly'] },
  section: { after: ['turn-owed-steering'], needs: ['steered-turn'] },
  notes: { after: ['completed-turn'], needs: ['entering-prompt'] },
  checks: { after: ['tool-turn'], needs: ['pre-execute', 'post-execute', 'turn-stopping'] },
  model: { after: ['completed-turn'], needs: ['llm'] },
  command: { after: ['web-turn'], needs: ['commands'] },
  pages: { after: ['web-turn'], needs: ['routes'] },
  thumbs: { after: ['web-turn'], needs: ['feedback'] },
  events: { after: ['folded-turn'], needs: ['session-event'] },
} satisfies Record<string, { after: Sight[]; needs: Sight[] }>

export type Feature = keyof typeof FEATURES | 'writes'

/** A sight that has no count was not watched for, by an older Tacit, and so is not missed. */
export function brokenFeatures(counts: Partial<Record<Sight, number>>): Feature[] {
  const missing = (Object.keys(FEATURES) as (keyof typeof FEATURES)[]).filter((feature) => {
    const { after, needs } = FEATURES[feature]
    return after.some((sight) => (counts[sight] ?? 0) >= ENOUGH) && needs.some((sight) => counts[sight] === 0)
  })
  return counts['unknown-write'] ? [...missing, 'writes'] : missing
}

/** The shipped agent presets that keep plugins' sections. `minimal` drops them, and a user's own preset may. */
export const keepsSections = (preset = 'standard'): boolean =>
  ['standard', 'code', 'ptc', 'cordis'].includes(preset)
