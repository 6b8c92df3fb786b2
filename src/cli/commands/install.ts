import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { HookInstall } from '../../core/agents/hook-installs.ts'
import { AGENTS } from '../../core/agents/registry.ts'
import type { ProfileChoice } from '../../core/agents/registry.ts'
import type { Answer } from '../../core/operations/table.ts'
import { success } from '../cli.ts'
import type { Cli, Command, Result } from '../cli.ts'
import { explain, failedWith, needsYes } from '../errors.ts'
import type { T } from '../i18n/words.ts'
import { agrees, askLine, isInteractive } from '../input.ts'
import type { Options } from '../options.ts'
import { note, progressBar } from '../output.ts'
import { VERSION, packageUrl } from '../package.ts'
import { terminalScreen } from '../render/screen.ts'
import { marked } from './doctor.ts'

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

const SOURCE = fileURLToPath(packageUrl(''))

type Outcome = Answer<Action> & { message: string; profile?: string; agent?: string }
type Changes = Record<'profiles' | 'agents', Outcome[]>

/** `next` is what the user must do for a change to take effect. */
function outcomeOf(t: T, action: Action, name: string, answer: Answer<Action>, next: string): Outcome {
  if (!answer.ok) return { ...answer, message: `${name}: ${explain(t, answer)}` }
  const done = t(`setUp.${OUTCOMES[action][answer.changed ? 0 : 1]}`, { profile: name, version: VERSION })
  return { ...answer, message: answer.changed ? `${done} ${next}` : done }
}

/** Before an install it says what will be sent to whom. For a script it is enough to name the agent, as for a profile. */
async function changeAgents(
  cli: Cli,
  action: Action,
  choices: HookInstall[],
  options: Options,
): Promise<Outcome[]> {
  const { t } = cli
  const asks = !options.yes && isInteractive()
  const outcomes = []
  for (const { agent, title, file } of choices) {
    const { program, needsTrust } = AGENTS[agent]
    const question = t(`hooks.${action}`, { title })
    if (action === 'install')
      for (const line of terminalScreen().lines([t('hooks.notice', { title, file, program })])) note(line)
    if (asks && !options.agent) {
      if (!(await agrees(t, question))) continue
    } else if (!options.agent || (asks && action === 'install')) await cli.confirm(question)
    const answer = await cli.attempt(action, { agent, source: SOURCE })
    const next = t(action === 'install' && needsTrust ? 'hooks.trust' : 'hooks.restart')
    outcomes.push({ agent, ...outcomeOf(t, action, title, answer, next) })
  }
  return outcomes
}

async function changeProfiles(
  cli: Cli,
  action: Action,
  named: string[],
  options: Options,
): Promise<Outcome[]> {
  const { t } = cli
  if (action === 'install' || options.dsh) {
    const { harness } = await cli.ask('harness', { command: options.dsh })
    note(t('setUp.found', { ...harness, source: t(`source.${harness.source}`) }))
  }
  if (action === 'install') for (const line of terminalScreen().lines([t('setUp.notice')])) note(line)
  const { profiles: all } = await cli.ask('profiles', {})
  const choices = all.filter(({ hasPlugin }) => action === 'install' || hasPlugin)
  const outcomes = []
  for (const profile of new Set(await pick(t, action, choices, named, options))) {
    const bar = progressBar(t('setUp.working', { profile }))
    const answer = await cli.attempt(action, { profile, source: SOURCE })
    bar.end()
    const kind = all.find((choice) => choice.profile === profile)?.kind ?? 'custom'
    outcomes.push({ profile, ...outcomeOf(t, action, profile, answer, t(`setUp.restart.${kind}`)) })
  }
  return outcomes
}

/** With nothing named, it upgrades the agents that have Tacit, and offers the others. `--yes` adds none of those. */
async function installAnywhere(cli: Cli, all: HookInstall[], options: Options): Promise<Changes> {
  const { t } = cli
  const asks = !options.yes && isInteractive()
  const upgraded = all.filter(({ installed }) => installed)
  const others = all.filter(({ found, installed }) => found && !installed)
  if (!asks) for (const { agent, title } of others) note(t('hooks.offer', { agent, title }))
  const offered = asks ? others : []
  const doesWithout = upgraded.length + offered.length > 0 && !(await cli.attempt('harness', {})).ok
  const profiles = doesWithout ? [] : await changeProfiles(cli, 'install', [], options)
  const current = upgraded.map(({ agent, title }) => ({
    agent,
    ...success({ changed: false }),
    message: t('setUp.added', { profile: title, version: VERSION }),
  }))
  return { profiles, agents: [...(await changeAgents(cli, 'install', offered, options)), ...current] }
}

async function change(cli: Cli, action: Action, named: string[], options: Options): Promise<Result> {
  const { t } = cli
  const namesHarness = named.length > 0 || Boolean(options.profile ?? options.dsh)
  const namesNothing = !namesHarness && !options.agent
  const { agents: all } = await cli.ask('profiles', {})
  const chosen = all.filter(({ agent, installed }) =>
    namesNothing ? installed : options.agent?.includes(agent),
  )
  if (action === 'install') await cli.ask('install', { source: SOURCE })
  const { profiles, agents } =
    action === 'install' && namesNothing
      ? await installAnywhere(cli, all, options)
      : {
          profiles: namesHarness || namesNothing ? await changeProfiles(cli, action, named, options) : [],
          agents: await changeAgents(cli, action, chosen, options),
        }
  const outcomes = [...profiles, ...agents]
  const failure = outcomes.find(({ ok }) => !ok)
  return {
    json: {
      ...success({ profiles, agents }),
      ...(failure && { ok: false, code: failure.code, detail: failure.detail }),
    },
    text: [
      ...outcomes.map(({ ok, message }) => marked(ok ? 'ok' : 'fail', message)),
      outcomes.length === 0 && t('setUp.nowhere'),
      action === 'uninstall' && !failure && t('setUp.kept', { folder: join(cli.home, 'storages', 'tacit') }),
    ],
  }
}

export const install: Command = (cli, named, options) => change(cli, 'install', named, options)

export const uninstall: Command = (cli, named, options) => change(cli, 'uninstall', named, options)
