import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { writeLog } from '../scripts/lab/logs.ts'
import type { TurnScript } from '../scripts/lab/logs.ts'
import type { Route } from '../src/core/base/route.ts'
import type { Tacit } from '../src/core/context/tacit.ts'
import { newDirective } from '../src/core/directives/lifecycle.ts'
import { editDirectives } from '../src/core/directives/settle.ts'

/** A directive that the user has before the case begins. By default it was typed, for the workspace `shop`. */
export type Seed = string | { text: string; workspace?: string; everywhere?: true; distilled?: true }

/** Directives are numbered in the order in which a case lists them, oldest first. */
export const seedId = (index: number): string => `d${index + 1}`

export const SESSION = 'conversation'

const HOUR_MS = 3_600_000

/** The throwaway store, workspaces and conversation of one case. */
export class Stage {
  readonly tacit: Tacit
  readonly route: Route
  readonly #home: string

  constructor(tacit: Tacit, home: string, route: Route) {
    this.tacit = tacit
    this.#home = home
    this.route = route
  }

  workspace(name = 'shop'): string {
    const folder = join(this.#home, 'work', name)
    // A checkout of its own, so that no rule file above the temporary folder is read.
    mkdirSync(join(folder, '.git'), { recursive: true })
    return folder
  }

  async seed(seeds: readonly Seed[] = []): Promise<void> {
    const { tacit } = this
    await tacit.store.write((tx) =>
      editDirectives(tacit, tx, ({ profile, now }) => {
        for (const [index, seed] of seeds.entries()) {
          const { text, workspace, everywhere, distilled }: Exclude<Seed, string> =
            typeof seed === 'string' ? { text: seed } : seed
          const scope = everywhere ? '' : this.workspace(workspace)
          const at = now - (seeds.length - index + 1) * HOUR_MS
          const directive = newDirective(profile, at, text, scope, distilled ? 'distilled' : 'user')
          Object.assign(directive, { id: seedId(index), status: 'active' })
        }
      }),
    )
  }

  /** Writes the log of the conversation `SESSION`. */
  converse(turns: TurnScript[]): void {
    writeLog(this.#home, { id: SESSION, cwd: this.workspace(), startAt: this.tacit.now() - HOUR_MS, turns })
  }
}

export const bash = (command: string, error = false): NonNullable<TurnScript['tools']>[number] => ({
  name: 'bash',
  args: JSON.stringify({ command }),
  error,
})

export const write = (path: string, content: string): NonNullable<TurnScript['tools']>[number] => ({
  name: 'write',
  args: JSON.stringify({ file_path: path, content }),
})
