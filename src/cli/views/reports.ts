import { shortSessionId } from '../../core/agents/dsh/short-id.ts'
import { reportView as viewOf } from '../../core/operations/views/report.ts'
import type { Report } from '../../core/records/reports/file.ts'
import type { Screen } from '../render/screen.ts'
import { TONE_STYLES } from '../render/style.ts'
import type { Style } from '../render/style.ts'
import { formatTime } from '../render/time.ts'

export function reportView(screen: Screen, sessionId: string, report: Report): string[] {
  const { t } = screen
  const { about, explanation, problems, note, facts } = viewOf(t, report, formatTime)
  const quoted = (text: string | undefined, style?: Style): string[] =>
    text ? screen.item('  ', text, style) : []
  return [
    ...screen.text(t('turnOf', { session: shortSessionId(sessionId), turn: report.turn }), 'bold'),
    ...screen.text(about, 'dim'),
    ...screen.section(t('report.before'), quoted(report.promptExcerpt)),
    ...screen.section(t('report.after'), quoted(report.improvedPrompt, 'green')),
    ...screen.section(t('report.problems'), [
      ...problems.flatMap(({ kind, severity, what, why }) => [
        ...screen.item('• ', `${kind} (${severity.text})`, TONE_STYLES[severity.tone]),
        ...quoted(what),
        ...quoted(why, 'dim'),
      ]),
      ...quoted(note),
    ]),
    ...facts.flatMap(([name, value]) => screen.section(name, quoted(value))),
    ...screen.section(t('report.explanation'), quoted(explanation)),
  ]
}
