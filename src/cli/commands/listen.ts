import { HARNESS, LIVE_AGENTS } from '../../core/agents/names.ts'
import { harness } from '../../core/agents/registry.ts'
import { dayOf } from '../../core/base/calendar.ts'
import { USUAL_ROUTE } from '../../core/base/route.ts'
import type { InboxItem } from '../../core/directives/inbox-list.ts'
import { agentCommands } from '../../core/model/agent-commands.ts'
import type { Input, Success } from '../../core/operations/table.ts'
import { withValidity } from '../../core/operations/views/directive.ts'
import type { ScopeName } from '../../core/operations/views/directive.ts'
import { joined } from '../../core/operations/views/parts.ts'
import { describeFindings, describeKept, previewLines } from '../../core/operations/views/log-listening.ts'
import { sideEffects } from '../../core/operations/views/sentences.ts'
import { itemView } from '../../core/operations/views/teaching.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import type { Cli, Command, Result } from '../cli.ts'
import { CommandError } from '../errors.ts'
import type { T } from '../i18n/words.ts'
import { askLine, isInteractive } from '../input.ts'
import { numberList } from '../options.ts'
import { note, print } from '../output.ts'
import { section } from '../render/layout.ts'
import type { Block } from '../render/layout.ts'
import { render, terminalScreen } from '../render/screen.ts'
import { bold, dim, green, yellow } from '../render/style.ts'
import { spend } from '../spend.ts'
import { scopeNamer, undoHint } from '../views/directives.ts'

const AGENTS: readonly string[] = LIVE_AGENTS

/**
 * Only the harness knows its default provider and model, so it is started if any message will go there. That
 * makes no call to a model. A dry run does without it while the default is unchanged, or if it cannot start.
 */
async function previewOf(
  cli: Cli,
  selection: Input<'past-files-preview'>,
  dryRun: boolean,
): Promise<Success<'past-preview'>> {
  const preview = await cli.ask('past-files-preview', selection)
  if (preview.providers.every(({ provider }) => provider !== '')) return preview
  try {
    const isUsual =
      dryRun && harness.hasUsualRoute(cli.home) && !(await agentCommands(cli.home, selection.from))
    const { provider, model } = isUsual ? USUAL_ROUTE : await spend(cli, 'default-route', {}, selection.from)
    // Another model has other prices.
    if (provider !== USUAL_ROUTE.provider || model !== USUAL_ROUTE.model)
      return await cli.ask('past-files-preview', { ...selection, defaultRoute: { provider, model } })
    return {
      ...preview,
      providers: preview.providers.map((each) => ({ ...each, provider: each.provider || provider })),
    }
  } catch (error) {
    if (dryRun && error instanceof CommandError && error.answer.code !== 'interrupted') return preview
    throw error
  }
}

function findingBlock(t: T, item: InboxItem, label: string, nameOfScope: ScopeName): Block {
  const [latest] = item.tellings
  const times = t('past.times', { count: item.tellings.length, day: dayOf(latest?.saidAt ?? item.at) })
  return section(
    { lead: `${label} `, text: item.text ? withValidity(t, item) : itemView(t, item).notes.join(' ') },
    { lead: '    ', ...dim(`${joined(times, nameOfScope(item.scope))}\n“${latest?.quote}”`) },
  )
}

async function keep(cli: Cli, ids?: string[]): Promise<Result> {
  const { t } = cli
  const answer = await cli.ask('inbox-keep-all', { ids })
  const text = [green(describeKept(t, answer)), ...sideEffects(t, answer).map(yellow)]
  return { json: answer, text, hint: undoHint(t, answer.change) }
}

/** The ids that the user picks from a numbered list. */
async function pick(t: T, found: readonly InboxItem[]): Promise<string[]> {
  for (;;) {
    const reply = (await askLine(t('past.pick'))) ?? ''
    if (/^(?:all|a|全部)$/i.test(reply)) return found.map(({ id }) => id)
    const ids = numberList(reply)?.map((number) => found[number - 1]?.id)
    if (ids?.every((id) => id !== undefined)) return ids
  }
}

export const listen: Command = async (cli, _args, options) => {
  const { t } = cli
  const { from = HARNESS, since, workspace, dryRun = false } = options
  const selection = {
    from: AGENTS.includes(from) ? from : absolutePath(from),
    since,
    workspace: workspace && absolutePath(workspace),
  }
  const preview = await previewOf(cli, selection, dryRun)
  const host = preview.messages > 0 ? URL.parse(process.env['DEEPSEEK_BASE_URL'] ?? '')?.host : undefined
  const lines = [...previewLines(t, preview, dayOf), ...(host ? [t('past.endpoint', { host })] : [])]
  if (dryRun || preview.messages === 0) {
    const others = options.from || preview.messages > 0 ? [] : (await cli.ask('past-sources', {})).agents
    const commands = others.map((agent) => `tacit listen --from ${agent}`)
    return {
      json: preview,
      failed: preview.files === 0 && preview.skippedFiles.length > 0,
      text: lines,
      hint: others.length > 0 && t('past.others', { commands: joined(...commands) }),
    }
  }

  for (const line of terminalScreen().lines(lines)) note(line)
  await cli.confirm(t('past.confirm'))
  const providers = preview.providers.map(({ provider }) => provider)
  const answer = await spend(cli, 'past-files-listen', { ...selection, providers }, selection.from).catch(
    (error) => {
      note(t('past.resume'))
      throw error
    },
  )
  const found = (await cli.ask('inbox', {})).items.filter(({ reason }) => reason === 'found')
  const nameOfScope = await scopeNamer(cli)
  const asks = found.length > 0 && !options.yes && !options.json && isInteractive()
  const blocks: Block[] = [
    bold(describeFindings(t, answer.bulk, found)),
    ...found.map((item, index) =>
      findingBlock(t, item, asks ? String(index + 1).padStart(3) : item.id.padEnd(3), nameOfScope),
    ),
  ]
  const json = { ...answer, preview, found }
  const later = section(found.length > 0 && dim(t('past.later')))
  if (!asks) return { json, text: [...blocks, later] }
  print(render(blocks))
  const ids = await pick(t, found)
  return ids.length > 0 ? { ...(await keep(cli, ids)), json } : { json, text: later }
}

export const keepAll: Command = (cli) => keep(cli)
