import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'

/** Bytes as a browser reads them: UTF-8, or what a byte-order mark names. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes)
}
