import type { ReactNode } from 'react'
import { POLL_MS, useQuery } from '../../api/use-query.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Paged } from '../../ui/paged.tsx'
import { useT } from '../../words/use-t.ts'
import { InboxRow } from './inbox-row.tsx'
import { KeepAll } from './keep-all.tsx'

const isFound = ({ reason }: { reason: string }): boolean => reason === 'found'

export function Inbox(): ReactNode {
  const t = useT()
  return (
    <Loaded read={useQuery('inbox', {}, POLL_MS)}>
      {({ items }) =>
        items.length > 0 ? (
          <>
            {items.filter(isFound).length > 1 && <KeepAll ids={items.filter(isFound).map(({ id }) => id)} />}
            <Paged items={items}>{(item) => <InboxRow key={item.id} item={item} />}</Paged>
          </>
        ) : (
          <p className="tc-hint">{t('inbox.nothing')}</p>
        )
      }
    </Loaded>
  )
}
