import * as z from 'zod'
import { COMMON } from '../base/i18n/common.ts'
import { environmentLanguage, translator } from '../base/i18n/translate.ts'
import type { Tacit } from '../context/tacit.ts'
import { workspaceAt } from '../directives/scopes.ts'
import { lookAt, stopWithholding, withSteeredParent } from '../directives/steering.ts'
import { queueProposals } from '../learning/proposals/wanted.ts'
import { readProfile } from '../records/profile/profile.ts'
import { currentSettings, isExcluded, settingsOf, watchesAt } from '../records/settings/settings.ts'
import { conditionOf } from '../upkeep/condition.ts'
import { excerptLimits } from '../timeline/digest.ts'
import type { Conversation } from '../timeline/digest.ts'
import { latestTurns } from '../timeline/port.ts'
import { mark } from './conversation.ts'
import { directives } from './directives.ts'
import { liveConversation, operation, perform, sessionId } from './operation.ts'
import { describeCondition } from './views/condition.ts'
import { withValidity } from './views/directive.ts'
import { sentences } from './views/parts.ts'
import type { T } from './views/parts.ts'
import { describeMark } from './views/privacy.ts'
import { explainFailure, sideEffects } from './views/sentences.ts'

export interface CommandResult {
  kind: 'success' | 'error'
  text: string
}

const said = (...lines: string[]): CommandResult => ({
  kind: 'success',
  text: lines.join('\n'),
})
const refused = (text: string): CommandResult => ({ kind: 'error', text })

function show(tacit: Tacit, conversation: Conversation, t: T): CommandResult {
  const { rules: held, leftOut } = lookAt(tacit, conversation)
  const condition = describeCondition(t, conditionOf(tacit))
  return said(
    ...(condition.tone === 'good' ? [] : [condition.text]),
    held.length > 0 ? t('slash.steering') : t('slash.none'),
    ...held.map(({ directive, text }) => `- ${withValidity(t, { ...directive, text })}`),
    ...sideEffects(t, { leftOut }),
  )
}

/** A global rule is in every call, so one from an excluded folder is kept to that folder. Empty for any other. */
function excludedScope(tacit: Tacit, cwd: string): string {
  const { config, unreadable } = currentSettings(tacit)
  if (!unreadable && !isExcluded(config, cwd)) return ''
  const workspace = workspaceAt(readProfile(tacit), cwd)
  return isExcluded(config, workspace) ? workspace : cwd
}

/** On the route of the conversation's latest turn, so that the next one has the check. With none, the next message asks. */
async function askForCheck(tacit: Tacit, { id, cwd }: Conversation): Promise<void> {
  if (!watchesAt(tacit, cwd)) return
  const route = (await tacit.conversations.read(id, excerptLimits(1), latestTurns(1)))?.turns.at(-1)
  if (route?.provider) await tacit.store.write((tx) => queueProposals(tacit, tx, cwd, route))
}

async function rememberText(
  tacit: Tacit,
  conversation: Conversation,
  text: string,
  asTyped: boolean,
  t: T,
): Promise<CommandResult> {
  const workspace = excludedScope(tacit, conversation.cwd)
  const from = { sessionId: conversation.id, cwd: conversation.cwd }
  const added = await perform(tacit, directives, { action: 'add', text, workspace, from, asTyped })
  if (!added.ok)
    return refused(sentences(t, explainFailure(t, added), added.code === 'looks-secret' && t('secret.slash')))
  const { id = '', text: kept = '' } = added.directive ?? {}
  stopWithholding(tacit, conversation, id)
  await askForCheck(tacit, conversation).catch((error) => tacit.store.report(error))
  const holds = lookAt(tacit, conversation).rules.some((rule) => rule.id === id || rule.text === kept)
  const otherwise = settingsOf(tacit).steerAgent
    ? `${t('learned.notInForce')} ${kept}`
    : t('slash.rememberedOff', { text: kept })
  const remembered = t(workspace ? 'slash.rememberedHere' : 'slash.remembered', { text: kept })
  return said(holds ? remembered : otherwise, ...sideEffects(t, added))
}

async function markWrong(
  tacit: Tacit,
  conversation: Conversation,
  note: string,
  t: T,
): Promise<CommandResult> {
  const marked = await perform(tacit, mark, { sessionId: conversation.id, corrected: true, note })
  if (marked.ok) return said(describeMark(t, marked))
  return refused(
    ['not-retained', 'no-session'].includes(marked.code) ? t('slash.noTurn') : explainFailure(t, marked),
  )
}

async function run(tacit: Tacit, conversation: Conversation, input: string): Promise<CommandResult> {
  const guessed = /\p{Script=Han}/u.test(input) ? 'zh' : environmentLanguage(process.env)
  const t = translator(COMMON, tacit.state.pageLanguages.get(conversation.id) ?? guessed)
  const [, word = '', insists, rest = ''] = /^([a-z]*)([!！])?[\s:：]*([^]*)$/i.exec(input.trim()) ?? []
  if (input.trim() === '') return show(tacit, conversation, t)
  if (word.toLowerCase() === 'remember' && rest)
    return rememberText(tacit, conversation, rest, Boolean(insists), t)
  return word.toLowerCase() === 'wrong' ? markWrong(tacit, conversation, rest, t) : refused(t('slash.usage'))
}

/** `/tacit`, typed in a conversation. `line` is what follows the command's name. */
export const slashCommand = operation({
  input: z.object({ conversation: liveConversation, line: z.string() }),
  run: async (tacit, { conversation, line }): Promise<{ reply: CommandResult }> => ({
    reply: await run(tacit, await withSteeredParent(tacit, conversation), line),
  }),
})

/** The harness does not tell a command the page's language, so the page says it here. */
export const pageLanguage = operation({
  input: z.object({ sessionId, language: z.enum(['en', 'zh']) }),
  run(tacit, input) {
    tacit.state.pageLanguages.set(input.sessionId, input.language)
  },
})
