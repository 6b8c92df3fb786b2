import type * as z from 'zod'

type Container = Record<PropertyKey, unknown>

const isContainer = (value: unknown): value is Container => typeof value === 'object' && value !== null

/** Called for each removed field, so that a file can correct a default that would be unsafe. */
export type OnLoss = (holder: Container, key: PropertyKey) => void

/** Removes the value at `path`. If that is already missing, it removes the nearest parent instead. */
function takeOut(root: unknown, path: readonly PropertyKey[], onLoss?: OnLoss): boolean {
  const [key, ...rest] = path
  if (key === undefined || !isContainer(root) || !Object.hasOwn(root, key)) return false
  if (takeOut(root[key], rest, onLoss)) return true
  if (Array.isArray(root)) root.splice(Number(key), 1)
  else delete root[key]
  onLoss?.(root, key)
  return true
}

/**
 * Parses as much of `json` as fits the schema: a bad field falls back to its default, and an entry
 * that cannot do without it is left out. Undefined when nothing can be kept. Changes `json`.
 */
export function salvage<T>(
  schema: z.ZodType<T>,
  json: unknown,
  onLoss?: OnLoss,
): { value: T | undefined; whole: boolean } {
  for (let whole = true; ; whole = false) {
    const result = schema.safeParse(json)
    if (result.success) return { value: result.data, whole }
    // In reverse order, and one removal for each list entry, so that a removal never shifts a later path.
    const paths = result.error.issues.map(({ path }) => path).toReversed()
    const entryOf = (path: PropertyKey[]): string =>
      path.slice(0, path.findIndex((key) => typeof key === 'number') + 1 || path.length).join('.')
    const removals = [...new Map(paths.map((path) => [entryOf(path), path])).values()]
    if (!removals.map((path) => takeOut(json, path, onLoss)).includes(true))
      return { value: undefined, whole: false }
  }
}
