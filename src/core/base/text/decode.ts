/** Bytes as a browser reads them: UTF-8, or what a byte-order mark names. */
export { legacyHookDecode as decode } from '@exodus/bytes/encoding-lite.js'
