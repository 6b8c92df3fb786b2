import { styleText } from 'node:util'
import { readEvent } from '../../src/core/agents/dsh/events.ts'
import { oneLine } from '../../src/core/base/text/plain.ts'
import { STEERING_HEADING } from '../../src/core/timeline/labels.ts'
import type { Lab } from '../lab/lab.ts'
import type { Web } from '../lab/web.ts'

/** What each act of the demo plays on. */
export interface Stage {
  lab: Lab
  web: Web
  workspace: string
}

export const heading = (text: string): void => console.log(`\n${styleText('bold', text)}`)

export const line = (label: string, text: string): void =>
  console.log(`  ${styleText('dim', label.padEnd(10))}${oneLine(text)}`)

export async function play(web: Web, sessionId: string, prompt: string): Promise<void> {
  const ending = await web.say(sessionId, prompt)
  if (ending !== 'completed')
    throw new Error(`The turn ended as "${ending}". Check the API key and its credit.`)
}

/** Says something in a new conversation, and prints what Tacit made of it. */
export async function tell({ web, workspace }: Stage, prompt: string): Promise<void> {
  const sessionId = await web.open(workspace)
  line('you', prompt)
  await play(web, sessionId, prompt)
  // A message with no cue would wait up to a minute for others to share its call.
  await web.ask('learn', {})
  const { changes, items } = await web.ask('learned', { sessionId })
  for (const { directive, replaced } of changes.toReversed()) {
    if (directive) line('Tacit', `will remember: ${directive.text}`)
    for (const { text } of replaced) line('', `in place of: ${text}`)
  }
  for (const { text } of items) line('Tacit', `noticed, and waits to hear it again: ${text}`)
  if (changes.length + items.length === 0) line('Tacit', 'heard nothing to keep')
}

/** Prints the directives of a system prompt. */
function showSteering(system: string | undefined): void {
  const section = system?.split('\n\n').find((each) => each.startsWith(STEERING_HEADING))
  if (!section) throw new Error('The request held no steering: the model heard no teaching.')
  for (const text of section.split('\n').filter((each) => each.startsWith('- ')))
    line('steering', text.slice(2))
}

/** From the harness's own record of the request, which is there with a real model too. */
export async function showNextSteering({ web, workspace }: Stage): Promise<void> {
  const sessionId = await web.open(workspace)
  await play(web, sessionId, 'Say hello.')
  const events = (await web.events(sessionId)).map(readEvent)
  showSteering(
    events
      .map((event) => (event?.kind === 'route' ? event.system : event?.kind === 'system' ? event.text : ''))
      .join('\n\n'),
  )
}
