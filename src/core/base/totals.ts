const NO_TOKENS = {
  /** Excludes cached input tokens. */
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  /** A part of `outputTokens`, never added to it. */
  reasoningTokens: 0,
}

const NO_CALLS = {
  attempts: 0,
  billedCalls: 0,
  /** Failed calls that were billed, or may have been. Each is also a billed or an unmetered call. */
  failedCalls: 0,
  /** Calls for which no tokens were reported. */
  unmeteredCalls: 0,
  /** The unmetered calls that are known to have cost nothing, because the provider turned them down. */
  refusedCalls: 0,
  unpricedCalls: 0,
  usdKnown: 0,
  failedUsd: 0,
  /** What the unpriced and unmetered calls count for against the limits. It is not included in `usdKnown`. */
  assumedUsd: 0,
}

export type Tokens = typeof NO_TOKENS
export type Totals = typeof NO_CALLS & { tokens: Tokens }
export type Buckets = Record<string, Totals>

export const TOKEN_KEYS = Object.keys(NO_TOKENS) as (keyof Tokens)[]
export const TOTAL_KEYS = Object.keys(NO_CALLS) as (keyof typeof NO_CALLS)[]

export const zeroTokens = (): Tokens => ({ ...NO_TOKENS })
export const zeroTotals = (): Totals => ({ ...NO_CALLS, tokens: zeroTokens() })

/** An object with one value for each of `keys`. */
export function byKey<Key extends string, T>(keys: readonly Key[], valueOf: (key: Key) => T): Record<Key, T> {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, T>
}

export function sumOf<Key extends string>(items: readonly Record<Key, number>[], key: Key): number {
  return items.reduce((sum, item) => sum + item[key], 0)
}

export const sumTokens = (a: Tokens, b: Tokens): Tokens => byKey(TOKEN_KEYS, (key) => a[key] + b[key])

export function inputTokensOf(tokens: Tokens): number {
  return tokens.inputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens
}

export function tokenCount(tokens: Tokens): number {
  return inputTokensOf(tokens) + tokens.outputTokens
}

/** Adds in place, so that a stored bucket keeps its other fields. */
export function addTotals(into: Totals, more: Totals): Totals {
  for (const key of TOTAL_KEYS) into[key] += more[key]
  for (const key of TOKEN_KEYS) into.tokens[key] += more.tokens[key]
  return into
}

export function sumTotals(parts: readonly Totals[]): Totals {
  return parts.reduce(addTotals, zeroTotals())
}

/** Does nothing for an empty key. */
export function addToBucket(buckets: Buckets, key: string, more: Totals): void {
  if (key === '' || key === '__proto__') return
  buckets[key] = addTotals((Object.hasOwn(buckets, key) && buckets[key]) || zeroTotals(), more)
}

/** An attempt with usage was billed, and one without is unmetered, whatever its status. */
export function totalsOf(attempt: {
  usage: Tokens | null
  priced: { usd: number } | null
  status: string
  assumedUsd?: number | undefined
  day?: string | undefined
}): Totals {
  const { usage, priced, assumedUsd } = attempt
  const failed = attempt.status === 'failed'
  const one = { ...zeroTotals(), attempts: 1, assumedUsd: assumedUsd ?? 0 }
  if (!usage) {
    const mayBeBilled = assumedUsd !== undefined
    // Tacit 0.x stored neither `day` nor `assumedUsd`, so whether its failures were billed is unknown.
    const refused = failed && !mayBeBilled && attempt.day !== undefined
    return {
      ...one,
      unmeteredCalls: 1,
      refusedCalls: Number(refused),
      failedCalls: Number(failed && mayBeBilled),
    }
  }
  const usd = priced?.usd ?? 0
  return {
    ...one,
    billedCalls: 1,
    failedCalls: Number(failed),
    unpricedCalls: Number(!priced),
    tokens: usage,
    usdKnown: usd,
    failedUsd: failed ? usd : 0,
  }
}

/** How many calls are missing from `usdKnown` because their price or their token count is unknown. */
export function unknownCalls({
  unpricedCalls,
  unmeteredCalls = 0,
  refusedCalls = 0,
}: Pick<Totals, 'unpricedCalls'> & Partial<Totals>): number {
  return unpricedCalls + unmeteredCalls - refusedCalls
}
