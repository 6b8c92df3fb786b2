import { styleText } from 'node:util'
import { readEvent } from '../../src/core/agents/dsh/events.ts'
import { COMMON } from '../../src/core/base/i18n/common.ts'
import { translator } from '../../src/core/base/i18n/translate.ts'
import { oneLine } from '../../src/core/base/text/plain.ts'
import { learnedDetails, learnedHeadline } from '../../src/core/operations/views/learned.ts'
import { STEERING_HEADING } from '../../src/core/timeline/labels.ts'
import type { Lab } from '../lab/lab.ts'
import type { Web } from '../lab/web.ts'

/** What each act of the demo plays on. */
export interface Stage {
  lab: Lab
  web: Web
  workspace: string
}

export const t = translator(COMMON, 'en')

export const heading = (text: string): void => console.log(`\n${styleText('bold', text)}`)

export const line = (label: string, text: string): void =>
  console.log(`  ${styleText('dim', label.padEnd(10))}${oneLine(text)}`)

export async function play(web: Web, sessionId: string, prompt: string): Promise<void> {
  const ending = await web.say(sessionId, prompt)
  if (ending !== 'completed')
    throw new Error(`The turn ended as "${ending}". Check the API key and its credit.`)
}

/** Says something, and prints what Tacit made of it. */
export async function tell(web: Web, sessionId: string, prompt: string): Promise<void> {
  const before = await web.ask('learned', { sessionId })
  line('you', prompt)
  await play(web, sessionId, prompt)
  // A message with no cue would wait up to a minute for others to share its call.
  await web.ask('learn', {})
  await web.settled()
  const { changes, items } = await web.ask('learned', { sessionId })
  const isNew = ({ id }: { id: string }): boolean =>
    ![...before.changes, ...before.items].some((each) => each.id === id)
  for (const change of changes.filter(isNew).toReversed()) {
    const { lead, text } = learnedHeadline(t, change)
    line('strip', `${lead} ${text}`)
    for (const detail of learnedDetails(t, change)) line('', detail)
  }
  for (const { text } of items.filter(isNew)) line('strip', `noticed, and waits to hear it again: ${text}`)
  if (![...changes, ...items].some(isNew)) line('Tacit', 'heard nothing to keep')
}

/**
 * Plays a turn, and prints what Tacit added to its request. This is from the harness's own record, which is there
 * with a real model too.
 */
export async function showNextRequest(web: Web, sessionId: string): Promise<void> {
  const read = async (): Promise<{ systems: string[]; notes: string[] }> => {
    const events = (await web.events(sessionId)).map(readEvent)
    return {
      systems: events.flatMap((event) =>
        event?.kind === 'route' ? (event.system ?? []) : event?.kind === 'system' ? event.text : [],
      ),
      notes: events.flatMap((event) => (event?.kind === 'note' ? event.text : [])),
    }
  }
  const before = await read()
  await play(web, sessionId, 'Say hello.')
  const { systems, notes } = await read()
  const system = systems.at(-1)
  if (system === before.systems.at(-1)) line('system', 'the same, byte for byte')
  else {
    const section = system?.split('\n\n').find((each) => each.startsWith(STEERING_HEADING))
    for (const text of section?.match(/(?<=^- ).+/gm) ?? ['no directive']) line('system', text)
  }
  for (const note of notes.slice(before.notes.length))
    for (const text of note.split('\n').slice(1)) line('note', text)
}
