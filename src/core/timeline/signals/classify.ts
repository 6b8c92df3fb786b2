import type { Cue } from './cues.ts'

export interface Reading {
  correction: boolean
  continuation: boolean
  cues: Cue[]
}

const MARKERS: [Cue, RegExp][] = [
  ['rejection', /^no[,.!]|that.?s not|^不对/],
  ['wrong-result', /\bwrong\b|错了|改错/],
  ['persistence', /\bstill\b|same issue|还是不/],
  ['redirection', /^actually\b|\bi said\b/],
]

export function classify(text: string, _previous?: string): Reading {
  const words = text.slice(0, 1000).trim().toLowerCase()
  const continuation = /^(?:ok|yes|yeah|go ahead|continue|do it|好的|继续|[ ,.!，。]){1,8}$/.test(words)
  const cues = MARKERS.filter(([, pattern]) => pattern.test(words)).map(([cue]) => cue)
  return { correction: cues.length > 0, continuation, cues }
}
