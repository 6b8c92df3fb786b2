const han = (text: string): number => text.match(/\p{Script=Han}/gu)?.length ?? 0

/** What a rewrite has lost of its draft, in words for the model's second try; undefined if nothing. */
export function lossIn(draft: string, rewrite: string, masks: readonly string[]): string | undefined {
  const command = /^\/[\w:-]+(?=\s|$)/.exec(draft.trimStart())?.[0]
  if (command && rewrite.split(/\s/, 1)[0] !== command) return `it must begin with ${command}`
  const paths =
    draft.match(/(?<![\w@])@(?:[\p{L}\d_./~-]{1,200}?\.[A-Za-z]\w*(?![\w./])|[\w./~-]*\w)/gu) ?? []
  const missing = [...new Set([...paths, ...masks])].find((kept) => !rewrite.includes(kept))
  if (missing) return `it must keep ${missing.slice(0, 100)}`
  if (/[?？]$/.test(draft.trimEnd()) && !/[?？]/.test(rewrite)) return 'it must stay a question'
  const translated = han(draft) > 0 ? han(rewrite) === 0 : han(rewrite) > rewrite.length / 3
  return translated ? "it must keep the draft's language" : undefined
}
