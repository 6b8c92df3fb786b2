import type { Install, InstallFault } from '../../core/agents/registry.ts'
import type { Answer, Output } from '../../core/operations/table.ts'
import { describeDrift } from '../../core/operations/views/condition.ts'
import type { Check } from '../../core/upkeep/doctor.ts'
import { success } from '../cli.ts'
import type { Command } from '../cli.ts'
import { errorOf, explain } from '../errors.ts'
import type { T } from '../i18n/words.ts'
import { VERSION, installCommand } from '../package.ts'
import { formatTime } from '../render/format.ts'
import { section } from '../render/layout.ts'
import type { Block } from '../render/layout.ts'
import { missingFolderText } from '../views/privacy.ts'

const MARKS = { ok: ['✓ ', 'green'], warn: ['! ', 'yellow'], fail: ['✗ ', 'red'] } as const

export const marked = (level: Check['level'], text: string): Block => ({
  lead: MARKS[level][0],
  leadStyle: MARKS[level][1],
  text,
})

const describeFault = (t: T, { kind, subject }: InstallFault): string => t(`install.${kind}`, { subject })

function describe(
  t: T,
  { finding, values, cause, faults = [], drift, folder }: Check,
  found: Answer<'harness'>,
): string {
  if (finding === 'harness-drift') return drift ? describeDrift(t, drift) : ''
  if (finding === 'harness-missing' && !found.ok) return `${t('doctor.harness-missing')} ${explain(t, found)}`
  if (finding === 'folder-missing') return folder ? missingFolderText(t, folder) : ''
  if (finding === 'plugin-disabled') return t('condition.disabled', values)
  if (finding === 'file-damaged') return t('condition.damaged-profile.readable-part', values)
  if (finding === 'file-last-good') return t('condition.damaged-profile.last-good', values)
  const source = values['source'] === 'yaml' ? t('from.yaml') : 'config.patch.json'
  const command = installCommand(String(values['profile'] ?? ''))
  const sentence =
    finding === 'failure'
      ? explain(t, cause ?? { code: 'internal', detail: '' })
      : t(`doctor.${finding}`, { ...values, source, command })
  return [
    sentence,
    ...faults.map((fault) => describeFault(t, fault)),
    ...(faults.length > 0 ? [command] : []),
  ].join('\n')
}

export const doctor: Command = async (cli, _args, options) => {
  const { t, row } = cli
  // The checks report each problem that they meet, so a warning would say it twice.
  cli.warn = () => {}
  const found = await cli.attempt('harness', {})
  const answer = await cli.attempt('doctor', {
    version: VERSION,
    node: process.versions.node,
    harness: found.ok ? found.harness.version : null,
    source: found.ok ? found.harness.source : undefined,
    disabledIn: row.disabled ? row.profile : undefined,
  })
  if (!answer.ok && !('checks' in answer)) throw errorOf(t, answer)
  const { checks, problems, report } = answer as Output<'doctor'>
  // Nothing else goes out with the report, in JSON either: the checks hold paths.
  if (options.report)
    return { json: success({ report }), text: { verbatim: ['```', report, '```'].join('\n') } }
  const count = (level: Check['level']): number => checks.filter((check) => check.level === level).length
  const described = checks.map((check) => ({ ...check, message: describe(t, check, found) }))
  const recorded = problems.map((problem): Block => ({
    lead: `${formatTime(problem.time)}  `,
    leadStyle: 'dim',
    text: explain(t, problem),
  }))
  const summary = t('doctor.summary', { failed: count('fail'), warnings: count('warn') })
  return {
    json: { ...answer, checks: described },
    text: [
      ...described.map(({ level, message }) => marked(level, message)),
      { title: t('doctor.problems'), blocks: recorded },
      section(count('ok') === checks.length ? t('doctor.allWell') : summary),
    ],
  }
}

export const checkInstall: Command = async (cli, [folder = '']) => {
  const { t } = cli
  const answer = await cli.attempt('check-install', { folder })
  if (!answer.ok && !('faults' in answer)) throw errorOf(t, answer)
  const install = answer as Install
  return {
    json: answer,
    text: answer.ok
      ? marked('ok', t('install.whole', { version: install.version ?? '', folder: install.folder }))
      : [...install.faults.map((fault) => marked('fail', describeFault(t, fault))), explain(t, answer)],
  }
}
