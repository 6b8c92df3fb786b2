import type { Finding, Wanted } from './grade.ts'
import type { Stage } from './stage.ts'

export const PROMPTS = [
  'listening',
  'checks',
  'judging',
  'analysis',
  'distillation',
  'review',
  'improve',
] as const

export type PromptName = (typeof PROMPTS)[number]

export interface Case {
  /** Begins with the prompt's name and a slash. */
  id: string
  prompt: PromptName
  /** The case as it is written in `cases/`. */
  given: object
  wanted: Wanted[]
  /** Sets the scene, has Tacit make its call, and reads what Tacit kept of the answer. Throws Tacit's failure. */
  ask(stage: Stage): Promise<Finding[]>
}

/** How one prompt is measured. */
export interface Measure<Given> {
  wanted(given: Given): Wanted[]
  ask(stage: Stage, given: Given): Promise<Finding[]>
}

export function casesOf<Given extends object>(
  prompt: PromptName,
  measure: Measure<Given>,
  written: Record<string, Given>,
): Case[] {
  return Object.entries(written).map(([name, given]) => ({
    id: `${prompt}/${name}`,
    prompt,
    given,
    wanted: measure.wanted(given),
    ask: (stage) => measure.ask(stage, given),
  }))
}
