import { useState } from 'react'
import type { ReactNode } from 'react'
import { brokenView, ruleInTurn } from '../../core/operations/views/broken.ts'
import { withValidity } from '../../core/operations/views/directive.ts'
import type { BrokenRule } from '../../core/review/broken.ts'
import { useAction, useQuery } from '../api.ts'
import { EditForm } from '../directive-forms.tsx'
import { Button } from '../ui/controls.tsx'
import { Bullets, Group, Hint, List } from '../ui/layout.tsx'
import { Failed, Loaded } from '../ui/notices.tsx'
import { formatTime, joined, t } from '../words/phrases.ts'
import { CheckEditor } from './guidance/check.tsx'
import { scopeOptions, useTacitState } from './state.tsx'

/** The rules that were in force in one turn, and what became of each. */
function TurnAccount({ turn }: { turn: BrokenRule['last'] }): ReactNode {
  return (
    <Loaded read={useQuery('turn-why', turn)}>
      {({ account }) => (
        <div className="tc-stack tc-tight tc-inset">
          <Hint>
            {joined(t('turn', { n: account.turn }), formatTime(account.endedAt), t('broken.inForce'))}
          </Hint>
          <Bullets
            items={account.rules.map((rule) => joined(withValidity(t, rule), ruleInTurn(t, rule).text))}
          />
          <Hint>{account.withheld > 0 && t('steering.withheld', { count: account.withheld })}</Hint>
        </div>
      )}
    </Loaded>
  )
}

function BrokenRow({ rule }: { rule: BrokenRule }): ReactNode {
  const state = useTacitState()
  // What is open stays so, though a poll or its own result may change the rule's action.
  const [open, setOpen] = useState<BrokenRule['action']>()
  const arming = useAction('check-set')
  const { id, action } = rule
  const view = brokenView(t, rule)
  const directive = state.profile.directives.find((each) => each.id === id)
  const arms = !open && action === 'arm'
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
        <Button
          aria-expanded={arms ? undefined : Boolean(open)}
          busy={arming.pending}
          onClick={() => (arms ? arming.run({ id, state: 'armed' }) : setOpen(open ? undefined : action))}
        >
          {open ? t('close') : view.action}
        </Button>
      </div>
      <Failed failure={arming.failure} />
      {open === 'look' && <TurnAccount turn={rule.last} />}
      {open === 'add-check' && directive && <CheckEditor directive={directive} onClose={close} />}
      {open === 'reword' && directive && (
        <EditForm directive={directive} scopes={scopeOptions(state)} onSaved={close} onCancel={close} />
      )}
    </li>
  )
}

/** The rules that were broken or caught this week: how often and where, each with one action. */
export function Broken({ rules, limit = Infinity }: { rules: BrokenRule[]; limit?: number }): ReactNode {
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
