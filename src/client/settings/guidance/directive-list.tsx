import { useState } from 'react'
import type { ReactNode } from 'react'
import type { Success } from '../../../core/operations/table.ts'
import { counted } from '../../../core/operations/views/parts.ts'
import { matchesSearch } from '../../../core/operations/views/search.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { isLive, scopeOf } from '../../../core/records/profile/status.ts'
import { Disclosure } from '../../ui/disclosure.tsx'
import { onEscape } from '../../ui/focus.ts'
import { Group } from '../../ui/group.tsx'
import { Paged } from '../../ui/paged.tsx'
import { Select } from '../../ui/select.tsx'
import { useT } from '../../words/use-t.ts'
import { scopeName, useTacitState } from '../state.ts'
import { DirectiveRow } from './directive-row.tsx'

/** No scope is called this: a workspace's path is absolute. */
const ANY = '*'

/** The directives by scope, newest first, with a search and a filter. */
export function DirectiveList({ list }: { list: Success<'directive-list'> }): ReactNode {
  const t = useT()
  const state = useTacitState()
  const [search, setSearch] = useState('')
  const [chosen, setChosen] = useState(ANY)
  const all = list.directives.toReversed()
  if (all.length === 0) return <p className="tc-hint">{t('guidance.empty')}</p>

  const scopes = [...new Set(all.map(scopeOf))].toSorted()
  const only = scopes.includes(chosen) ? chosen : ANY
  const inScope = (directives: Directive[], scope: string): Directive[] =>
    directives.filter((directive) => scope === ANY || scopeOf(directive) === scope)
  const found = inScope(all, only).filter((directive) => matchesSearch(directive, search))
  const [live, retired] = [found.filter(isLive), found.filter((directive) => !isLive(directive))]
  const rows = (directives: Directive[]): ReactNode => (
    <Paged items={directives}>
      {(directive) => (
        <DirectiveRow
          key={directive.id}
          directive={directive}
          leftOut={list.leftOut.includes(directive.id)}
          exceptIn={list.exceptions[directive.id] ?? []}
        />
      )}
    </Paged>
  )
  return (
    <>
      <div className="tc-stack tc-tight">
        <div className="tc-row" role="search">
          <input
            type="search"
            className="tc-input tc-grow"
            aria-label={t('list.search')}
            placeholder={t('list.search')}
            value={search}
            onChange={({ target }) => setSearch(target.value)}
            onKeyDown={(event) => search && onEscape(event, () => setSearch(''))}
          />
          <Select
            label={t('list.filter')}
            value={only}
            options={[ANY, ...scopes].map((scope) => [
              scope,
              `${scope === ANY ? t('list.anyScope') : scopeName(t, state, scope)} (${inScope(all, scope).length})`,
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
            title={
              scope ? t('guidance.workspace', { name: scopeName(t, state, scope) }) : t('guidance.global')
            }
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
