export interface Tokens {
  /** Without the cached ones. */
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
  /** Billed and failed; also counted in `billedCalls` and `usdKnown`. */
  failedCalls: number
  unmeteredCalls: number
  unpricedCalls: number
  tokens: Tokens
  usdKnown: number
  failedUsd: number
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
    unpricedCalls: 0,
    tokens: zeroTokens(),
    usdKnown: 0,
    failedUsd: 0,
  }
}

/** Adds in place, so that a stored bucket keeps its other fields. */
export function addTotals(into: Totals, more: Totals): Totals {
  into.attempts += more.attempts
  into.billedCalls += more.billedCalls
  into.failedCalls += more.failedCalls
  into.unmeteredCalls += more.unmeteredCalls
  into.unpricedCalls += more.unpricedCalls
  Object.assign(into.tokens, sumTokens(into.tokens, more.tokens))
  into.usdKnown += more.usdKnown
  into.failedUsd += more.failedUsd
  return into
}

export function sumTotals(parts: readonly Totals[]): Totals {
  return parts.reduce(addTotals, zeroTotals())
}

/** An empty key makes no bucket. */
export function addToBucket(buckets: Buckets, key: string, more: Totals): void {
  if (key === '' || key === '__proto__') return
  buckets[key] = addTotals((Object.hasOwn(buckets, key) && buckets[key]) || zeroTotals(), more)
}

/** Totals follow an attempt's usage, not its status: with usage it was billed, without it is unmetered. */
export function totalsOf(attempt: {
  usage: Tokens | null
  priced: { usd: number } | null
  status: string
}): Totals {
  if (!attempt.usage) return { ...zeroTotals(), attempts: 1, unmeteredCalls: 1 }
  const usd = attempt.priced?.usd ?? 0
  const failed = attempt.status === 'failed'
  return {
    attempts: 1,
    billedCalls: 1,
    failedCalls: Number(failed),
    unmeteredCalls: 0,
    unpricedCalls: Number(!attempt.priced),
    tokens: attempt.usage,
    usdKnown: usd,
    failedUsd: failed ? usd : 0,
  }
}
