import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import type { RowGap } from '../base/settings.ts'
import type { LogFormat } from './messages.ts'

// What an agent's folder gives the registry. `home` is always the folder that holds Tacit's store.
// A part that returns a promise of code is loaded on first use, so that it costs other commands nothing.

/** An optional part is one that Tacit cannot use with every agent. */
export interface Agent {
  /** The files and folders where it keeps its logs. They need not exist. */
  logPaths(home: string): string[]
  logFormat(): Promise<LogFormat>
  ruleFiles?: RuleFiles
}

export interface RuleFile {
  path: string
  bytes: number
}

/** The files of instructions that an agent reads by itself, such as `AGENTS.md`. */
export interface RuleFiles {
  /** Those of a conversation at `cwd`, from its checkout's root down. */
  at(cwd: string): RuleFile[]
  /** It reads this much of them in all. */
  maxBytes: number
  /** Those that a conversation at `cwd` is sure to get whole, the home's own included. */
  readWholeAt(home: string, cwd: string): string[]
  /** Those that it may get, in whole or in part, from any release. */
  mayReadAt(home: string, cwd: string): string[]
}

export interface InstallFault {
  kind: 'no-profile' | 'not-installed' | 'not-registered' | 'not-declared' | 'missing-file' | 'nested-harness'
  subject: string
}

export interface Install {
  folder: string
  /** The plugin's version, or null if its package is not there. */
  version: string | null
  /** The profile's list of bundles has it, so the harness will try to load it. */
  registered: boolean
  faults: InstallFault[]
}

export interface ProfileChoice {
  profile: string
  kind: 'web' | 'headless' | 'desktop' | 'custom'
  hasPlugin: boolean
  /** Offered by default: a standard profile, or one that has Tacit and so needs the upgrade. */
  usual: boolean
}

/** Tacit's entry in the harness's YAML config (its "row"), merged as the harness would merge it for one harness profile. */
export interface Row {
  profile: string
  config: unknown
  disabled: boolean
  gap: RowGap | undefined
}

/** Finds and starts an agent's own command. */
export interface Commands {
  /** The first that runs. A command that the user named is never replaced by another. */
  find(home: string, wish?: Wish): Promise<AgentCommand>
  /** Makes `find` use this file from now on. */
  remember(home: string, file: string): void
  /** Starts the agent with no task, as a host for one module of Tacit's, which then has the user's credentials. */
  host(home: string, command: AgentCommand, moduleUrl: string): Hosted
  /** The line of the command's output that names the error. */
  causeIn(output: string): string
}

/** Where a command was found, in the order of preference. */
export type Source = 'setting' | 'path' | 'profiles' | 'desktop' | 'npx'

export interface Launcher {
  source: Source
  /** A program, or a script for Node. */
  file: string
}

export interface AgentCommand extends Launcher {
  version: string
}

export interface Wish {
  /** A path that overrides both the setting and the search. */
  command?: string | undefined
  profile?: string
}

export interface Hosted {
  child: ChildProcessWithoutNullStreams
  /** Removes the files that it needed to start. */
  cleanUp(): void
}
