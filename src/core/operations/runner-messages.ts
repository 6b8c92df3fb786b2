import type { Progress } from '../context/tacit.ts'

// What the command and its short-lived harness say to each other, as lines of JSON on the harness's stdio.

/** The one line in. The end of the input means "stop", so the work never outlives the command. */
export interface RunnerRequest {
  name: string
  input: unknown
  row: unknown
}

export type RunnerMessage = { ready: true } | { progress: Progress } | { answer: unknown }

/** Starts each line out, since other plugins can print too. */
export const RUNNER_PREFIX = 'tacit-runner:'
