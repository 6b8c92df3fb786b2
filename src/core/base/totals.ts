export interface Tokens {
  /** Excludes cached input tokens. */
  inputTokens: number
  outputTokens: number
  cacheReadTokens: number
  cacheWriteTokens: number
  /** A part of `outputTokens`, never added to it. */
  reasoningTokens: number
}

export interface Totals {
  attempts: number
  billedCalls: number
  /** Failed calls that were billed, or may have been. Each is also a billed or an unmetered call. */
  failedCalls: number
  /** Calls for which no tokens were reported. */
  unmeteredCalls: number
  /** The unmetered calls that are known to have cost nothing, because the provider turned them down. */
  refusedCalls: number
  unpricedCalls: number
  tokens: Tokens
  usdKnown: number
  failedUsd: number
  /** What the unpriced and unmetered calls count for against the limits. It is not included in `usdKnown`. */
  assumedUsd: number
}

export type Buckets = Record<string, Totals>

export function zeroTokens(): Tokens {
  return { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, reasoningTokens: 0 }
}

export function sumTokens(a: Tokens, b: Tokens): Tokens {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
    cacheWriteTokens: a.cacheWriteTokens + b.cacheWriteTokens,
    reasoningTokens: a.reasoningTokens + b.reasoningTokens,
  }
}

export function inputTokensOf(tokens: Tokens): number {
  return tokens.inputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens
}

export function tokenCount(tokens: Tokens): number {
  return inputTokensOf(tokens) + tokens.outputTokens
}

export function zeroTotals(): Totals {
  return {
    attempts: 0,
    billedCalls: 0,
    failedCalls: 0,
    unmeteredCalls: 0,
    refusedCalls: 0,
    unpricedCalls: 0,
    tokens: zeroTokens(),
    usdKnown: 0,
    failedUsd: 0,
    assumedUsd: 0,
  }
}

/** Adds in place, so that a stored bucket keeps its other fields. */
export function addTotals(into: Totals, more: Totals): Totals {
  into.attempts += more.attempts
  into.billedCalls += more.billedCalls
  into.failedCalls += more.failedCalls
  into.unmeteredCalls += more.unmeteredCalls
  into.refusedCalls += more.refusedCalls
  into.unpricedCalls += more.unpricedCalls
  Object.assign(into.tokens, sumTokens(into.tokens, more.tokens))
  into.usdKnown += more.usdKnown
  into.failedUsd += more.failedUsd
  into.assumedUsd += more.assumedUsd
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
