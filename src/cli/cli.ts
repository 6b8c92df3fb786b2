import { harness } from '../core/agents/registry.ts'
import type { Row } from '../core/agents/registry.ts'
import type { Progress, Tacit } from '../core/context/tacit.ts'
import { createTacit } from '../core/operations/create.ts'
import { dispatch } from '../core/operations/table.ts'
import type { Answer, Input, Name, Success } from '../core/operations/table.ts'
import { sentences } from '../core/operations/views/parts.ts'
import { errorOf, explain, failedWith, misuse, needsYes } from './errors.ts'
import type { T } from './i18n/words.ts'
import { agrees, isInteractive } from './input.ts'
import type { Options } from './options.ts'
import { complain } from './output.ts'
import type { Block } from './render/layout.ts'
import { dim } from './render/style.ts'

/** A command's only way to core: the operations, run on the chosen home with the chosen profile's YAML row. */
export class Cli {
  readonly t: T
  readonly row: Row
  /** The harness's home folder. */
  readonly home: string
  readonly #tacit: Tacit
  #confirmed = ''
  /** The dashboard replaces this, because a line on stderr would be drawn over its screen. */
  warn = (text: string): void => complain(this.t('warning'), text, 'yellow')
  /** Returns only after a yes, typed or given as `--yes`. If the question is `optional`, a script goes on without one. */
  confirm: (question: string, optional?: 'optional') => Promise<void>
  onProgress = (_progress: Progress): void => {}

  constructor(t: T, home: string, row: Row, options: Options) {
    this.confirm = async (question, optional) => {
      if (options.yes || (optional && !isInteractive())) return
      if (!isInteractive()) throw needsYes(t('confirm.needed', { question }))
      if (!(await agrees(t, question))) throw failedWith('declined', t('confirm.declined'))
    }
    this.t = t
    this.row = row
    this.home = home
    this.#tacit = createTacit({
      home,
      row: row.config,
      rowGap: row.gap,
      profile: { name: row.profile, disabled: row.disabled },
      onProblem: (problem) => this.warn(explain(t, problem)),
      onProgress: (progress) => this.onProgress(progress),
    })
  }

  static async open(t: T, options: Options): Promise<Cli> {
    const { home: given, profile } = options
    const home = harness.harnessHome(given)
    // A mistyped name would silently drop that profile's exclusions and limits.
    if (profile !== undefined && !harness.profileNames(home).includes(profile))
      throw misuse(t('misuse.profile', { profile, home }), 'profile')
    const cli = new Cli(t, home, await harness.readRow(home, profile), options)
    const { gap } = cli.row
    if (gap?.cause === 'broken')
      cli.warn(t('doctor.row-broken', { place: gap.line ? `${gap.file}:${gap.line}` : gap.file }))
    return cli
  }

  /** Runs an operation, and returns its failure if it fails. */
  attempt<N extends Name>(name: N, input: Input<N>): Promise<Answer<N>> {
    return dispatch(this.#tacit, name, input)
  }

  close(): Promise<void> {
    if (this.#tacit.store.migrated) this.warn(this.t('condition.migrated'))
    return this.#tacit.store.close()
  }

  /** Runs an operation, and throws a `CommandError` if it fails. */
  async ask<N extends Name>(name: N, input: Input<N>): Promise<Success<N>> {
    const answer = await this.attempt(name, input)
    if (answer.ok) return answer
    if (answer.code === 'looks-secret') {
      const { text } = input as { text: string }
      if (text !== this.#confirmed)
        await this.confirm(sentences(this.t, explain(this.t, answer), this.t('secret.question')))
      this.#confirmed = text
      return this.ask(name, { ...(input as object), asTyped: true } as Input<N>)
    }
    const { gap } = this.row
    if (gap?.cause !== 'expression' || answer.code !== 'damaged-settings' || answer.detail !== gap.file)
      throw errorOf(this.t, answer)
    const values = { file: gap.file, keys: gap.keys.join(', ') }
    throw errorOf(this.t, answer, this.t('doctor.row-expression', values))
  }

  async directiveId(prefix: string): Promise<string> {
    return (await this.ask('directive-find', { prefix })).directive.id
  }

  async sessionId(given: string): Promise<string> {
    return (await this.ask('conversation-find', { given, cwd: process.cwd() })).sessionId
  }
}

export interface Csv {
  columns: readonly string[]
  rows: readonly object[]
}

/** A table with these fields of each row, under their own names. */
export const csvOf = <Row extends object>(
  columns: readonly (keyof Row & string)[],
  rows: readonly Row[],
): Csv => ({ columns, rows })

/** A command's result, in each format that it can be printed in. */
export interface Result {
  json: { ok: boolean; [field: string]: unknown } | { ok: boolean }
  /** The operation returned `ok`, but a part of its work failed. */
  failed?: boolean
  text: Block | Block[]
  /** A command to type next, such as the one that undoes this. The dashboard, which has keys, leaves it out. */
  hint?: string | false
  csv?: Csv
}

export const blocksOf = ({ text, hint }: Result): Block[] => [text, hint && dim(hint)].flat()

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
