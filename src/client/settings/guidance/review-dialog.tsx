import { useState } from 'react'
import type { ReactNode } from 'react'
import type { Success } from '../../../core/operations/table.ts'
import { useAction, useQuery } from '../../api.ts'
import { Checkbox } from '../../ui/controls.tsx'
import { Dialog } from '../../ui/dialogs.tsx'
import { Hint, List } from '../../ui/layout.tsx'
import { Loaded, Notice } from '../../ui/notices.tsx'
import { costOfRun, counted, joined, t } from '../../words/phrases.ts'
import { InboxRow } from '../inbox.tsx'
import { Outcomes } from '../outcome.tsx'
import { ScopeSelect, useTacitState } from '../state.tsx'

/** The review's proposals are inbox items, so those that the user leaves here wait in the Inbox card. */
function Proposals({ review }: { review: Success<'directive-review'> }): ReactNode {
  const inbox = useQuery('inbox', {})
  const { items, unusable, run } = review
  const open = inbox.data?.items.filter(({ id }) => items.some((item) => item.id === id)) ?? items
  return (
    <Outcomes>
      <Notice tone={items.length + unusable > 0 ? 'plain' : 'good'}>
        {joined(
          items.length > 0 && t('review.found', { n: items.length }),
          items.length + unusable === 0 && t('review.clean'),
          unusable > 0 && t('review.unusable', { n: unusable }),
          costOfRun(run),
        )}
      </Notice>
      <List>
        {open.map((item) => (
          <InboxRow key={item.id} item={item} />
        ))}
      </List>
      <Hint>{open.length > 0 && t('review.later')}</Hint>
    </Outcomes>
  )
}

const lastTwo = (path: string): string => path.split(/[/\\]/).slice(-2).join('/')

/** A rule file is sent only if the user ticks it. */
export function ReviewDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { workspaces } = useTacitState()
  const [scope, setScope] = useState(workspaces.length === 1 ? (workspaces[0]?.cwd ?? '') : '')
  const [ticked, setTicked] = useState<string[]>([])
  const workspace = scope || undefined
  const preview = useQuery('directive-review-preview', { workspace })
  const review = useAction('directive-review')
  const choose = (next: string): void => {
    setScope(next)
    setTicked([])
  }
  const start = !review.result && {
    text: t('review'),
    busy: review.pending,
    disabled: preview.stale || !preview.data?.directives,
    onClick: () => review.run({ workspace, files: ticked }),
  }
  return (
    <Dialog title={t('review.title')} onClose={onClose} action={start} failure={review.failure}>
      {review.result ? (
        <Proposals review={review.result} />
      ) : (
        <>
          <p>{t('review.about')}</p>
          <ScopeSelect value={scope} onChange={choose} none={t('review.anyScope')} />
          <Loaded read={preview}>
            {({ directives, files }) => (
              <>
                <p>{t('review.sends', { count: counted(t, 'directive', directives) })}</p>
                {files.map(({ path, bytes }) => (
                  <Checkbox
                    key={path}
                    label={t('review.file', { name: lastTwo(path), kb: Math.ceil(bytes / 1024) })}
                    on={ticked.includes(path)}
                    onChange={(on) =>
                      setTicked(on ? [...ticked, path] : ticked.filter((each) => each !== path))
                    }
                  />
                ))}
                <Hint>{files.length === 0 && t(scope ? 'review.noFile' : 'review.pickWorkspace')}</Hint>
              </>
            )}
          </Loaded>
        </>
      )}
    </Dialog>
  )
}
