export type Dialect = 'bash' | 'powershell'

/** What a call puts into a file. */
export type Content =
  | { how: 'replace' | 'append'; text: string }
  | { how: 'edit'; old: string; text: string; everywhere: boolean }

export interface FileWrite {
  path: string
  /** Left out if the text is not known, or is longer than `MAX_TEXT_CHARS`. */
  content?: Content | undefined
}

/** A tool call that can run, read or change something. Its paths are as the agent wrote them. */
export type Action =
  | { kind: 'shell'; dialect: Dialect; command: string; workdir: string }
  /** In the order in which they change. A patch can change several in one call. */
  | { kind: 'files'; files: FileWrite[] }
  | { kind: 'read'; paths: string[] }

/** Longer commands and texts are not read, so that no call can hold up the harness. */
export const MAX_COMMAND_CHARS = 64_000
export const MAX_TEXT_CHARS = 200_000
export const MAX_PATH_CHARS = 1024

/** How long a turn's end waits for an armed judged check. */
export const JUDGED_WAIT_MS = 10_000

/** What became of a call. One that a check turned back did not run, and is no tool error. */
export type Outcome = 'ran' | 'failed' | 'turned-back'

/** An action as a log shows it. */
export interface LoggedAction {
  action: Action
  seq: number
  time: number
  outcome: Outcome
  /** It replaced a file that was already there, whose text the log does not hold. */
  overwrote: boolean
}
