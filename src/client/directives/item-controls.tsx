import { useState } from 'react'
import type { ReactNode } from 'react'
import type { InboxItem } from '../../core/directives/inbox-list.ts'
import type { Success } from '../../core/operations/table.ts'
import { editableText } from '../../core/operations/views/learned.ts'
import { useAction } from '../api/use-action.ts'
import { Button } from '../ui/button.tsx'
import { Failed } from '../ui/notice.tsx'
import type { Option } from '../ui/select.tsx'
import { useT } from '../words/use-t.ts'
import { DirectiveForm } from './directive-form.tsx'
import type { Wording } from './directive-form.tsx'

export type OnActed = (action: 'keep' | 'dismiss', result: Success<'inbox-act'>) => void

export interface ItemControls {
  buttons: ReactNode
  /** The form while it is open, and any failure. */
  below: ReactNode
  editing: boolean
}

/** The controls of an inbox item, which the strip and the Inbox card lay out differently. */
export function useItemControls(item: InboxItem, scopes: readonly Option[], onActed: OnActed): ItemControls {
  const t = useT()
  const [editing, setEditing] = useState(false)
  const request = useAction('inbox-act')
  const act = async (action: 'keep' | 'dismiss', wording?: Wording): Promise<void> => {
    const result = await request.run({ action, id: item.id, ...wording })
    if (result) onActed(action, result)
  }
  const toggle = (): void => {
    setEditing(!editing)
    request.reset()
  }
  const { pending, failure } = request
  const draft = editableText(item)
  const buttons = (
    <>
      {draft !== undefined && (
        <Button kind={item.action === 'edit' ? 'outline' : 'quiet'} aria-expanded={editing} onClick={toggle}>
          {t(item.action === 'edit' ? 'inbox.action.edit' : 'edit')}
        </Button>
      )}
      <Button kind="quiet" disabled={pending} onClick={() => act('dismiss')}>
        {t('inbox.action.dismiss')}
      </Button>
      {item.action !== 'edit' && item.action !== 'dismiss' && !editing && (
        <Button kind="primary" busy={pending} onClick={() => act('keep')}>
          {t(`inbox.action.${item.action}`)}
        </Button>
      )}
    </>
  )
  const below = editing ? (
    <DirectiveForm
      initial={{ text: draft ?? '', workspace: item.scope }}
      scopes={scopes}
      submit={t('inbox.action.keep')}
      busy={pending}
      onSubmit={(wording) => act('keep', wording)}
      onCancel={toggle}
    >
      <Failed failure={failure} />
    </DirectiveForm>
  ) : (
    <Failed failure={failure} />
  )
  return { buttons, below, editing }
}
