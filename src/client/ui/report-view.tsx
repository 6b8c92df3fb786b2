import type { ReactNode } from 'react'
import { reportView } from '../../core/operations/views/report.ts'
import type { Report } from '../../core/records/reports/file.ts'
import { formatTime, t } from '../words/phrases.ts'
import { CopyButton } from './controls.tsx'
import { Badge, Facts, Group, Hint } from './layout.tsx'
import { Notice } from './notices.tsx'

/** `children` are extra buttons beside the better prompt. */
export function ReportView({ report, children }: { report: Report; children?: ReactNode }): ReactNode {
  const { improvedPrompt } = report
  const { about, explanation, problems, note, facts } = reportView(t, report, formatTime)
  return (
    <div className="tc-stack tc-inset">
      {explanation && <p className="tc-text">{explanation}</p>}
      {problems.map(({ kind, severity, what, why }, index) => (
        <div key={index}>
          <p className="tc-row">
            <strong>{kind}</strong>
            <Badge {...severity} />
          </p>
          <p className="tc-text">{what}</p>
          <p className="tc-text tc-hint">{why}</p>
        </div>
      ))}
      <Hint>{note}</Hint>
      <Facts facts={facts} />
      {improvedPrompt && (
        <Group
          title={t('report.better')}
          aside={
            <>
              <CopyButton text={improvedPrompt} />
              {children}
            </>
          }
        >
          <p className="tc-text tc-quote">{improvedPrompt}</p>
          {improvedPrompt.includes('[redacted:') && <Notice tone="warn">{t('report.masked')}</Notice>}
        </Group>
      )}
      <Hint>{about}</Hint>
    </div>
  )
}
