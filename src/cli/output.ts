import { oneLine } from '../core/base/text/plain.ts'
import type { Progress } from '../core/context/tacit.ts'
import { errorCode } from '../core/store/files.ts'
import { meter } from './render/format.ts'
import { painter } from './render/style.ts'
import type { Style } from './render/style.ts'

/** Nothing here calls `process.exit`, so a slow pipe gets every byte. A reader that closes the pipe early is not an error. */
function write(stream: NodeJS.WriteStream, text: string): void {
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

/** Also escapes C1 controls and direction overrides, which `JSON.stringify` leaves for the terminal to obey. */
export const toJson = (value: unknown, indent = 0): string =>
  JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )

export const printJson = (value: unknown): void => print(`${toJson(value, 2)}\n`)

/** Prints a line on stderr, so that it stays out of piped output. */
export const note = (text: string): void => write(process.stderr, `${oneLine(text)}\n`)

export function complain(label: string, text: string, style: Style): void {
  write(process.stderr, `${painter(process.stderr)(label, style)} ${oneLine(text)}\n`)
}

export interface ProgressBar {
  show(label: string, progress?: Progress): void
  end(): void
}

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'

/** On stderr, and only on a terminal. It redraws with a carriage return alone, so it needs no escapes. */
export function progressBar(first: string): ProgressBar {
  const { stderr } = process
  if (!stderr.isTTY) return { show: () => {}, end: () => {} }
  const blank = `\r${' '.repeat(Math.min(58, (stderr.columns || 60) - 1))}\r`
  let text = first
  let frame = 0
  const timer = setInterval(
    () => stderr.write(`${blank}${SPINNER[frame++ % SPINNER.length]} ${text}`),
    100,
  ).unref()
  return {
    show(label, progress) {
      text = progress?.total
        ? `${label} ${meter(progress.done / progress.total, 20)} ${progress.done}/${progress.total}`
        : label
    },
    end() {
      clearInterval(timer)
      if (frame > 0) stderr.write(blank)
    },
  }
}
