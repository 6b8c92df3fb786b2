/** Calls `make` once for each key, and starts afresh once it has `atMost` results. */
export function remembered<Key, Value>(make: (key: Key) => Value, atMost = Infinity): (key: Key) => Value {
  const known = new Map<Key, Value>()
  return (key) => {
    if (known.size > atMost) known.clear()
    const value = known.get(key) ?? make(key)
    known.set(key, value)
    return value
  }
}
