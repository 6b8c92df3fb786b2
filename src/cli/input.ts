import { oneLine } from '../core/base/text/plain.ts'
import { MAX_FILE_BYTES, readUserFile, textOfFile } from '../core/store/user-files.ts'
import { absolutePath } from '../core/store/workspaces.ts'
import { failedWith } from './errors.ts'
import type { T } from './i18n/words.ts'
import { note } from './output.ts'

export const MEGABYTE = 1024 * 1024

/** Throws as soon as the input is over the limit, without reading the rest. */
export async function readStdin(t: T, limit = MAX_FILE_BYTES): Promise<Buffer> {
  if (process.stdin.isTTY) note(t('input.typing'))
  const chunks: Buffer[] = []
  let length = 0
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    length += chunk.length
    if (length > limit) {
      const message = t('input.tooLarge', { limit: limit / MEGABYTE })
      throw failedWith('too-large', message, message)
    }
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

export const stdinText = async (t: T, limit?: number): Promise<string> =>
  textOfFile('stdin', await readStdin(t, limit))

/** A file's text, or the standard input's for `-`. */
export async function fileText(t: T, file: string): Promise<string> {
  if (file === '-') return stdinText(t)
  const bytes = readUserFile(absolutePath(file))
  if (!bytes) throw failedWith('bad-file', t('input.noFile', { file }), file)
  return textOfFile(file, bytes)
}

export const isInteractive = (): boolean => process.stdin.isTTY && process.stderr.isTTY

/** Asks on the terminal. Undefined if the input is closed instead, as Ctrl-C and Ctrl-D do. */
export async function askLine(question: string): Promise<string | undefined> {
  const { createInterface } = await import('node:readline')
  const lines = createInterface({ input: process.stdin, output: process.stderr })
  const reply = await new Promise<string | undefined>((resolve) => {
    lines.once('close', () => resolve(undefined)).question(`${oneLine(question)} `, resolve)
  })
  lines.close()
  return reply?.trim()
}

/** Asks a yes-or-no question on the terminal. Ctrl-C and Ctrl-D end the command. */
export async function agrees(t: T, question: string): Promise<boolean> {
  const reply = await askLine(`${question} [y/N]`)
  if (reply === undefined) throw failedWith('declined', t('confirm.stopped'))
  return /^(?:y|yes|是)$/i.test(reply)
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** While the work runs, a signal calls `handler` and does not kill the process. */
export function onSignal<Value>(handler: NodeJS.SignalsListener, work: () => Promise<Value>): Promise<Value> {
  for (const signal of SIGNALS) process.on(signal, handler)
  return work().finally(() => SIGNALS.forEach((signal) => process.off(signal, handler)))
}
