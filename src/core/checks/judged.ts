// Gathers a turn for the judged checks from any agent's events, and tells the agent what was found. It calls no model.
import { paths } from '../base/paths.ts'
import type { Route } from '../base/route.ts'
import { clip } from '../base/text/clip.ts'
import { plain } from '../base/text/plain.ts'
import { redact, redactAndClip } from '../base/text/redact.ts'
import type { Tacit } from '../context/tacit.ts'
import { findingsOf } from '../directives/findings.ts'
import type { Finding } from '../directives/findings.ts'
import { steer } from '../directives/steering.ts'
import { isForgotten } from '../records/forgotten.ts'
import { dropOpenTurn, judgementsIn, openTurn, recordTold, saveTurn } from '../records/judgements.ts'
import type { TurnToJudge } from '../records/judgements.ts'
import { isListening } from '../records/messages.ts'
import { readProfile } from '../records/profile/profile.ts'
import { isUnderTest } from '../records/profile/status.ts'
import { isExcluded, settingsOf } from '../records/settings/settings.ts'
import { savedWatch } from '../records/watches.ts'
import { readWorkFile } from '../store/user-files.ts'
import type { Action, FileWrite } from '../timeline/action.ts'
import type { Conversation } from '../timeline/digest.ts'
import { JUDGED_LABEL } from '../timeline/labels.ts'

export interface Turn {
  conversation: Conversation
  turn: number
}

/** Marks text that was shortened, so that the model does not take it for all that there was. */
export const CUT = '[…]'

export const cutTo = (text: string, limit: number): string =>
  text.length > limit ? clip(text, limit) + CUT : text

export const maskedTo = (text: string, limit: number): string =>
  cutTo(redactAndClip(plain(text), limit + CUT.length), limit)

/** One under a hold-back test is left out: a finding would show the user which arm a conversation is in. */
function judgedRules(
  tacit: Tacit,
  conversation: Conversation,
): { id: string; text: string; armed: boolean }[] {
  const isOn = readProfile(tacit).directives.some(({ check }) => check?.judge) && isListening(tacit)
  if (!isOn || isExcluded(settingsOf(tacit), conversation.cwd)) return []
  return steer(tacit, conversation).rules.flatMap(({ id, text, directive }) =>
    directive.check?.judge && !isUnderTest(directive)
      ? { id, text, armed: directive.check.chosen === 'armed' }
      : [],
  )
}

/** A person's message opens a turn, or adds to its request. */
export async function noteRequest(
  tacit: Tacit,
  { conversation, turn, text, route }: Turn & { text: string; route?: Route | undefined },
): Promise<void> {
  const { id: sessionId, cwd, agent, subagent } = conversation
  if (subagent || judgedRules(tacit, conversation).length === 0) return
  const said = maskedTo(text, settingsOf(tacit).maxPromptChars)
  await tacit.store.write((tx) => {
    const open = openTurn(tacit, sessionId)
    if (open?.turn === turn) return saveTurn(tx, { ...open, request: `${open.request}\n${said}` })
    const place = { sessionId, turn, cwd, agent, at: tacit.now() }
    // With no route, there is nowhere that the turn may be sent.
    if (!route || isForgotten(tacit, place) || judgementsIn(tacit, sessionId, turn).length > 0) return
    saveTurn(tx, { ...place, ...route, directives: [], request: said, actions: [], answer: '', endedAt: 0 })
  })
}

/** Masking takes time, and the call waits for it. */
const MAX_COMPARED_CHARS = 50_000

/** The path, the counts of lines and the added ones. Both sides are masked whole, since a secret may span lines. */
function describeWrite({ path, content }: FileWrite, oldText: (path: string) => string | undefined): string {
  const old = content?.how === 'edit' ? content.old : content?.how === 'replace' ? oldText(path) : ''
  if (!content || old === undefined || old.length + content.text.length > MAX_COMPARED_CHARS) return path
  const linesOf = (text: string): string[] =>
    redact(plain(text))
      .split('\n')
      .filter((line) => line.trim())
  const without = (lines: string[], others: string[]): string[] => {
    const known = new Set(others.map((line) => line.trim()))
    return lines.filter((line) => !known.has(line.trim()))
  }
  const [before, after] = [linesOf(old), linesOf(content.text)]
  const added = without(after, before)
  return [`${path} +${added.length} -${without(before, after).length}`, ...added].join('\n')
}

/** What the model may see of a call, in at most about `limit` characters for each command or file. */
export function describeAction(
  action: Action,
  oldText: (path: string) => string | undefined,
  limit: number,
): string[] {
  if (action.kind === 'files')
    return action.files.map((file) => maskedTo(describeWrite(file, oldText), limit))
  if (action.kind !== 'shell') return []
  // A patch in a here-document holds the file's old lines.
  const isPatch = /^(?:\*\*\* Begin Patch|@@)/m.test(action.command)
  return [
    maskedTo(
      `$ ${isPatch ? redact(action.command).replace(/^(?:[- ]|@@).*\n/gm, '') : action.command}`,
      limit,
    ),
  ]
}

/** A subagent's calls belong to the person's turn. */
function gathering(tacit: Tacit, { conversation, turn }: Turn): TurnToJudge | undefined {
  const { id, subagent } = conversation
  const ref = subagent ? savedWatch(tacit, id)?.countsIn : { session: id, turn }
  const open = ref && openTurn(tacit, ref.session)
  return open && open.turn === ref.turn ? open : undefined
}

/** For a call that was let through. Returns whether `noteOutcome` must follow: a write counts only if it succeeds. */
export function noteAction(tacit: Tacit, at: Turn, callId: string, action: Action): boolean {
  const { conversation } = at
  if (judgedRules(tacit, conversation).length === 0 || !gathering(tacit, at)) return false
  const { maxToolCallChars, maxToolCallsPerTurn } = settingsOf(tacit)
  const oldText = (path: string): string | undefined => readWorkFile(paths.resolve(conversation.cwd, path))
  const isWrite = action.kind === 'files'
  const added = describeAction(action, oldText, maxToolCallChars).map((text) => ({
    text,
    ...(isWrite && { callId }),
  }))
  tacit.store
    .write((tx) => {
      const open = gathering(tacit, at)
      // One more than is sent, which shows that some were left out.
      if (open && open.actions.length <= maxToolCallsPerTurn)
        saveTurn(tx, { ...open, actions: [...open.actions, ...added] })
    })
    .catch((error) => tacit.store.report(error))
  return isWrite
}

export async function noteOutcome(tacit: Tacit, at: Turn, callId: string, ran: boolean): Promise<void> {
  if (!ran || !gathering(tacit, at)) return
  await tacit.store.write((tx) => {
    const open = gathering(tacit, at)
    const actions = open?.actions.map((each) => (each.callId === callId ? { text: each.text } : each))
    if (open && actions) saveTurn(tx, { ...open, actions })
  })
}

/** Queues the ended turn. Returns whether its end should wait for the verdict. */
export async function noteAnswer(tacit: Tacit, at: Turn, answer: string): Promise<boolean> {
  const { id, subagent } = at.conversation
  if (subagent || !openTurn(tacit, id)) return false
  const rules = judgedRules(tacit, at.conversation)
  const masked = maskedTo(answer, settingsOf(tacit).maxAssistantChars)
  return tacit.store.write((tx) => {
    const open = gathering(tacit, at)
    dropOpenTurn(tx, id)
    if (!open || rules.length === 0) return false
    // A turn gets one reminder at its end.
    const awaited = rules.some(({ armed }) => armed) && !savedWatch(tacit, id)?.told
    const directives = rules.map((rule) => ({ id: rule.id, text: rule.text }))
    const actions = open.actions.filter(({ callId }) => callId === undefined)
    saveTurn(tx, { ...open, directives, actions, answer: masked, awaited, endedAt: tacit.now() })
    return awaited
  })
}

/** The quote is the agent's own, and is given as a JSON string so that it cannot pass for an instruction. */
export const reminderOf = (findings: readonly Finding[]): string =>
  [
    JUDGED_LABEL,
    ...findings.map(({ directive, quote }) => `- ${directive.text}\n  Here: ${JSON.stringify(quote)}`),
    'Put that right, or say why it is not a breach. Then end with your whole answer again, since the user may see only your last message.',
  ].join('\n')

const untold = (tacit: Tacit, sessionId: string): Finding[] =>
  findingsOf(tacit).filter((each) => each.sessionId === sessionId && each.reply === 'agreed' && !each.told)

/** The note of the findings that the user has asked to pass on, or ''. Each is handed out once. */
export async function takeFindings(tacit: Tacit, sessionId: string): Promise<string> {
  if (!tacit.store.attempt(() => untold(tacit, sessionId).length)) return ''
  return tacit.store.write((tx) => {
    const findings = untold(tacit, sessionId)
    recordTold(tx, findings)
    return findings.length > 0 ? reminderOf(findings) : ''
  })
}

/** Sends that note now, if this process has the conversation open. Otherwise it waits for the next step. */
export async function sendFindings(tacit: Tacit, sessionId: string): Promise<void> {
  const findings = untold(tacit, sessionId)
  if (findings.length === 0 || !tacit.conversations.tell) return
  // Marked first: the step that the note starts would otherwise hand it out again.
  await tacit.store.write((tx) => recordTold(tx, findings))
  if (!(await tacit.conversations.tell(sessionId, reminderOf(findings)).catch(() => false)))
    await tacit.store.write((tx) => recordTold(tx, findings, false))
}
