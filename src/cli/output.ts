import { writeSync } from 'node:fs'
import { oneLine } from '../core/base/text/plain.ts'
import { errorCode } from '../core/store/files.ts'
import { painter } from './render/style.ts'
import type { Style } from './render/style.ts'

/** Nothing here calls `process.exit`, so a slow pipe gets every byte. A reader that closes the pipe early is not an error. */
function write(stream: NodeJS.WriteStream, text: string | Buffer): void {
  if (stream.listenerCount('error') === 0) {
    stream.on('error', (error) => {
      if (errorCode(error) === 'EPIPE' || stream === process.stderr) return
      process.once('exit', () => (process.exitCode = 1))
      note(error.message)
    })
  }
  if (!stream.destroyed) stream.write(text)
}

export const print = (text: string): void => write(process.stdout, text)

/** Writes to the file descriptor, because creating `process.stdout` takes a tenth of a quick command's time. The stream is the fallback. */
function printDirectly(text: string): void {
  if (process.platform === 'win32') return print(text)
  let rest = Buffer.from(text)
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(1, rest))
  } catch {
    write(process.stdout, rest)
  }
}

/** Also escapes C1 controls and direction overrides, which `JSON.stringify` leaves for the terminal to obey. */
export const toJson = (value: unknown, indent = 0): string =>
  JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )

export const printJson = (value: unknown): void => printDirectly(`${toJson(value, 2)}\n`)

/** Prints a line on stderr, so that it stays out of piped output. */
export const note = (text: string): void => write(process.stderr, `${oneLine(text)}\n`)

export function complain(label: string, text: string, style: Style): void {
  write(process.stderr, `${painter(process.stderr)(label, style)} ${oneLine(text)}\n`)
}
