import type { Install, InstallFault } from '../../core/agents/agent.ts'
import type { Answer, Output } from '../../core/operations/table.ts'
import { describeDrift } from '../../core/operations/views/condition.ts'
import type { Check } from '../../core/upkeep/doctor.ts'
import { success } from '../cli.ts'
import type { Command } from '../cli.ts'
import { errorOf, explain } from '../errors.ts'
import type { T } from '../i18n/words.ts'
import { VERSION, installCommand } from '../package.ts'
import { formatTime } from '../render/format.ts'
import type { Screen } from '../render/screen.ts'
import { missingFolderText } from '../views/privacy.ts'

const MARKS = { ok: ['✓ ', 'green'], warn: ['! ', 'yellow'], fail: ['✗ ', 'red'] } as const

const marked = (screen: Screen, level: Check['level'], text: string): string[] =>
  screen.item(MARKS[level][0], text, undefined, MARKS[level][1])

const describeFault = (t: T, { kind, subject }: InstallFault): string => t(`install.${kind}`, { subject })

function describe(
  t: T,
  { finding, values, cause, faults = [], drift, folder }: Check,
  found: Answer<'harness'>,
): string {
  if (drift) return describeDrift(t, drift)
  if (finding === 'harness-missing' && !found.ok) return `${t('doctor.harness-missing')} ${explain(t, found)}`
  if (finding === 'folder-missing') return folder ? missingFolderText(t, folder) : ''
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
  if (options.report) return { json: success({ report }), text: () => ['```', ...report.split('\n'), '```'] }
  const count = (level: Check['level']): number => checks.filter((check) => check.level === level).length
  const described = checks.map((check) => ({ ...check, message: describe(t, check, found) }))
  return {
    json: { ...answer, checks: described },
    text: (screen) => [
      ...described.flatMap(({ level, message }) => marked(screen, level, message)),
      ...screen.section(
        t('doctor.problems'),
        problems.flatMap((problem) =>
          screen.item(`${formatTime(problem.time)}  `, explain(t, problem), undefined, 'dim'),
        ),
      ),
      '',
      ...screen.text(
        count('ok') === checks.length
          ? t('doctor.allWell')
          : t('doctor.summary', { failed: count('fail'), warnings: count('warn') }),
      ),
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
    text: (screen) =>
      answer.ok
        ? marked(screen, 'ok', t('install.whole', { version: install.version ?? '', folder: install.folder }))
        : [
            ...install.faults.flatMap((fault) => marked(screen, 'fail', describeFault(t, fault))),
            ...screen.text(explain(t, answer)),
          ],
  }
}
