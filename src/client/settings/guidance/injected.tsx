import { useState } from 'react'
import type { ReactNode } from 'react'
import { POLL_MS, useQuery } from '../../api/use-query.ts'
import { CopyButton } from '../../ui/copy-button.tsx'
import { Group } from '../../ui/group.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { useT } from '../../words/use-t.ts'
import { ScopeSelect } from './scope-select.tsx'

/** What a new conversation would be given, byte for byte. */
export function Injected(): ReactNode {
  const t = useT()
  const [workspace, setWorkspace] = useState('')
  const read = useQuery('steering', { workspace }, POLL_MS)
  const text = read.data?.steering.text
  return (
    <>
      <div className="tc-row">
        <span className="tc-hint">{t('injected.for')}</span>
        <ScopeSelect value={workspace} onChange={setWorkspace} none={t('injected.elsewhere')} />
        <span className="tc-grow" />
        {text && <CopyButton text={text} />}
      </div>
      <Loaded read={read}>
        {({ steering: { leftOut, provided } }) => (
          <>
            {text ? (
              <pre className="tc-text tc-inset">{text}</pre>
            ) : (
              <p className="tc-hint">{t('injected.none')}</p>
            )}
            {provided.length > 0 && (
              <p className="tc-hint">{t('steering.provided', { count: provided.length })}</p>
            )}
            {leftOut.length > 0 && (
              <Group title={t('injected.leftOut')}>
                <ul className="tc-bullets">
                  {leftOut.map((directive) => (
                    <li key={directive.id}>{directive.text}</li>
                  ))}
                </ul>
              </Group>
            )}
          </>
        )}
      </Loaded>
    </>
  )
}
