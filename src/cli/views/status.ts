import { zoneName } from '../../core/base/calendar.ts'
import type { Success } from '../../core/operations/table.ts'
import { isLive } from '../../core/records/profile/status.ts'
import type { Cli } from '../cli.ts'
import type { T } from '../i18n/words.ts'
import { installCommand } from '../package.ts'
import { explain } from '../refusal.ts'
import type { Field } from '../render/screen.ts'
import type { Style } from '../render/style.ts'
import { formatAge } from '../render/time.ts'
import { spendFields } from './usage.ts'

export type Status = Success<'state'> & {
  now: number
  installation: Omit<Success<'installation'>, 'ok' | 'code' | 'detail'> & {
    profile: string
    disabled: boolean
  }
  usage: Pick<Success<'usage'>, 'today' | 'month' | 'last30' | 'series30' | 'limits' | 'warnings'>
}

export async function readStatus(cli: Cli): Promise<Status> {
  const state = await cli.ask('state', {})
  const { home, installs } = await cli.ask('installation', {})
  const { today, month, last30, series30, limits, warnings } = await cli.ask('usage', { pageSize: 1 })
  return {
    ...state,
    halted: cli.row.gap?.cause === 'broken' ? 'damaged-settings' : state.halted,
    now: cli.tacit.now(),
    installation: { home, installs, profile: cli.row.profile, disabled: cli.row.disabled },
    usage: { today, month, last30, series30, limits, warnings },
  }
}

export type Condition =
  'learning' | 'absent' | 'broken' | 'disabled' | 'at-limit' | 'bad-store' | NonNullable<Status['halted']>

const STORE_FAULTS = ['disk-full', 'store-read-only', 'damaged-database', 'newer-format']
/** A fault that lasts is recorded again each minute that it is met. */
const RECENT_MS = 60_000
const NEED_DOCTOR: Condition[] = ['broken', 'bad-store', 'damaged-settings']

export function conditionOf({
  installation: { installs, disabled },
  halted,
  usage,
  problems,
  now,
}: Status): Condition {
  if (problems.some(({ code, time }) => STORE_FAULTS.includes(code) && now - time <= RECENT_MS))
    return 'bad-store'
  if (halted) return halted
  if (installs.length === 0) return 'absent'
  if (installs.every(({ faults }) => faults.length > 0)) return 'broken'
  if (disabled) return 'disabled'
  return Object.values(usage.limits).some(({ level }) => level === 'exceeded') ? 'at-limit' : 'learning'
}

export const conditionStyle = (condition: Condition): Style =>
  condition === 'learning' ? 'green' : NEED_DOCTOR.includes(condition) ? 'red' : 'yellow'

function describeCondition(t: T, status: Status): string {
  const condition = conditionOf(status)
  return condition === status.halted
    ? t(`halted.${status.halted}`)
    : t(`state.${condition as Exclude<Condition, Status['halted']>}`)
}

export function nextStep(t: T, status: Status): string {
  const { installation, profile, queued, lastTurnAt, config } = status
  const condition = conditionOf(status)
  if (NEED_DOCTOR.includes(condition)) return t('next.doctor')
  if (installation.installs.length === 0)
    return t('next.install', { command: installCommand(installation.profile) })
  if (condition === 'paused') return t('next.resume')
  if (condition === 'at-limit') return t('next.limit')
  if (lastTurnAt === 0) return t('next.scan')
  if (queued.jobs > 0) return t('next.learn')
  if (!profile.directives.some(isLive)) return t('next.bootstrap')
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
  const { installation, queued, auto, bootstrap, lastTurnAt, steering, now } = status
  const [problem] = status.problems
  const failing = status.profile.directives.filter((each) => isLive(each) && each.notWorking).length
  return [
    [t('field.state'), { text: describeCondition(t, status), style: conditionStyle(conditionOf(status)) }],
    [
      t('field.installed'),
      installation.installs.map(({ profile, version }) => `${profile} (${version ?? '?'})`).join(', ') ||
        t('status.nowhere', { home: installation.home }),
    ],
    [t('field.lastTurn'), lastTurnAt > 0 ? formatAge(t, lastTurnAt, now) : t('none')],
    [
      t('field.queue'),
      queued.jobs === 0
        ? t('status.queueEmpty')
        : t(queued.failing > 0 ? 'status.queueFailing' : 'status.queue', queued),
      bootstrap.running && t('status.bootstrap', { done: bootstrap.done, total: bootstrap.total }),
    ],
    [
      t('field.directives'),
      countDirectives(t, status),
      failing > 0 && {
        text: t('status.count', { count: failing, name: t('directive.notWorking') }),
        style: 'yellow',
      },
      !steering.enabled && { text: t('steering.off'), style: 'yellow' },
    ],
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
