import type { Input } from '../../../core/operations/table.ts'
import { sideEffects } from '../../../core/operations/views/sentences.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { isLive, isUnderTest } from '../../../core/records/profile/status.ts'
import { workspaceName } from '../../../core/store/workspaces.ts'
import type { Cli } from '../../cli.ts'
import type { Key } from '../../i18n/words.ts'
import { receiptLines, standingCell, whyLines } from '../../views/directives.ts'
import type { Action, Tab, View } from '../page.ts'

async function change(cli: Cli, done: Key, input: Input<'directives'>): Promise<string> {
  const answer = await cli.ask('directives', input)
  return (
    sideEffects(cli.t, answer).join(' ') ||
    cli.t('tui.done', { done: cli.t(done), text: answer.directive?.text ?? '' })
  )
}

function actionsOn(cli: Cli, directive: Directive): Action[] {
  const { t } = cli
  const { id, text, status, workspace = '' } = directive
  const enabled = !(directive.enabled && isLive(directive))
  const testing = isUnderTest(directive)
  const test = testing
    ? { confirm: t('tui.stopTest'), run: () => change(cli, 'done.testStopped', { action: 'stop-test', id }) }
    : {
        confirm: `${t('tui.startTest')} ${t('test.about')}`,
        run: () => change(cli, 'done.testStarted', { action: 'start-test', id, workspace: process.cwd() }),
      }
  return [
    {
      key: 't',
      label: 'key.trial',
      step:
        status === 'queued'
          ? { run: () => change(cli, 'done.trialStarted', { action: 'start-trial', id }) }
          : undefined,
    },
    {
      key: 'e',
      label: 'key.edit',
      step: {
        ask: t('tui.edit'),
        initial: text,
        submit: (typed) => change(cli, 'done.edited', { action: 'edit', id, text: typed }),
      },
    },
    {
      key: ' ',
      label: enabled ? 'key.on' : 'key.off',
      step: {
        run: () => change(cli, enabled ? 'done.enabled' : 'done.disabled', { action: 'toggle', id, enabled }),
      },
    },
    {
      key: 'w',
      label: 'key.rescope',
      step: {
        ask: t('tui.rescope'),
        initial: workspace,
        submit: (typed) => change(cli, 'done.rescoped', { action: 'rescope', id, workspace: typed.trim() }),
      },
    },
    {
      key: 'd',
      label: 'key.remove',
      step: {
        confirm: t('confirm.directive', { text }),
        run: () => change(cli, 'done.removed', { action: 'remove', id }),
      },
    },
    {
      key: 'x',
      label: testing ? 'key.stopTest' : 'key.test',
      step: testing || (status === 'active' && directive.enabled) ? test : undefined,
    },
  ]
}

async function detailOf(cli: Cli, id: string): Promise<View> {
  const { receipt } = await cli.ask('directive-receipt', { id })
  const { why } = await cli.ask('directive-why', { id })
  const { config } = await cli.ask('settings', {})
  return (screen) => [
    ...receiptLines(screen, receipt, config.directiveTrialTurns),
    ...screen.section(cli.t('tui.why'), whyLines(screen, why)),
  ]
}

export const directivesTab = (): Tab => ({
  name: 'tab.directives',
  async load(cli) {
    const { t } = cli
    const { directives, leftOut } = await cli.ask('directive-list', {})
    const add = (key: string, label: Key, ask: string, workspace?: string): Action => ({
      key,
      label,
      step: {
        ask,
        initial: '',
        submit: (text) => change(cli, 'done.added', { action: 'add', text, workspace }),
      },
    })
    return {
      list: {
        title: t('tab.directives'),
        besideFrom: 76,
        empty: t('tui.noDirectives'),
        grid: {
          columns: [
            { title: t('column.status') },
            { title: t('column.scope'), min: 10, shed: 1 },
            { title: t('column.directive'), min: 36 },
          ],
          rows: directives.map((directive) => {
            return [
              standingCell(t, directive, leftOut.includes(directive.id)),
              workspaceName(directive.workspace ?? '') || t('scope.global'),
              directive.text,
            ]
          }),
        },
        items: directives.map((directive) => ({
          id: directive.id,
          words: `${directive.id} ${t(`status.${directive.status}`)} ${directive.workspace ?? ''}`,
          title: t('tui.receipt'),
          detail: () => detailOf(cli, directive.id),
          actions: actionsOn(cli, directive),
        })),
      },
      actions: [
        add('a', 'key.add', t('tui.add')),
        add('A', 'key.addHere', t('tui.addHere', { name: workspaceName(process.cwd()) }), process.cwd()),
      ],
    }
  },
})
