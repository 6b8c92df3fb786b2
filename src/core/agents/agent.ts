import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import type { RowGap } from '../base/settings.ts'
import type { Action } from '../timeline/action.ts'
import type { ConversationsPort } from '../timeline/port.ts'
import type { LogFormat } from './messages.ts'

// What an agent's folder gives the registry. `home` is always the folder that holds Tacit's store.
// A part that returns a promise of code is loaded on first use, so that it costs other commands nothing.

/** An optional part is one that Tacit cannot use with every agent. */
export interface Agent {
  /** The files and folders where it keeps its logs. They need not exist. */
  logPaths(home: string): string[]
  logFormat(): Promise<LogFormat>
  /** Undefined for a call that only reads, for an unknown tool, and for arguments of the wrong shape. */
  readAction?(tool: string, args: unknown): Action | undefined
  ruleFiles?: RuleFiles
  setup?: Setup
}

/** The agent that Tacit runs inside. `Sight` and `Feature` are its own names for what the plugin sees and does. */
export interface Harness<Sight extends string, Feature extends string> extends Required<Agent> {
  /** The one given, else the one that the environment names, else the usual one. */
  home(given?: string): string
  config: {
    profiles(this: void, home: string): string[]
    folderOf(this: void, home: string, profile: string): string
    read(home: string, profile?: string): Promise<Row>
    /** Whether nothing in the home changes the default model that it is shipped with. */
    hasUsualRoute(home: string): boolean
  }
  conversations(home: string): ConversationsPort
  /** It keeps conversations where only its own process can read them, so its logs may be stale. */
  hasSessionDatabase(home: string): boolean
  command(): Promise<Commands>
  releases: {
    tested: string
    isTooOld(version: string): boolean
    /** The release that `file` belongs to, or an empty string if it is in none. */
    at(file: string): string
  }
  /** How Tacit notices that a release no longer does what a feature waits for. */
  features: {
    sights: readonly Sight[]
    /** A sight is counted up to this. */
    enough: number
    broken(counts: Partial<Record<Sight, number>>): Feature[]
  }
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

/** Puts Tacit into an agent, takes it out, and says where it is. A profile is one set of the agent's settings. */
export interface Setup {
  /** The profiles that have Tacit, or any part of it. */
  installs(home: string): (Install & { profile: string })[]
  choices(home: string): ProfileChoice[]
  kindOf(profile: string): ProfileChoice['kind']
  inspect(folder: string): Install
  /** When the profile in `folder` last gained or lost a plugin. */
  changedAt(folder: string): number
  /** Installs or upgrades the package in `source`. Both return false if there was nothing to change. */
  add(home: string, profile: string, source: string): Promise<boolean>
  remove(home: string, profile: string): Promise<boolean>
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
