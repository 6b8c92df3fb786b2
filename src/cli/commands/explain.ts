import { shortSessionId } from '../../core/base/ids.ts'
import { baseName } from '../../core/base/paths.ts'
import { ruleInTurn } from '../../core/operations/views/broken.ts'
import { withValidity } from '../../core/operations/views/directive.ts'
import { joined } from '../../core/operations/views/parts.ts'
import { receiptFacts } from '../../core/operations/views/receipt.ts'
import type { Directive } from '../../core/records/profile/schema.ts'
import type { TurnAccount } from '../../core/review/broken.ts'
import type { Cli, Command, Result } from '../cli.ts'
import { errorOf, failedWith, misuse } from '../errors.ts'
import type { T } from '../i18n/words.ts'
import { note } from '../output.ts'
import { formatTime } from '../render/format.ts'
import { bullet, indented, section } from '../render/layout.ts'
import type { Block } from '../render/layout.ts'
import { TONE_STYLES, bold, dim } from '../render/style.ts'
import { directivesGrid, fullPaths, whyBlocks } from '../views/directives.ts'

export const receipt: Command = async (cli, [prefix = '']) => {
  const answer = await cli.ask('directive-receipt', { id: await cli.directiveId(prefix) })
  const { config } = await cli.ask('settings', {})
  const fields = receiptFacts(cli.t, answer.receipt, fullPaths(cli.t), config.directiveTrialTurns, formatTime)
  return { json: answer, text: [bold(answer.receipt.text), { fields }] }
}

async function whyDirective(cli: Cli, directive: Directive): Promise<Result> {
  const answer = await cli.ask('directive-why', { id: directive.id })
  const rule = withValidity(cli.t, { ...directive, exceptIn: answer.why.exceptIn })
  return { json: answer, text: [bold(rule), ...whyBlocks(cli.t, answer.why)] }
}

export function turnBlocks(t: T, account: TurnAccount): Block[] {
  const { rules, withheld, cwd, endedAt } = account
  const listed = rules.flatMap((rule): Block[] => {
    const { text, tone } = ruleInTurn(t, rule)
    return [bullet(withValidity(t, rule)), indented(joined(text, rule.id), TONE_STYLES[tone] ?? 'dim')]
  })
  const heading = joined(
    t('turnOf', { session: shortSessionId(account.sessionId), turn: account.turn }),
    account.agent && t(`agent.${account.agent}`),
    baseName(cwd),
    formatTime(endedAt),
  )
  return [
    bold(heading),
    { title: t('why.inForce'), blocks: listed },
    section(
      dim(t(rules.length > 0 ? 'why.onlySeen' : 'why.noRule')),
      withheld > 0 && dim(t('steering.withheld', { count: withheld })),
    ),
  ]
}

async function whyTurn(cli: Cli, sessionId: string, turn: number | undefined): Promise<Result> {
  const { t } = cli
  const answer = await cli.attempt('turn-why', { sessionId, turn })
  const session = shortSessionId(sessionId)
  if (!answer.ok)
    throw errorOf(t, answer, answer.code === 'not-retained' ? t('why.noTurn', { session }) : undefined)
  return { json: answer, text: turnBlocks(t, answer.account) }
}

/** Several directives with the words are listed, for the user to pick one. */
async function whyWords(cli: Cli, search: string): Promise<Result> {
  const { t } = cli
  const list = await cli.ask('directive-list', { search })
  const [first, second] = list.directives
  if (!first) throw failedWith('unknown-directive', t('why.notFound', { search }), search)
  if (!second) return whyDirective(cli, first)
  return {
    json: { ok: false, code: 'ambiguous-id', detail: list.directives.map(({ id }) => id).join(', ') },
    text: [await directivesGrid(cli, list), t('why.several')],
  }
}

/** Takes a directive's id, else a conversation and perhaps a turn, else words of a directive. */
export const why: Command = async (cli, words) => {
  const [first = '', turn, ...rest] = words
  if (words.join('').trim() === '') throw misuse(cli.t('misuse.missing', { name: '<what>' }))
  const mayBeId = rest.length === 0 && /^\S+$/.test(first)
  if (mayBeId && turn === undefined && first !== 'last') {
    const found = await cli.attempt('directive-find', { prefix: first })
    if (found.ok) return whyDirective(cli, found.directive)
    if (found.code === 'ambiguous-id') throw errorOf(cli.t, found)
  }
  if (mayBeId && /^\d{1,9}$/.test(turn ?? '1')) {
    const { sessionId, known } = await cli.ask('conversation-find', { given: first, cwd: process.cwd() })
    if (known) return whyTurn(cli, sessionId, turn === undefined ? undefined : Number(turn))
  }
  return whyWords(cli, words.join(' '))
}

/** Its system prompt's part as it is, and then the rules that reach the agent in another way. */
async function steeringIn(cli: Cli, session: string, json: boolean | undefined): Promise<Result> {
  const { t } = cli
  const answer = await cli.ask('in-force', { sessionId: await cli.sessionId(session) })
  const { text, remembered, leftOut, withheld } = answer
  if (!json && text === '' && remembered.length === 0) note(t('steering.noneThere'))
  if (!json && withheld > 0) note(t('steering.withheld', { count: withheld }))
  for (const directive of leftOut) cli.warn(t('steering.leftOut', { ...directive }))
  const others = remembered.map((rule) => ({ lead: '- ', text: withValidity(t, rule) }))
  return { json: answer, text: [{ verbatim: text }, { title: t('steering.besidePrompt'), blocks: others }] }
}

/** Stdout gets only the steering text, exactly as the model gets it. Notes go to stderr. */
export const steering: Command = async (cli, _args, { workspace, session, json }) => {
  const { t } = cli
  if (session && workspace) throw misuse(t('misuse.conflict', { first: '--session', second: '--workspace' }))
  if (session) return steeringIn(cli, session, json)
  const answer = await cli.ask('steering', { workspace })
  const { enabled, text, leftOut, provided } = answer.steering
  const none = workspace ? 'steering.noneThere' : 'steering.none'
  if (!json && provided.length > 0) note(t('steering.provided', { count: provided.length }))
  else if (!json && text === '') note(t(enabled ? none : 'steering.off'))
  for (const directive of leftOut) cli.warn(t('steering.leftOut', { ...directive }))
  return { json: answer, text: { verbatim: text } }
}
