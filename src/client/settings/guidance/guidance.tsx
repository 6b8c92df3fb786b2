import type { ReactNode } from 'react'
import { POLL_MS, useQuery } from '../../api/use-query.ts'
import { Disclosure } from '../../ui/disclosure.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Notice } from '../../ui/notice.tsx'
import { useT } from '../../words/use-t.ts'
import { SettingRows } from '../setting-rows.tsx'
import { useTacitState } from '../state.ts'
import { Changes } from './changes.tsx'
import { DirectiveList } from './directive-list.tsx'
import { Injected } from './injected.tsx'
import { Toolbar } from './toolbar.tsx'

export function Guidance(): ReactNode {
  const t = useT()
  const { config } = useTacitState()
  const read = useQuery('directive-list', {}, POLL_MS)
  return (
    <>
      <div className="tc-stack tc-tight">
        <Toolbar />
        {!config.steerAgent && <Notice tone="warn">{t('guidance.off')}</Notice>}
      </div>
      <Loaded read={read}>{(list) => <DirectiveList list={list} />}</Loaded>
      <Disclosure summary={t('changes')}>
        <Changes />
      </Disclosure>
      <Disclosure summary={t('injected')}>
        <Injected />
      </Disclosure>
      <SettingRows names={['steerAgent', 'reviewCandidates', 'armChecks', 'maxSteeringChars']} />
    </>
  )
}
