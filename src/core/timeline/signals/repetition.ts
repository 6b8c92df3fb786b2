import type { Parts } from './own-words.ts'

const MIN_TOKENS = 5
/** A prompt this long may have been clipped, in the middle of a word. */
const MAYBE_CLIPPED = 150

/** Routine steps are asked for again because there is new work, not because they went wrong. */
const ROUTINE =
  /^(?:(?:ok|please|now|yes),? ){0,3}(?:commit|push|run|rerun|deploy|continue|proceed|next|git)\b|^请?(?:继续|提交|推送|运行|下一)|\bnext (?:task|step|one|item)\b/

/** Words, or single characters in Chinese, which has no spaces. */
function tokens(words: string): string[] {
  return words.match(/[a-z\d]+|[\u4e00-\u9fff]/g) ?? []
}

/**
 * Whether a message repeats the whole of the previous request, whatever its case and punctuation.
 * One that swaps a word ("…the footer" for "…the header") or what it quotes is a new task.
 */
export function repeats(message: Parts, previous: Parts): boolean {
  if (message.own.length < previous.own.length * 0.8 || ROUTINE.test(message.own)) return false
  const request = tokens(previous.own)
  if (request.length < MIN_TOKENS || !message.pasted.includes(previous.pasted.trimEnd())) return false
  if (previous.own.length >= MAYBE_CLIPPED) request.pop()
  return ` ${tokens(message.own).join(' ')} `.includes(` ${request.join(' ')} `)
}
