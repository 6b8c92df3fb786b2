/* oxlint-disable no-control-regex -- control characters are the subject */
const ESCAPES = /(?:\x1b\[|\x9b)[0-?]{0,64}[ -/]{0,8}[@-~]|\x1b[\]PX^_][^\x07\x1b]{0,2048}(?:\x07|\x1b\\)/g
const CONTROLS = /[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]/gu

/** Without terminal escapes, control characters or direction overrides. Line breaks and tabs stay. */
export function plain(text: string): string {
  return text
    .replace(ESCAPES, '')
    .replace(/\r\n|[\r\v\f\x85\u2028\u2029]/g, '\n')
    .replace(CONTROLS, '')
}

export function oneLine(text: string): string {
  return plain(text).replace(/\s+/g, ' ').trim()
}
