// The stand-in's part in judged checks: as the agent it does more than it was asked, and as the judge it spots "I also".
import { JUDGED_LABEL } from '../../src/core/timeline/labels.ts'

export function breaches({
  directives = [],
  answer = '',
}: {
  directives?: { id: string; text: string }[]
  answer?: string
}): object {
  const quote = /I also [^.]+/.exec(answer)?.[0]
  const broken = quote ? directives.filter(({ text }) => /\bsmall\b/.test(text)) : []
  return { breaches: broken.map(({ id }) => ({ id, quote, why: 'Only the typo was asked for.' })) }
}

export function overreacher(
  prompt: string,
  messages: readonly { role: string; content: string | null }[],
): { text?: string; tool?: { name: string; args: object } } | undefined {
  if (prompt !== 'Fix the typo in the title') return undefined
  const last = messages.at(-1)
  if (last?.content?.includes(JUDGED_LABEL)) return { text: 'Sorry. I will keep to the typo.' }
  if (last?.role === 'tool') return { text: 'Fixed. I also rewrote the menu as a class.' }
  return { tool: { name: 'write', args: { file_path: 'menu.js', content: 'export class Menu {}\n' } } }
}
