/** Sets a value in a map that keeps only the `max` entries that were set last. */
export function keepLatest<T>(map: Map<string, T>, max: number, key: string, value: T): void {
  map.delete(key)
  for (const oldest of map.set(key, value).keys()) {
    if (map.size <= max) return
    map.delete(oldest)
  }
}
