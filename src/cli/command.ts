import type { Breakdown, RUN_STATUSES, Range } from '../core/records/usage/kinds.ts'
import type { Cli } from './cli.ts'
import type { Screen } from './render/screen.ts'

/** Every option of every command, as the parsers in `options.ts` leave it. */
export interface Options {
  json?: true
  csv?: true
  markdown?: true
  yes?: true
  home?: string
  profile?: string
  range?: Range
  since?: string
  until?: string
  by?: Breakdown
  type?: string
  status?: (typeof RUN_STATUSES)[number]
  model?: string
  workspace?: string
  session?: string
  page?: number
  pageSize?: number
  at?: number
  limit?: number
  window?: number
  dsh?: string
  report?: true
  force?: true
  dryRun?: true
  agentsMd?: true
  workspaceOnly?: true
  sync?: true
  from?: string
  read?: true
  skip?: number[]
  global?: true
  scope?: string
  search?: string
  stop?: true
  directive?: string
  withDirectives?: true
  reset?: true
  note?: string
  previous?: string
  command?: string[]
  path?: string[]
  text?: string
  in?: string[]
  after?: string[]
  run?: string
  arm?: true
  watch?: true
  auto?: true
  clear?: true
  try?: string
  backtest?: true
}

export type CsvRow = (string | number | boolean | null | undefined)[]

/** A command's result, in each format that it can be printed in. Only the requested format is built. */
export interface Result {
  json: { ok: boolean; [field: string]: unknown } | { ok: boolean }
  /** The operation returned `ok`, but a part of its work failed. */
  failed?: boolean
  text(screen: Screen): string[]
  /** The header comes first. */
  csv?(): CsvRow[]
}

/** A command that prints its own output returns its exit status. */
export type Command = (cli: Cli, args: string[], options: Options) => Promise<Result | number>

export const success = <Fields extends object>(
  fields: Fields,
): { ok: true; code: ''; detail: '' } & Fields => ({
  ok: true,
  ...fields,
  code: '',
  detail: '',
})
