import type { FinishStep } from './matching/match.ts'

/** The `finish` checks whose commands have not all run since a matching file changed. It lasts for one turn. */
export class Dues {
  readonly #waiting = new Map<string, Set<number>>()

  /** Takes the steps of a call that really ran. */
  apply(steps: readonly FinishStep[]): void {
    for (const step of steps) {
      if ('due' in step) this.#waiting.set(step.id, new Set(Array(step.due).keys()))
      else this.#waiting.get(step.id)?.delete(step.index)
    }
  }

  has(id: string): boolean {
    return Boolean(this.#waiting.get(id)?.size)
  }
}
