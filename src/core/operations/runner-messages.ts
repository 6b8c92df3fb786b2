import type { Progress } from '../context/tacit.ts'

// What the command and its short-lived harness say to each other, as lines of JSON on the harness's stdio.

/** The only line that the command sends. Closing stdin stops the work, so it never outlives the command. */
export interface RunnerRequest {
  name: string
  input: unknown
  row: unknown
}

export type RunnerMessage = { ready: true } | { progress: Progress } | { answer: unknown }

/** Marks the runner's lines on stdout, where other plugins may print too. */
export const RUNNER_PREFIX = 'tacit-runner:'
