import { useState } from 'react'
import type { ReactNode } from 'react'
import type { Success } from '../../../core/operations/table.ts'
import { matchesSearch } from '../../../core/operations/views/search.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { isLive, scopeOf } from '../../../core/records/profile/status.ts'
import { POLL_MS, useAction, useQuery } from '../../api.ts'
import { DirectiveForm } from '../../directive-forms.tsx'
import { Button, CopyButton, Input, Select } from '../../ui/controls.tsx'
import { onEscape } from '../../ui/focus.ts'
import { Disclosure, Group, Hint, LeftOut, Paged } from '../../ui/layout.tsx'
import { Failed, Loaded, Notice } from '../../ui/notices.tsx'
import { counted, t } from '../../words/phrases.ts'
import { SettingRows } from '../setting-rows.tsx'
import { ScopeSelect, scopeName, scopeOptions, useTacitState } from '../state.tsx'
import { DirectiveRow } from './directive-row.tsx'
import { ImportDialog } from './import-dialog.tsx'
import { Changes } from './receipt.tsx'
import { ReviewDialog } from './review-dialog.tsx'

function download({ format, version, directives }: Success<'directive-export'>): void {
  const text = `${JSON.stringify({ format, version, directives }, null, 2)}\n`
  const href = `data:application/json;charset=utf-8,${encodeURIComponent(text)}`
  Object.assign(document.createElement('a'), { href, download: 'tacit-directives.json' }).click()
}

/** Add, review, import and export. */
function Toolbar(): ReactNode {
  const state = useTacitState()
  const [open, setOpen] = useState<'add' | 'review' | 'import'>()
  const adding = useAction('directives')
  const exporting = useAction('directive-export')
  const close = (): void => {
    setOpen(undefined)
    adding.reset()
  }
  const save = (): Promise<unknown> => exporting.run({}, download)
  return (
    <>
      <div className="tc-row">
        <Button aria-expanded={open === 'add'} onClick={() => (open ? close() : setOpen('add'))}>
          {t('guidance.add')}
        </Button>
        <span className="tc-grow" />
        <Button kind="quiet" aria-haspopup="dialog" onClick={() => setOpen('review')}>
          {t('review')}
        </Button>
        <Button kind="quiet" aria-haspopup="dialog" onClick={() => setOpen('import')}>
          {t('import')}
        </Button>
        <Button kind="quiet" title={t('export.about')} busy={exporting.pending} onClick={save}>
          {t('export')}
        </Button>
      </div>
      {open === 'add' && (
        <DirectiveForm
          draftKey="add"
          initial={{ text: '', workspace: '', until: '', branch: '' }}
          scopes={scopeOptions(state)}
          submit={t('add')}
          busy={adding.pending}
          onSubmit={(wording) => adding.run({ action: 'add', ...wording }, close)}
          onCancel={close}
        />
      )}
      {open === 'review' && <ReviewDialog onClose={close} />}
      {open === 'import' && <ImportDialog onClose={close} />}
      <Failed failure={adding.failure ?? exporting.failure} />
    </>
  )
}

/** No scope is called this: a workspace's path is absolute. */
const ANY = '*'

/** The directives by scope, newest first, with a search and a filter. */
function DirectiveList({ list }: { list: Success<'directive-list'> }): ReactNode {
  const state = useTacitState()
  const [search, setSearch] = useState('')
  const [chosen, setChosen] = useState(ANY)
  const all = list.directives.toReversed()
  if (all.length === 0) return <Hint>{t('guidance.empty')}</Hint>

  const scopes = [...new Set(all.map(scopeOf))].toSorted()
  const only = scopes.includes(chosen) ? chosen : ANY
  const inScope = (directives: Directive[], scope: string): Directive[] =>
    directives.filter((directive) => scope === ANY || scopeOf(directive) === scope)
  const found = inScope(all, only).filter((directive) => matchesSearch(directive, search))
  const [live, retired] = [found.filter(isLive), found.filter((directive) => !isLive(directive))]
  const rows = (directives: Directive[]): ReactNode => (
    <Paged items={directives}>
      {(directive) => <DirectiveRow key={directive.id} directive={directive} list={list} />}
    </Paged>
  )
  return (
    <>
      <div className="tc-stack tc-tight">
        <div className="tc-row" role="search">
          <Input
            type="search"
            label={t('list.search')}
            value={search}
            onChange={setSearch}
            onKeyDown={(event) => search && onEscape(event, () => setSearch(''))}
          />
          <Select
            label={t('list.filter')}
            value={only}
            options={[ANY, ...scopes].map((scope) => [
              scope,
              `${scope === ANY ? t('list.anyScope') : scopeName(state, scope)} (${inScope(all, scope).length})`,
            ])}
            onChange={setChosen}
          />
        </div>
        <p className={found.length < all.length ? 'tc-hint' : 'tc-unseen'} role="status">
          {t('list.found', { n: found.length, count: counted(t, 'directive', all.length) })}
        </p>
      </div>
      {scopes
        .filter((scope) => inScope(live, scope).length > 0)
        .map((scope) => (
          <Group
            key={scope}
            title={scope ? t('guidance.workspace', { name: scopeName(state, scope) }) : t('any.workspace')}
          >
            {rows(inScope(live, scope))}
          </Group>
        ))}
      {retired.length > 0 && (
        <Disclosure
          startOpen={search !== ''}
          summary={t('guidance.retired', { count: counted(t, 'directive', retired.length) })}
        >
          {rows(retired)}
        </Disclosure>
      )}
    </>
  )
}

/** What a new conversation would be given, byte for byte. */
function Injected(): ReactNode {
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
            {text ? <pre className="tc-text tc-inset">{text}</pre> : <Hint>{t('injected.none')}</Hint>}
            <Hint>{provided.length > 0 && t('steering.provided', { count: provided.length })}</Hint>
            <LeftOut rules={leftOut} />
          </>
        )}
      </Loaded>
    </>
  )
}

export function Guidance(): ReactNode {
  const { config } = useTacitState()
  const read = useQuery('directive-list', {}, POLL_MS)
  return (
    <>
      <div className="tc-stack tc-tight">
        <Toolbar />
        {!config.steerAgent && <Notice tone="warn">{t('steering.off')}</Notice>}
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
