import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { ProfileChoice } from '../../core/agents/agent.ts'
import type { Answer } from '../../core/operations/table.ts'
import { success } from '../cli.ts'
import type { Cli, Command, Result } from '../cli.ts'
import { explain, failedWith, needsYes } from '../errors.ts'
import type { T } from '../i18n/words.ts'
import { askLine, isInteractive } from '../input.ts'
import type { Options } from '../options.ts'
import { note, progressBar } from '../output.ts'
import { VERSION, packageUrl } from '../package.ts'

type Action = 'install' | 'uninstall'

/** The profiles that were named, else those that the user picks. `--yes` takes the usual ones. */
async function pick(
  t: T,
  action: Action,
  choices: ProfileChoice[],
  named: string[],
  { yes, profile }: Options,
): Promise<string[]> {
  if (named.length > 0 || profile) return profile ? [profile, ...named] : named
  const usual = choices.filter((choice) => action === 'uninstall' || choice.usual).map((each) => each.profile)
  if (yes || choices.length === 0) return usual
  const values = { command: action, usual: usual.join(' ') }
  if (!isInteractive()) throw needsYes(t('setUp.needed', values))
  for (const choice of choices) note(`· ${choice.profile}: ${t(`setUp.${choice.kind}`)}`)
  const reply = await askLine(t(`setUp.${action}`, values))
  if (reply === undefined || /^(?:n|no|否)$/i.test(reply)) throw failedWith('declined', t('confirm.declined'))
  return /^(?:y|yes|是)?$/i.test(reply) ? usual : reply.split(/[\s,，]+/).filter(Boolean)
}

const OUTCOMES = { install: ['added', 'current'], uninstall: ['removed', 'absent'] } as const

async function change(cli: Cli, action: Action, named: string[], options: Options): Promise<Result> {
  const { t } = cli
  if (action === 'install' || options.dsh) {
    const { harness } = await cli.ask('harness', { command: options.dsh })
    note(t('setUp.found', { ...harness, source: t(`source.${harness.source}`) }))
  }
  const { profiles: all } = await cli.ask('profiles', {})
  const choices = all.filter(({ hasPlugin }) => action === 'install' || hasPlugin)
  const source = fileURLToPath(packageUrl(''))
  const profiles: (Answer<Action> & { profile: string; message: string })[] = []
  for (const profile of new Set(await pick(t, action, choices, named, options))) {
    const bar = progressBar(t('setUp.working', { profile }))
    const answer = await cli.attempt(action, { profile, source })
    bar.end()
    const kind = all.find((choice) => choice.profile === profile)?.kind ?? 'custom'
    const message = answer.ok
      ? t(`setUp.${OUTCOMES[action][answer.changed ? 0 : 1]}`, { profile, version: VERSION }) +
        (answer.changed ? ` ${t(`setUp.restart.${kind}`)}` : '')
      : `${profile}: ${explain(t, answer)}`
    profiles.push({ profile, ...answer, message })
  }
  const failure = profiles.find(({ ok }) => !ok)
  return {
    json: {
      ...success({ profiles }),
      ...(failure && { ok: false, code: failure.code, detail: failure.detail }),
    },
    text: (screen) => [
      ...profiles.flatMap(({ ok, message }) =>
        screen.item(ok ? '✓ ' : '✗ ', message, undefined, ok ? 'green' : 'red'),
      ),
      ...(profiles.length === 0 ? screen.text(t('setUp.nowhere')) : []),
      ...(action === 'uninstall' && !failure
        ? screen.text(t('setUp.kept', { folder: join(cli.home, 'storages', 'tacit') }))
        : []),
    ],
  }
}

export const install: Command = (cli, named, options) => change(cli, 'install', named, options)

export const uninstall: Command = (cli, named, options) => change(cli, 'uninstall', named, options)
