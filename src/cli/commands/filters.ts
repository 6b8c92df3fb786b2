import { isUtf8 } from 'node:buffer'
import * as z from 'zod'
import { orUndefined } from '../../core/base/failure.ts'
import { redact } from '../../core/base/text/redact.ts'
import { textOfFile } from '../../core/store/user-files.ts'
import { classify } from '../../core/timeline/signals/classify.ts'
import { success } from '../cli.ts'
import type { Cli, Command } from '../cli.ts'
import { MEGABYTE, readStdin, stdinText } from '../input.ts'
import { complain, print } from '../output.ts'

const LIMIT = 64 * MEGABYTE
const LINES_NAMED = 10

const message = z.object({ text: z.string(), previous: z.string().nullish() })

/** A bad input line still gets an output line, so that the two stay in step. */
function classifyLines({ t }: Cli, text: string): number {
  let bad = 0
  const answers = text.split(/\r\n|[\r\n]/).flatMap((line, index) => {
    if (line.trim() === '') return []
    const read = orUndefined(() => message.parse(JSON.parse(line.trim())))
    if (read) return [classify(read.text, read.previous ?? undefined)]
    if (++bad <= LINES_NAMED) complain(t('error'), t('classify.badLine', { line: index + 1 }), 'red')
    return [{ ok: false, code: 'bad-json', detail: `line ${index + 1}` }] as object[]
  })
  print(answers.map((answer) => `${JSON.stringify(answer)}\n`).join(''))
  return bad > 0 ? 1 : 0
}

export const classifyText: Command = async (cli, words, { json, previous }) => {
  const { t } = cli
  const typed = words.length > 0 && words.join() !== '-'
  const text = typed ? words.join(' ') : await stdinText(t, LIMIT)
  if (json) return classifyLines(cli, typed ? JSON.stringify({ text, previous }) : text)
  const reading = classify(text, previous)
  const cues = reading.cues.map((cue) => t(`cue.${cue}`)).join(', ')
  const key = reading.correction ? 'correction' : reading.continuation ? 'continuation' : 'neither'
  return { json: success(reading), text: t(`classify.${key}`, { cues }) }
}

/** The input is read whole, since a private key spans lines. */
export const redactStdin: Command = async ({ t }, _args, { json }) => {
  const bytes = await readStdin(t, LIMIT)
  // UTF-8 passes through byte for byte, with its byte-order mark. Other bytes are decoded or refused, because a secret in them would be missed.
  const text = redact(isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : textOfFile('stdin', bytes))
  if (json) return { json: success({ text }), text: [] }
  print(text)
  return 0
}
