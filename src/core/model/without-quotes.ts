/** Long enough to tell something about the text that it is from. */
const WORD = /\p{Script=Han}{2,}|[\p{L}\p{N}]{4,}/gu

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return value instanceof Object ? Object.values(value).flatMap(textsIn) : []
}

/** A provider's error can quote the request. Errors are stored and logged, so the request's words are taken out. */
export function withoutQuotes(message: string, input: object): string {
  const sent = textsIn(input).join('\n')
  return message.replace(WORD, (word) => (sent.includes(word) ? '…' : word))
}
