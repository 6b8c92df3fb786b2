import { SETTING_KEYS, isSettingKey } from '../../core/base/settings.ts'
import type { SettingKey } from '../../core/base/settings.ts'
import type { Success } from '../../core/operations/table.ts'
import { sentences } from '../../core/operations/views/parts.ts'
import { describeMove } from '../../core/operations/views/privacy.ts'
import { fewerDaysKept } from '../../core/operations/views/retention.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import { csvOf, success } from '../cli.ts'
import type { Cli, Command, Result } from '../cli.ts'
import { misuse } from '../errors.ts'
import type { Key, T } from '../i18n/words.ts'
import { toJson } from '../output.ts'
import { gridOf } from '../render/layout.ts'
import type { Columns } from '../render/layout.ts'
import { cyan, dim, yellow } from '../render/style.ts'
import { missingFolderText, shellWord } from '../views/privacy.ts'

export const showValue = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value)

function requireKey(t: T, key: string): SettingKey {
  if (!isSettingKey(key)) throw misuse(t('config.unknown', { key }), key)
  return key
}

/** Warns when a value in use is not the one written in the file. */
async function read(cli: Cli): Promise<Success<'settings'>> {
  const settings = await cli.ask('settings', {})
  if (settings.unreadable || settings.issues.length > 0 || cli.row.gap?.cause === 'expression')
    cli.warn(cli.t('config.issues'))
  return settings
}

export function settingColumns(t: T, { config, sources }: Success<'settings'>): Columns<SettingKey> {
  const isSet = (key: SettingKey): boolean => sources[key] !== 'default'
  return [
    { title: t('column.setting'), cell: (key) => key },
    {
      title: t('column.value'),
      min: 17,
      cell: (key) => (isSet(key) ? cyan : String)(showValue(config[key])),
    },
    {
      title: t('column.source'),
      min: 8,
      cell: (key) => (isSet(key) ? String : dim)(t(`from.${sources[key]}`)),
    },
    { title: t('column.meaning'), min: 30, shed: 1, cell: (key) => t(`setting.${key}`) },
  ]
}

export const list: Command = async (cli) => {
  const answer = await read(cli)
  const rows = SETTING_KEYS.map((key) => ({
    key,
    value: showValue(answer.config[key]),
    source: answer.sources[key],
  }))
  return {
    json: answer,
    text: gridOf(SETTING_KEYS, settingColumns(cli.t, answer)),
    csv: csvOf(['key', 'value', 'source'], rows),
  }
}

export const get: Command = async (cli, [given = '']) => {
  const key = requireKey(cli.t, given)
  const { config, sources } = await read(cli)
  const value = config[key]
  return {
    json: success({ key, value, source: sources[key] }),
    text: { verbatim: typeof value === 'string' ? value : toJson(value) },
  }
}

async function changed(cli: Cli, key: string, json: Success<'config'>): Promise<Result> {
  if (!isSettingKey(key)) return { json, text: cli.t('config.dropped', { key }) }
  const { config, sources } = await cli.ask('settings', {})
  return { json, text: `${key} = ${showValue(config[key])} (${cli.t(`from.${sources[key]}`)})` }
}

const patch = (cli: Cli, key: string, value: unknown): Promise<Success<'config'>> =>
  cli.ask('config', { patch: { [key]: value }, strict: true })

export const set: Command = async (cli, [given = '', ...words]) => {
  const { t } = cli
  const key = requireKey(t, given)
  const days = fewerDaysKept(key, (await cli.ask('settings', {})).config[key], words.join(' '))
  if (days)
    await cli.confirm(
      sentences(t, t('keepFewer.about', { days }), t('keepFewer.question', { days })),
      'optional',
    )
  return changed(cli, key, await cli.ask('config-typed', { key, words }))
}

/** An unknown key can be unset too, if config.patch.json has it. */
export const unset: Command = async (cli, [key = '']) => {
  const { issues } = await cli.ask('settings', {})
  const isStray = issues.some((issue) => issue.key === key && issue.source === 'patch')
  return changed(cli, key, await patch(cli, isStray ? key : requireKey(cli.t, key), null))
}

const pausing =
  (paused: boolean, done: Key): Command =>
  async (cli) => ({ json: await patch(cli, 'paused', paused), text: cli.t(done) })

export const pause = pausing(true, 'condition.paused')
export const resume = pausing(false, 'config.resumed')

function show({ t }: Cli, answer: Success<'exclusions'>, asked: boolean): Result {
  const { added, removed, excludedWorkspaces, missing } = answer
  const changes = [
    ...added.map((path) => t('exclude.added', { path, quoted: shellWord(path) })),
    ...removed.map((path) => t('exclude.removed', { path })),
  ]
  const list =
    excludedWorkspaces.length === 0
      ? [t('exclude.none')]
      : [...(asked ? [t('exclude.unchanged')] : []), ...excludedWorkspaces]
  const gone = missing.map((folder) => folder.excluded && yellow(missingFolderText(t, folder)))
  return { json: answer, text: [...(changes.length > 0 ? changes : list), ...gone] }
}

export const exclude: Command = async (cli, folders) =>
  show(cli, await cli.ask('exclusions', { add: folders.map(absolutePath) }), folders.length > 0)

export const unexclude: Command = async (cli, folders) =>
  show(cli, await cli.ask('exclusions', { remove: folders.map(absolutePath) }), true)

export const move: Command = async (cli, [from = '', to = '']) => {
  const answer = await cli.ask('move-workspace', { from, to })
  return { json: answer, text: describeMove(cli.t, answer) }
}
