import type { Input } from '../../core/operations/table.ts'
import { sideEffects } from '../../core/operations/views/sentences.ts'
import { testResult, whyQueued } from '../../core/operations/views/standing.ts'
import type { Cli } from '../cli.ts'
import type { Command, Result } from '../command.ts'
import type { Key } from '../i18n/words.ts'
import { confirm, fileText } from '../input.ts'
import { misuse } from '../refusal.ts'
import { isoTime } from '../render/time.ts'
import { directivesGrid, standingCell } from '../views/directives.ts'
import { addLines } from './transfer.ts'

export const list: Command = async (cli, _args, { workspace }) => {
  const { t } = cli
  const answer = await cli.ask('directive-list', { workspace })
  const { directives, leftOut } = answer
  return {
    json: answer,
    text: (screen) =>
      directives.length === 0
        ? screen.text(t('directives.none'))
        : [
            ...screen.table(directivesGrid(t, answer)),
            ...(leftOut.length > 0 ? screen.text(t('directives.leftOut'), 'yellow') : []),
          ],
    csv: () => [
      [
        'id',
        'text',
        'status',
        'enabled',
        'source',
        'workspace',
        'notWorking',
        'leftOut',
        'version',
        'createdAt',
      ],
      ...directives.map(
        ({ id, text, status, enabled, source, workspace: scope, notWorking = false, version, createdAt }) => [
          id,
          text,
          status,
          enabled,
          source,
          scope,
          notWorking,
          leftOut.includes(id),
          version,
          isoTime(createdAt),
        ],
      ),
    ],
  }
}

async function change(cli: Cli, done: Key, input: Input<'directives'>): Promise<Result> {
  const { t } = cli
  const answer = await cli.ask('directives', input)
  const { directive } = answer
  const more = sideEffects(t, answer)
  if (input.action === 'start-test') more.push(t('test.about'))
  if (input.action === 'stop-test' && directive?.test) {
    const { verdict, figures } = testResult(t, directive.test)
    more.push(verdict.text, ...figures)
  }
  const waits = input.action === 'start-trial' && directive?.status === 'queued'
  if (waits) more.push(whyQueued(t, directive, answer.profile.directives, false))
  const about = directive
    ? ` ${directive.id} (${standingCell(t, directive).text} · ${directive.workspace ?? t('scope.global')})`
    : ''
  return {
    json: answer,
    text: (screen) => [
      ...screen.text(
        t(answer.duplicate ? 'done.kept' : waits ? 'done.trialWaits' : done) + about,
        waits ? 'yellow' : 'green',
      ),
      ...(directive ? screen.item('  ', directive.text) : []),
      ...more.flatMap((line) => screen.text(line)),
    ],
  }
}

export const add: Command = (cli, words, { workspace }) =>
  words.join() === '-'
    ? addLines(cli, workspace)
    : change(cli, 'done.added', { action: 'add', text: words.join(' '), workspace })

export const edit: Command = async (cli, [prefix = '', ...words]) =>
  change(cli, 'done.edited', {
    action: 'edit',
    id: await cli.directiveId(prefix),
    text: words.join() === '-' ? await fileText(cli.t, '-') : words.join(' '),
  })

export const enable: Command = async (cli, [prefix = '']) =>
  change(cli, 'done.enabled', { action: 'toggle', id: await cli.directiveId(prefix), enabled: true })

export const disable: Command = async (cli, [prefix = '']) =>
  change(cli, 'done.disabled', { action: 'toggle', id: await cli.directiveId(prefix), enabled: false })

export const rescope: Command = async (cli, [prefix = '', dir], { workspace, global }) => {
  if ([dir, workspace, global].filter(Boolean).length !== 1) throw misuse(cli.t('misuse.scope'), 'workspace')
  return change(cli, 'done.rescoped', {
    action: 'rescope',
    id: await cli.directiveId(prefix),
    workspace: dir || workspace || '',
  })
}

export const remove: Command = async (cli, [prefix = ''], options) => {
  const { id, text } = (await cli.ask('directive-find', { prefix })).directive
  await confirm(cli.t, options, cli.t('confirm.directive', { text }))
  return change(cli, 'done.removed', { action: 'remove', id })
}

export const startTrial: Command = async (cli, [prefix = '']) =>
  change(cli, 'done.trialStarted', { action: 'start-trial', id: await cli.directiveId(prefix) })

export const test: Command = async (cli, [prefix = ''], { stop }) => {
  const id = await cli.directiveId(prefix)
  return stop
    ? change(cli, 'done.testStopped', { action: 'stop-test', id })
    : change(cli, 'done.testStarted', { action: 'start-test', id, workspace: process.cwd() })
}
