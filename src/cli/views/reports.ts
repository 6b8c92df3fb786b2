import { shortSessionId } from '../../core/agents/dsh/short-id.ts'
import { nameOf } from '../../core/operations/views/sentences.ts'
import type { Report } from '../../core/records/reports/file.ts'
import type { Screen } from '../render/screen.ts'
import type { Style } from '../render/style.ts'
import { formatTime } from '../render/time.ts'

const SEVERITY_STYLES: Record<string, Style> = { high: 'red', medium: 'yellow' }

export function reportView(screen: Screen, sessionId: string, report: Report): string[] {
  const { t } = screen
  const quoted = (text: string | undefined, style?: Style): string[] =>
    text ? screen.item('  ', text, style) : []
  const about = [formatTime(report.time), nameOf(t, 'trigger', report.trigger), report.model]
  return [
    ...screen.text(t('turnOf', { session: shortSessionId(sessionId), turn: report.turn }), 'bold'),
    ...screen.text(about.filter(Boolean).join(' · '), 'dim'),
    ...screen.section(t('report.before'), quoted(report.promptExcerpt)),
    ...screen.section(t('report.after'), quoted(report.improvedPrompt, 'green')),
    ...screen.section(t('report.correction'), quoted(report.followUp, 'yellow')),
    ...screen.section(
      t('report.problems'),
      report.problems.flatMap(({ kind, severity, what, why }) => [
        ...screen.item('• ', `${kind} (${nameOf(t, 'severity', severity)})`, SEVERITY_STYLES[severity]),
        ...quoted(what),
        ...quoted(why, 'dim'),
      ]),
    ),
    ...screen.section(
      t('report.strengths'),
      (report.strengths ?? []).flatMap(({ what }) => screen.item('• ', what)),
    ),
    ...screen.section(t('why.lesson'), quoted(report.lesson)),
    ...screen.section(
      t('report.explanation'),
      report.explanation === report.lesson ? [] : quoted(report.explanation),
    ),
  ]
}
