import { useState } from 'react'
import type { ReactNode } from 'react'
import { sideEffects } from '../../../core/operations/views/sentences.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { isLive, scopeOf } from '../../../core/records/profile/status.ts'
import { POLL_MS, useQuery } from '../../api/use-query.ts'
import { Disclosure } from '../../ui/disclosure.tsx'
import { Group } from '../../ui/group.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Notice } from '../../ui/notice.tsx'
import { counted } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'
import { SettingRows } from '../setting-rows.tsx'
import { labelOf, useTacitState } from '../state.ts'
import { DirectiveRow } from './directive-row.tsx'
import { Injected } from './injected.tsx'
import type { OnChanged } from './on-changed.ts'
import { Toolbar } from './toolbar.tsx'

export function Guidance(): ReactNode {
  const t = useT()
  const state = useTacitState()
  const list = useQuery('directive-list', {}, POLL_MS)
  const [last, setLast] = useState<Parameters<OnChanged>[0]>()
  const notice = last && sideEffects(t, last).join(' ')
  const rows = (directives: Directive[]): ReactNode => (
    <ul className="tc-list">
      {directives.map((directive) => (
        <DirectiveRow
          key={directive.id}
          directive={directive}
          leftOut={list.data?.leftOut.includes(directive.id) ?? false}
          onChanged={setLast}
        />
      ))}
    </ul>
  )
  return (
    <>
      <div className="tc-stack tc-tight">
        <Toolbar onChanged={setLast} />
        {notice && <Notice tone="warn">{notice}</Notice>}
        {!state.config.steerAgent && <Notice tone="warn">{t('guidance.off')}</Notice>}
      </div>
      <Loaded read={list}>
        {({ directives }) => {
          const live = directives.filter(isLive)
          const retired = directives.filter((directive) => !isLive(directive))
          return (
            <>
              {live.length === 0 && <p className="tc-hint">{t('guidance.empty')}</p>}
              {[...new Set(live.map(scopeOf))].toSorted().map((scope) => (
                <Group
                  key={scope}
                  title={
                    scope ? t('guidance.workspace', { name: labelOf(state, scope) }) : t('guidance.global')
                  }
                >
                  {rows(live.filter((directive) => scopeOf(directive) === scope))}
                </Group>
              ))}
              {retired.length > 0 && (
                <Disclosure
                  summary={t('guidance.retired', { count: counted(t, 'directive', retired.length) })}
                >
                  {rows(retired)}
                </Disclosure>
              )}
            </>
          )
        }}
      </Loaded>
      <Disclosure summary={t('injected')}>
        <Injected />
      </Disclosure>
      <SettingRows names={['steerAgent', 'reviewCandidates']} />
    </>
  )
}
