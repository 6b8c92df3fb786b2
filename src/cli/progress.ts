import type { Progress } from '../core/context/tacit.ts'
import { meter } from './render/charts.ts'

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
