import type { Report } from '../../records/reports/file.ts'
import { joined } from './parts.ts'
import type { Fact, FormatTime, T, Tone, Toned } from './parts.ts'
import { nameOf } from './sentences.ts'

export interface ReportView {
  /** What started the analysis, its model and its time. */
  about: string
  explanation: string
  problems: { kind: string; severity: Toned; what: string; why: string }[]
  /** Said when the analysis found neither a problem nor a strength. */
  note: string
  facts: Fact[]
}

const SEVERITY_TONES: Record<string, Tone> = { high: 'bad', medium: 'warn' }

export function reportView(t: T, report: Report, formatTime: FormatTime): ReportView {
  const { explanation, problems, strengths = [], lesson = '', followUp = '' } = report
  return {
    about: joined(nameOf(t, 'trigger', report.trigger), report.model, formatTime(report.time)),
    explanation: explanation === lesson ? '' : explanation,
    problems: problems.map(({ kind, severity, what, why }) => ({
      kind: nameOf(t, 'problem', kind),
      severity: { text: nameOf(t, 'severity', severity), tone: SEVERITY_TONES[severity] ?? 'plain' },
      what,
      why,
    })),
    note: problems.length + strengths.length === 0 ? t('report.noProblems') : '',
    facts: [
      [t('report.strengths'), strengths.map(({ what }) => what).join('\n')],
      [t('report.lesson'), lesson],
      [t('report.correction'), followUp],
    ],
  }
}
