import { isUtf8 } from 'node:buffer'
import { redact } from '../../core/base/text/redact.ts'
import { textOfFile } from '../../core/store/user-files.ts'
import { success } from '../command.ts'
import type { Command } from '../command.ts'
import { MEGABYTE, readStdin } from '../input.ts'
import { print } from '../output.ts'

const LIMIT = 64 * MEGABYTE

/** The input is read whole, since a private key spans lines. */
export const redactStdin: Command = async ({ t }, _args, { json }) => {
  const bytes = await readStdin(t, LIMIT)
  // UTF-8 passes through byte for byte, with its byte-order mark. Other bytes are decoded or refused, because a secret in them would be missed.
  const text = redact(isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : textOfFile('stdin', bytes))
  if (json) return { json: success({ text }), text: () => [] }
  print(text)
  return 0
}
