import { useState } from 'react'
import type { ReactNode } from 'react'
import { describeMissing, describeMove } from '../../../core/operations/views/privacy.ts'
import type { MissingFolder } from '../../../core/upkeep/missing-folders.ts'
import { useAction } from '../../api/use-action.ts'
import { Button } from '../../ui/button.tsx'
import { Failed, Notice } from '../../ui/notice.tsx'
import { useT } from '../../words/use-t.ts'
import { useTacitState } from '../state.ts'
import { FolderInput } from './folder-input.tsx'

function Missing({ folder, onMoved }: { folder: MissingFolder; onMoved: (said: string) => void }): ReactNode {
  const t = useT()
  const [to, setTo] = useState('')
  const move = useAction('move-workspace')
  const submit = async (): Promise<void> => {
    const moved = await move.run({ from: folder.path, to: to.trim() })
    if (moved) onMoved(describeMove(t, moved))
  }
  return (
    <Notice tone="warn">
      <form
        className="tc-stack tc-tight tc-grow"
        onSubmit={(event) => {
          event.preventDefault()
          void submit()
        }}
      >
        <p className="tc-text">{describeMissing(t, folder)}</p>
        <div className="tc-row">
          <FolderInput label={t('folder.newPath', { path: folder.path })} value={to} onChange={setTo} />
          <Button type="submit" busy={move.pending} disabled={to.trim() === ''}>
            {t('folder.move')}
          </Button>
        </div>
        <Failed failure={move.failure} />
      </form>
    </Notice>
  )
}

/** Names each excluded or scoped folder that does not exist, and offers to move its entries. */
export function MissingFolders(): ReactNode {
  const { missingFolders } = useTacitState()
  const [done, setDone] = useState('')
  return (
    <>
      {missingFolders.map((folder) => (
        <Missing key={folder.path} folder={folder} onMoved={setDone} />
      ))}
      {done && <Notice tone="good">{done}</Notice>}
    </>
  )
}
