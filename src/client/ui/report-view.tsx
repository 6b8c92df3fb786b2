import type { ReactNode } from 'react'
import { nameOf } from '../../core/operations/views/sentences.ts'
import type { Report } from '../../core/records/reports/file.ts'
import { formatTime, joined } from '../words/phrases.ts'
import { useT } from '../words/use-t.ts'
import { Badge } from './badge.tsx'
import type { Tone } from './badge.tsx'
import { CopyButton } from './copy-button.tsx'
import { Facts } from './facts.tsx'
import { Group } from './group.tsx'

const TONES: Record<string, Tone> = { high: 'bad', medium: 'warn' }

/** `children` are more things to do with the better prompt. */
export function ReportView({ report, children }: { report: Report; children?: ReactNode }): ReactNode {
  const t = useT()
  const { explanation, problems, strengths = [], lesson = '', followUp = '', improvedPrompt } = report
  return (
    <div className="tc-stack tc-inset">
      {explanation && <p className="tc-text">{explanation}</p>}
      {problems.map(({ kind, severity, what, why }, index) => (
        <div key={index}>
          <p className="tc-row">
            <strong>{kind}</strong>
            <Badge tone={TONES[severity]}>{nameOf(t, 'severity', severity)}</Badge>
          </p>
          <p className="tc-text">{what}</p>
          <p className="tc-text tc-hint">{why}</p>
        </div>
      ))}
      {problems.length + strengths.length === 0 && <p className="tc-hint">{t('report.noProblems')}</p>}
      <Facts
        facts={[
          [t('report.strengths'), strengths.map(({ what }) => what).join('\n')],
          [t('report.lesson'), lesson],
          [t('report.correction'), followUp],
        ]}
      />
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
        </Group>
      )}
      <p className="tc-hint">
        {joined(nameOf(t, 'trigger', report.trigger), report.model, formatTime(t, report.time))}
      </p>
    </div>
  )
}
