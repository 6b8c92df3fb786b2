// Gathers a turn for the judged checks from any agent's events. It calls no model.
import { paths } from '../base/paths.ts'
import type { Route } from '../base/route.ts'
import { clip } from '../base/text/clip.ts'
import { plain } from '../base/text/plain.ts'
import { redact, redactAndClip } from '../base/text/redact.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Rule } from '../directives/in-force.ts'
import { steer } from '../directives/steering.ts'
import { isForgotten } from '../records/forgotten.ts'
import { dropOpenTurn, judgementsIn, openTurn, saveTurn } from '../records/judgements.ts'
import type { TurnToJudge } from '../records/judgements.ts'
import { isListening } from '../records/messages.ts'
import { readProfile } from '../records/profile/profile.ts'
import { isUnderTest } from '../records/profile/status.ts'
import { isExcluded, settingsOf } from '../records/settings/settings.ts'
import { savedWatch } from '../records/watches.ts'
import { readWorkFile } from '../store/user-files.ts'
import type { Action, FileWrite } from '../timeline/action.ts'
import type { Conversation } from '../timeline/digest.ts'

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
function judgedRules(tacit: Tacit, conversation: Conversation): Rule[] {
  const isOn = readProfile(tacit).directives.some(({ check }) => check?.judge) && isListening(tacit)
  if (!isOn || isExcluded(settingsOf(tacit), conversation.cwd)) return []
  return steer(tacit, conversation).rules.filter(
    ({ directive }) => directive.check?.judge && !isUnderTest(directive),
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

/** A file's text before the call: '' if it is new, undefined if that is not known. */
type OldText = (path: string) => string | undefined

/** The path, the counts of lines and the added ones. Both sides are masked whole, since a secret may span lines. */
function describeWrite({ path, content }: FileWrite, oldText: OldText): string {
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
export function describeAction(action: Action, oldText: OldText, limit: number): string[] {
  if (action.kind === 'read') return []
  if (action.kind === 'files')
    return action.files.map((file) => maskedTo(describeWrite(file, oldText), limit))
  // A patch in a here-document holds the file's old lines.
  const isPatch = /^(?:\*\*\* Begin Patch|@@)/m.test(action.command)
  const command = isPatch ? redact(action.command).replace(/^(?:[- ]|@@).*\n/gm, '') : action.command
  return [maskedTo(`$ ${command}`, limit)]
}

/** A subagent's calls belong to the person's turn. */
function gathering(tacit: Tacit, { conversation, turn }: Turn): TurnToJudge | undefined {
  const { id, subagent } = conversation
  const ref = subagent ? savedWatch(tacit, id)?.countsIn : { session: id, turn }
  const open = ref && openTurn(tacit, ref.session)
  return open && open.turn === ref.turn ? open : undefined
}

type Actions = TurnToJudge['actions']

const editActions = (tacit: Tacit, at: Turn, edit: (actions: Actions) => Actions): Promise<void> =>
  tacit.store.write((tx) => {
    const open = gathering(tacit, at)
    if (open) saveTurn(tx, { ...open, actions: edit(open.actions) })
  })

/** For a call that was let through. Returns whether `noteOutcome` must follow: a write counts only if it succeeds. */
export function noteAction(tacit: Tacit, at: Turn, callId: string, action: Action): boolean {
  const { conversation } = at
  if (action.kind === 'read' || judgedRules(tacit, conversation).length === 0 || !gathering(tacit, at))
    return false
  const { maxToolCallChars, maxToolCallsPerTurn } = settingsOf(tacit)
  const oldText: OldText = (path) => readWorkFile(paths.resolve(conversation.cwd, path))
  const isWrite = action.kind === 'files'
  const added = describeAction(action, oldText, maxToolCallChars).map((text) =>
    isWrite ? { text, callId } : { text },
  )
  // One more than is sent, which shows that some were left out.
  const adding = editActions(tacit, at, (actions) => [...actions, ...added].slice(0, maxToolCallsPerTurn + 1))
  adding.catch((error) => tacit.store.report(error))
  return isWrite
}

export async function noteOutcome(tacit: Tacit, at: Turn, callId: string, ran: boolean): Promise<void> {
  if (ran && gathering(tacit, at))
    await editActions(tacit, at, (all) =>
      all.map((each) => (each.callId === callId ? { text: each.text } : each)),
    )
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
    const awaited =
      rules.some(({ directive }) => directive.check?.chosen === 'armed') && !savedWatch(tacit, id)?.told
    const directives = rules.map((rule) => ({ id: rule.id, text: rule.text }))
    const actions = open.actions.filter(({ callId }) => callId === undefined)
    saveTurn(tx, { ...open, directives, actions, answer: masked, awaited, endedAt: tacit.now() })
    return awaited
  })
}
