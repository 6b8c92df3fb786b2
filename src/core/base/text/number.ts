/**
 * A number as people type it: `0.5`, `0,5`, `$2` or in full-width digits. Undefined for anything else, and for
 * `1,500`, where the comma could mean thousands or decimals.
 */
export function parseNumber(typed: string): number | undefined {
  const text = typed
    .normalize('NFKC')
    .trim()
    .replace(/^\$\s*/, '')
    .replace('。', '.')
  if (!/^-?(?:\d+[.,]?\d*|[.,]\d+)$/.test(text) || /^-?[1-9]\d{0,2},\d{3}$/.test(text)) return undefined
  return Number(text.replace(',', '.'))
}
