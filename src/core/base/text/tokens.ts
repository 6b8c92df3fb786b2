/** DeepSeek's rule of thumb: 0.3 tokens for a Latin character, and 0.6 for a Chinese one. */
export function estimateTokens(text: string): number {
  return Math.ceil(0.3 * (text.length + (text.match(/\p{Script=Han}/gu)?.length ?? 0)))
}
