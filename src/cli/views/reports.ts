import { shortSessionId } from '../../core/base/ids.ts'
import { reportView } from '../../core/operations/views/report.ts'
import type { Report } from '../../core/records/reports/file.ts'
import type { T } from '../i18n/words.ts'
import { formatTime } from '../render/format.ts'
import type { Block } from '../render/layout.ts'
import { TONE_STYLES } from '../render/style.ts'
import type { Style } from '../render/style.ts'

const indented = (text: string | undefined, style?: Style): Block => ({ lead: '  ', text, style })

export function reportBlock(t: T, sessionId: string, report: Report): Block {
  const { about, explanation, problems, note, facts } = reportView(t, report, formatTime)
  return {
    title: t('turnOf', { session: shortSessionId(sessionId), turn: report.turn }),
    blocks: [
      { text: about, style: 'dim' },
      { title: t('report.before'), blocks: [indented(report.promptExcerpt)] },
      { title: t('report.after'), blocks: [indented(report.improvedPrompt, 'green')] },
      {
        title: t('report.problems'),
        blocks: [
          ...problems.flatMap(({ kind, severity, what, why }) => [
            { lead: '• ', text: `${kind} (${severity.text})`, style: TONE_STYLES[severity.tone] },
            indented(what),
            indented(why, 'dim'),
          ]),
          indented(note),
        ],
      },
      ...facts.map(([title, value]) => ({ title, blocks: [indented(value)] })),
      { title: t('report.explanation'), blocks: [indented(explanation)] },
    ],
  }
}
