import { hash } from 'node:crypto'

/** Uniform in [0, 1), and the same sequence for the same seed. */
export function seededRandom(seed: string): () => number {
  let count = 0
  return () => Number.parseInt(hash('sha1', `${seed}:${count++}`).slice(0, 12), 16) / 2 ** 48
}
