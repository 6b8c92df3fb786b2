import { useState } from 'react'
import type { ReactNode } from 'react'
import { brokenView, ruleInTurn } from '../../core/operations/views/broken.ts'
import { withValidity } from '../../core/operations/views/directive.ts'
import type { BrokenRule } from '../../core/review/broken.ts'
import { useAction, useQuery } from '../api.ts'
import { EditForm } from '../directive-forms.tsx'
import { Button } from '../ui/controls.tsx'
import { Badge, Group, List } from '../ui/layout.tsx'
import { Failed, Loaded } from '../ui/notices.tsx'
import { counted, formatTime, joined, useT } from '../words/phrases.ts'
import { CheckEditor } from './guidance/check.tsx'
import { scopeOptions, useTacitState } from './state.tsx'

/** The rules that were in force in one turn, and what became of each. */
function TurnAccount({ turn }: { turn: BrokenRule['last'] }): ReactNode {
  const t = useT()
  return (
    <Loaded read={useQuery('turn-why', turn)}>
      {({ account }) => (
        <div className="tc-stack tc-tight tc-inset">
          <p className="tc-hint">
            {joined(t('turn', { n: account.turn }), formatTime(t, account.endedAt), t('broken.inForce'))}
          </p>
          <ul className="tc-bullets">
            {account.rules.map((rule) => {
              const { text, tone } = ruleInTurn(t, rule)
              return (
                <li key={rule.id}>
                  {withValidity(t, rule)} {text && <Badge tone={tone}>{text}</Badge>}
                </li>
              )
            })}
          </ul>
          {account.withheld > 0 && (
            <p className="tc-hint">
              {t('tab.withheld', { count: counted(t, 'directive', account.withheld) })}
            </p>
          )}
        </div>
      )}
    </Loaded>
  )
}

function BrokenRow({ rule }: { rule: BrokenRule }): ReactNode {
  const t = useT()
  const state = useTacitState()
  // What is open stays so, though a poll or its own result may change the rule's action.
  const [open, setOpen] = useState<BrokenRule['action']>()
  const arming = useAction('check-set')
  const { id, action } = rule
  const view = brokenView(t, rule)
  const directive = state.profile.directives.find((each) => each.id === id)
  const close = (): void => setOpen(undefined)
  return (
    <li className="tc-stack tc-tight">
      <div className="tc-row tc-top tc-end">
        <div className="tc-grow">
          <p>{withValidity(t, rule)}</p>
          <p className="tc-remark" data-tone={view.summary.tone}>
            {view.summary.text}
          </p>
        </div>
        {open ? (
          <Button aria-expanded onClick={close}>
            {t('close')}
          </Button>
        ) : (
          <Button
            aria-expanded={action === 'arm' ? undefined : false}
            busy={arming.pending}
            onClick={action === 'arm' ? () => arming.run({ id, state: 'armed' }) : () => setOpen(action)}
          >
            {view.action}
          </Button>
        )}
      </div>
      <Failed failure={arming.failure} />
      {open === 'look' && <TurnAccount turn={rule.last} />}
      {open === 'add-check' && directive && <CheckEditor directive={directive} onClose={close} />}
      {open === 'reword' && directive && (
        <EditForm directive={directive} scopes={scopeOptions(t, state)} onSaved={close} onCancel={close} />
      )}
    </li>
  )
}

/** The rules that were broken or caught this week: how often and where, each with one action. */
export function Broken({ rules, limit = Infinity }: { rules: BrokenRule[]; limit?: number }): ReactNode {
  const t = useT()
  return (
    <Group title={t('broken')}>
      <List empty={t('broken.none')} more={{ n: rules.length - limit, card: t('card.weekly') }}>
        {rules.slice(0, limit).map((rule) => (
          <BrokenRow key={rule.id} rule={rule} />
        ))}
      </List>
    </Group>
  )
}
