import { zoneName } from '../../core/base/calendar.ts'
import { shortSessionId } from '../../core/base/ids.ts'
import type { Success } from '../../core/operations/table.ts'
import { brokenView } from '../../core/operations/views/broken.ts'
import { describeBulk } from '../../core/operations/views/bulk.ts'
import { describeCondition } from '../../core/operations/views/condition.ts'
import { scopeNames, withValidity } from '../../core/operations/views/directive.ts'
import type { Tone } from '../../core/operations/views/parts.ts'
import type { ShortList } from '../../core/operations/views/weekly.ts'
import { isLive } from '../../core/records/profile/status.ts'
import type { BrokenRule } from '../../core/review/broken.ts'
import type { Condition } from '../../core/upkeep/condition.ts'
import { hookFinding } from '../../core/upkeep/hook-states.ts'
import type { Cli } from '../cli.ts'
import { explain } from '../errors.ts'
import type { T } from '../i18n/words.ts'
import { VERSION, installCommand } from '../package.ts'
import { formatAge } from '../render/format.ts'
import { bullet, indented, section } from '../render/layout.ts'
import type { Block, Field } from '../render/layout.ts'
import { TONE_STYLES, styled, yellow } from '../render/style.ts'
import { learnedBlocks, more } from './inbox.ts'
import { missingFolderText, shellWord } from './privacy.ts'
import { spendFields } from './usage.ts'

export type Status = Success<'state'> & {
  now: number
  learned: Pick<Success<'learned'>, 'changes' | 'items' | 'waiting'>
  bulk: Success<'bulk'>['runs']
  past: Pick<Success<'past-sources'>, 'agents' | 'listenedBefore'>
  installation: Omit<Success<'installation'>, 'ok' | 'code' | 'detail' | 'sessionDatabase'> & {
    profile: string
    disabled: boolean
  }
  usage: Pick<Success<'usage'>, 'today' | 'month' | 'last30' | 'series30' | 'limits' | 'warnings'>
}

/** How many entries each of the status's lists has. */
const SHOWN = 3

/** All that the next step depends on: the status without the ledger, which is slow to read. */
export async function readProgress(cli: Cli): Promise<Omit<Status, 'usage'>> {
  const state = await cli.ask('state', { lookIn: process.cwd() })
  const { home, installs, hooks } = await cli.ask('installation', {})
  // These two need the database. If it is damaged, the state says so, and the status must still show.
  const [learned, bulk] = [await cli.attempt('learned', {}), await cli.attempt('bulk', {})]
  const { agents, listenedBefore } = await cli.ask('past-sources', {})
  const { changes, items, waiting } = learned.ok ? learned : { changes: [], items: [], waiting: 0 }
  return {
    ...state,
    learned: { changes, items, waiting },
    bulk: bulk.ok ? bulk.runs : [],
    past: { agents, listenedBefore },
    now: Date.now(),
    installation: { home, installs, hooks, profile: cli.row.profile, disabled: cli.row.disabled },
  }
}

export async function readStatus(cli: Cli): Promise<Status> {
  const { today, month, last30, series30, limits, warnings } = await cli.ask('usage', { pageSize: 1 })
  return { ...(await readProgress(cli)), usage: { today, month, last30, series30, limits, warnings } }
}

const NEED_DOCTOR: Condition['kind'][] = ['broken', 'bad-store', 'damaged-settings', 'drift', 'hooks-idle']

export function nextStep(t: T, status: Omit<Status, 'usage'>): string {
  const { condition, installation, profile, queued, lastTurnAt, config } = status
  if (NEED_DOCTOR.includes(condition.kind)) return t('next.doctor')
  if (condition.kind === 'outdated') return t('next.install', { command: installCommand(condition.profile) })
  if (condition.kind === 'needs-restart') return t('next.restart')
  if (condition.kind === 'absent' || installation.installs.length + installation.hooks.length === 0)
    return t('next.install', {
      command: installCommand(installation.installs.length > 0 ? installation.profile : ''),
    })
  if (condition.kind === 'paused') return t('next.resume')
  if (condition.kind === 'at-limit' || condition.kind === 'capped')
    return t('next.limit', { setting: condition.setting })
  if (status.inbox > 0) return t('next.inbox')
  if (!status.past.listenedBefore && !profile.directives.some(isLive)) {
    const [agent] = status.past.agents
    return agent ? t('next.listenFrom', { agent, name: t(`agent.${agent}`) }) : t('next.listen')
  }
  const hasHarness = installation.installs.length > 0
  if (hasHarness && lastTurnAt === 0) return t('next.scan')
  if (queued.jobs + queued.messages > 0) return t('next.learn')
  if (hasHarness && !profile.directives.some(isLive)) return t('next.bootstrap')
  if (config.reviewCandidates && profile.directives.some((each) => each.status === 'queued'))
    return t('next.review')
  return t('next.weekly')
}

function countDirectives(t: T, { profile }: Status): string {
  const counts = Map.groupBy(
    profile.directives.filter(({ status }) => status !== 'removed'),
    (directive) =>
      isLive(directive) && !directive.enabled ? t('directive.off') : t(`status.${directive.status}`),
  )
  return (
    [...counts].map(([name, { length }]) => t('status.count', { count: length, name })).join(' · ') ||
    t('none')
  )
}

export function statusFields(t: T, status: Status): Field[] {
  const { installation, queued, auto, lastTurnAt, steering, now } = status
  const [problem] = status.problems
  const failing = status.profile.directives.filter((each) => isLive(each) && each.notWorking).length
  return [
    [t('field.state'), styled(describeCondition(t, status.condition))],
    [
      t('field.installed'),
      [...installation.installs, ...installation.hooks]
        .map((each) => `${'title' in each ? each.title : each.profile} (${each.version ?? '?'})`)
        .join(', ') || t('status.nowhere', { home: installation.home }),
      ...installation.hooks.map((hooks) => {
        const [finding, values] = hookFinding(hooks, VERSION)
        return finding !== 'hooks-ok' && yellow(t(`doctor.${finding}`, values))
      }),
    ],
    [t('field.lastTurn'), lastTurnAt > 0 ? formatAge(t, lastTurnAt, now) : t('none')],
    [
      t('field.queue'),
      queued.jobs === 0
        ? queued.messages === 0 && t('status.queueEmpty')
        : t('queue.jobs', { n: queued.jobs }),
      queued.failing > 0 && t('queue.failing', { n: queued.failing }),
      queued.messages > 0 && t('status.messages', { count: queued.messages }),
    ],
    ...status.bulk.slice(0, 1).map((run): Field => {
      const { tone, text } = describeBulk(t, run)
      return [t(`bulk.${run.type}`), tone === 'warn' || tone === 'bad' ? yellow(text) : text]
    }),
    [
      t('field.directives'),
      countDirectives(t, status),
      failing > 0 && yellow(t('status.count', { count: failing, name: t('directive.notWorking') })),
      ...status.staleBlocks.map((path) => yellow(t('export.stale', { path }))),
      !steering.enabled && yellow(t('steering.off')),
    ],
    [
      t('field.missingFolder'),
      ...status.missingFolders.map((folder) => yellow(missingFolderText(t, folder))),
    ],
    [t('field.analyses'), t('status.analyses', { today: auto.today, budget: auto.budget, zone: zoneName() })],
    ...spendFields(t, status.usage),
    [
      t('field.lastError'),
      problem ? yellow(`${formatAge(t, problem.time, now)} · ${explain(t, problem)}`) : t('none'),
    ],
  ]
}

/** A broken rule's one action, with the command that does it. */
function remedyFor(t: T, rule: BrokenRule): string {
  const { action, last } = rule
  const id = shellWord(rule.id)
  const command = {
    'add-check': `tacit directives check ${id}`,
    arm: `tacit directives check ${id} --arm`,
    reword: `tacit directives edit ${id} "<${t('inbox.wording')}>"`,
    look: `tacit why ${shellWord(shortSessionId(last.sessionId))} ${last.turn}`,
  }[action]
  return t('named', { name: brokenView(t, rule).action, text: command })
}

/** `command` lists all of its entries. */
export interface Listed extends Omit<ShortList, 'items'> {
  items: { text: string; remark: string; tone?: Tone; remedy?: string }[]
  command: string
}

export const brokenList = (t: T, rules: BrokenRule[], shown = Infinity): Listed => ({
  title: t('broken'),
  empty: t('broken.none'),
  items: rules.slice(0, shown).map((rule) => {
    const { text: remark, tone } = brokenView(t, rule).summary
    return { text: withValidity(t, rule), remark, tone, remedy: remedyFor(t, rule) }
  }),
  more: rules.length - shown,
  command: 'weekly',
})

export const listBlock = (t: T, list: Listed): Block => ({
  title: list.title,
  blocks: [
    list.items.length === 0 && indented(list.empty, 'dim'),
    ...list.items.flatMap(({ text, remark, tone, remedy }) => [
      bullet(text),
      indented(remark, tone ? TONE_STYLES[tone] : 'dim'),
      indented(remedy, 'dim'),
    ]),
    more(t, list.more, list.command),
  ],
})

/** Is the agent following the rules, what needs the user, what was learned; and only then how Tacit itself is doing. */
export function statusBlocks(t: T, status: Status): Block[] {
  return [
    status.broken.length > 0 && listBlock(t, brokenList(t, status.broken, SHOWN)),
    ...learnedBlocks(t, status.learned, scopeNames(t, status), SHOWN),
    section({ fields: statusFields(t, status) }),
  ]
}

/** Its command stays on one line, however long, so that it can be copied. */
export function nextBlock(t: T, status: Status): Block {
  const [text, command] = nextStep(t, status).split('\n')
  return section(
    { lead: t('next') + t('space'), leadStyle: 'cyan', text },
    command && { verbatim: `  ${command}` },
  )
}
