import { zoneName } from '../../core/base/calendar.ts'
import { shortSessionId } from '../../core/base/ids.ts'
import type { Success } from '../../core/operations/table.ts'
import { brokenView } from '../../core/operations/views/broken.ts'
import { describeBulk } from '../../core/operations/views/bulk.ts'
import { describeCondition } from '../../core/operations/views/condition.ts'
import { isLive } from '../../core/records/profile/status.ts'
import type { BrokenRule } from '../../core/review/broken.ts'
import type { Condition } from '../../core/upkeep/condition.ts'
import { hookFinding } from '../../core/upkeep/hook-states.ts'
import type { Cli } from '../cli.ts'
import { explain } from '../errors.ts'
import type { T } from '../i18n/words.ts'
import { VERSION, installCommand } from '../package.ts'
import { formatAge } from '../render/format.ts'
import type { Block, Field } from '../render/layout.ts'
import { TONE_STYLES, styled } from '../render/style.ts'
import { namerOf } from './directives.ts'
import { learnedBlocks } from './inbox.ts'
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

export async function readStatus(cli: Cli): Promise<Status> {
  const state = await cli.ask('state', { lookIn: process.cwd() })
  const { home, installs, hooks } = await cli.ask('installation', {})
  const { today, month, last30, series30, limits, warnings } = await cli.ask('usage', { pageSize: 1 })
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
    usage: { today, month, last30, series30, limits, warnings },
  }
}

const NEED_DOCTOR: Condition['kind'][] = ['broken', 'bad-store', 'damaged-settings', 'drift', 'hooks-idle']

export function nextStep(t: T, status: Status): string {
  const { condition, installation, profile, queued, lastTurnAt, config } = status
  if (NEED_DOCTOR.includes(condition.kind)) return t('next.doctor')
  if (condition.kind === 'outdated') return t('next.install', { command: installCommand(condition.profile) })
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
  const condition = describeCondition(t, status.condition)
  const failing = status.profile.directives.filter((each) => isLive(each) && each.notWorking).length
  return [
    [t('field.state'), { text: condition.text, style: TONE_STYLES[condition.tone] }],
    [
      t('field.installed'),
      [...installation.installs, ...installation.hooks]
        .map((each) => `${'title' in each ? each.title : each.profile} (${each.version ?? '?'})`)
        .join(', ') || t('status.nowhere', { home: installation.home }),
      ...installation.hooks.flatMap((hooks) => {
        const { agent, title, file, program, version } = hooks
        const finding = hookFinding(hooks, VERSION)
        const text = t(`doctor.${finding}`, {
          agent,
          title,
          file,
          program,
          version: version ?? '',
          own: VERSION,
        })
        return finding === 'hooks-ok' ? [] : { text, style: 'yellow' as const }
      }),
    ],
    [t('field.lastTurn'), lastTurnAt > 0 ? formatAge(t, lastTurnAt, now) : t('none')],
    [
      t('field.queue'),
      queued.jobs === 0
        ? queued.messages === 0 && t('status.queueEmpty')
        : t(queued.failing > 0 ? 'status.queueFailing' : 'status.queue', queued),
      queued.messages > 0 && t('status.messages', { count: queued.messages }),
    ],
    ...status.bulk.slice(0, 1).map((run): Field => {
      const { tone, text } = describeBulk(t, run)
      return [
        t(`bulk.${run.type}`),
        { text, style: tone === 'warn' || tone === 'bad' ? 'yellow' : undefined },
      ]
    }),
    [
      t('field.directives'),
      countDirectives(t, status),
      failing > 0 && {
        text: t('status.count', { count: failing, name: t('directive.notWorking') }),
        style: 'yellow',
      },
      ...status.staleBlocks.map((path) => ({ text: t('export.stale', { path }), style: 'yellow' as const })),
      !steering.enabled && { text: t('steering.off'), style: 'yellow' },
    ],
    ...status.missingFolders.map((folder): Field => [
      t('field.missingFolder'),
      { text: missingFolderText(t, folder), style: 'yellow' },
    ]),
    [t('field.analyses'), t('status.analyses', { today: auto.today, budget: auto.budget, zone: zoneName() })],
    ...spendFields(t, status.usage),
    [
      t('field.lastError'),
      problem
        ? { text: `${formatAge(t, problem.time, now)} · ${explain(t, problem)}`, style: 'yellow' }
        : t('none'),
    ],
  ]
}

/** The command that does a broken rule's one action. */
export function remedyFor(t: T, rule: BrokenRule): string {
  const { action, last } = rule
  const id = shellWord(rule.id)
  return {
    'add-check': `tacit directives check ${id}`,
    arm: `tacit directives check ${id} --arm`,
    reword: `tacit directives edit ${id} "<${t('inbox.wording')}>"`,
    look: `tacit why ${shellWord(shortSessionId(last.sessionId))} ${last.turn}`,
  }[action]
}

export function brokenBlocks(t: T, rule: BrokenRule): Block[] {
  const { summary, action } = brokenView(t, rule)
  return [
    { lead: '• ', text: rule.text },
    { lead: '  ', ...styled(summary) },
    { lead: '  ', text: t('broken.remedy', { action, command: remedyFor(t, rule) }), style: 'dim' },
  ]
}

/** Is the agent following the rules, what needs the user, what was learned; and only then how Tacit itself is doing. */
export function statusBlocks(t: T, status: Status): Block[] {
  const { broken, learned, workspaces } = status
  const hidden = broken.length - SHOWN
  return [
    {
      title: t('broken'),
      blocks: [
        ...broken.slice(0, SHOWN).flatMap((rule) => brokenBlocks(t, rule)),
        { text: hidden > 0 ? t('broken.more', { count: hidden }) : '', style: 'dim' },
      ],
    },
    ...learnedBlocks(t, learned, namerOf(t, workspaces), SHOWN).toReversed(),
    { blocks: [{ fields: statusFields(t, status) }] },
  ]
}
