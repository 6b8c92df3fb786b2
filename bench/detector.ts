// Scores the correction detector on labelled follow-up messages, one JSON object a line.
// Usage: node bench/detector.ts <file.jsonl> [--held-out]
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import * as z from 'zod'
import { classify } from '../src/core/timeline/signals/classify.ts'

const Row = z.object({
  text: z.string(),
  previous: z.string().nullish(),
  correction: z.boolean(),
  lang: z.string(),
  source: z.string(),
})
type Row = z.infer<typeof Row>

const TIMED_PASSES = 20

/** A bad row is named by its line and field only, so that no held-out text is ever printed. */
function readRows(path: string): Row[] {
  return readFileSync(path, 'utf8')
    .split('\n')
    .flatMap((line, index) => {
      if (line.trim() === '') return []
      let json: unknown
      try {
        json = JSON.parse(line)
      } catch {
        throw new Error(`Line ${index + 1} is not JSON.`)
      }
      const row = Row.safeParse(json)
      if (!row.success) throw new Error(`Line ${index + 1} is not a row:\n${z.prettifyError(row.error)}`)
      return [row.data]
    })
}

/**
 * A third of the authors, chosen without regard to any text or label: authors are sorted by their
 * main language, then by the SHA-256 of their source, and every third one is taken, the first included.
 */
function heldOutAuthors(rows: Row[]): Set<string> {
  const authors = [...Map.groupBy(rows, (row) => row.source)].map(([source, own]) => {
    const languages = [...Map.groupBy(own, (row) => row.lang)]
    languages.sort(([a, inA], [b, inB]) => inB.length - inA.length || a.localeCompare(b))
    return { source, key: `${languages[0]?.[0]} ${createHash('sha256').update(source).digest('hex')}` }
  })
  authors.sort((a, b) => (a.key < b.key ? -1 : 1))
  return new Set(authors.filter((_, index) => index % 3 === 0).map((author) => author.source))
}

function isFlagged(row: Row): boolean {
  return classify(row.text, row.previous ?? undefined).correction
}

function score(name: string, rows: Row[]): string {
  const flagged = rows.filter(isFlagged)
  const hits = flagged.filter((row) => row.correction).length
  const corrections = rows.filter((row) => row.correction).length
  const ratio = (part: number, whole: number): string => (whole === 0 ? 'n/a' : (part / whole).toFixed(3))
  return [
    name.padEnd(3),
    `n ${String(rows.length).padStart(4)}`,
    `corrections ${String(corrections).padStart(4)}`,
    `precision ${ratio(hits, flagged.length)}`,
    `recall ${ratio(hits, corrections)}`,
    `F1 ${ratio(2 * hits, flagged.length + corrections)}`,
  ].join('  ')
}

function timing(rows: Row[]): string {
  const times = Array.from({ length: TIMED_PASSES }, () => rows)
    .flat()
    .map((row) => {
      const start = performance.now()
      isFlagged(row)
      return (performance.now() - start) * 1000
    })
    .sort((a, b) => a - b)
  const at = (share: number): string => (times[Math.floor(times.length * share)] ?? 0).toFixed(0)
  return `Time per message, warm: median ${at(0.5)} µs, 99th percentile ${at(0.99)} µs`
}

function main(): void {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { 'held-out': { type: 'boolean', default: false } },
  })
  const [path] = positionals
  if (path === undefined) throw new Error('Usage: node bench/detector.ts <file.jsonl> [--held-out]')

  const all = readRows(path)
  const heldOut = heldOutAuthors(all)
  const rows = all.filter((row) => heldOut.has(row.source) === values['held-out'])
  if (rows.length === 0) throw new Error('No rows on this side of the split.')

  const authors = new Set(rows.map((row) => row.source)).size
  console.log(`${values['held-out'] ? 'Held-out' : 'Development'} authors: ${authors}`)
  console.log(score('all', rows))
  const languages = [...Map.groupBy(rows, (row) => row.lang)].sort(([a], [b]) => a.localeCompare(b))
  for (const [language, own] of languages) console.log(score(language, own))
  console.log(timing(rows))
}

try {
  main()
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
