import type { ReactNode } from 'react'
import type { Name, Success } from '../../core/operations/table.ts'
import type { Read } from '../api/use-query.ts'
import { useT } from '../words/use-t.ts'
import { Button } from './button.tsx'
import { Failed, Waiting } from './notice.tsx'

interface Props<N extends Name> {
  read: Read<N>
  children: (data: Success<N>) => ReactNode
}

/** The loading and failed states of a read, around what it shows once it has data. */
export function Loaded<N extends Name>({ read: { data, failure, refresh }, children }: Props<N>): ReactNode {
  const t = useT()
  return (
    <>
      <Failed failure={failure}>
        <Button onClick={refresh}>{t('retry')}</Button>
      </Failed>
      {data ? children(data) : !failure && <Waiting>{t('loading')}</Waiting>}
    </>
  )
}
