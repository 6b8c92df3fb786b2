import { createInterface } from 'node:readline'
import { hookAgentOf } from '../core/agents/names.ts'
import { harness } from '../core/agents/registry.ts'
import { orUndefined } from '../core/base/failure.ts'
import { formatCount, formatSpend, formatUsd } from '../core/base/i18n/format.ts'
import { addTotals, tokenCount } from '../core/base/totals.ts'
import type { Totals } from '../core/base/totals.ts'
import type { ModelPort } from '../core/context/model-port.ts'
import { createTacit } from '../core/operations/create.ts'
import { RUNNER_PREFIX } from '../core/operations/runner-messages.ts'
import type { RunnerMessage, RunnerRequest } from '../core/operations/runner-messages.ts'
import { dispatch } from '../core/operations/table.ts'
import type { Answer, Input, Name, Success } from '../core/operations/table.ts'
import { bulkCounts } from '../core/operations/views/bulk.ts'
import type { BulkRun } from '../core/records/bulk-runs.ts'
import type { Estimate } from '../core/usage/estimate.ts'
import type { Cli } from './cli.ts'
import { CommandError, EXIT, errorOf } from './errors.ts'
import type { T } from './i18n/words.ts'
import { onSignal } from './input.ts'
import { note, progressBar } from './output.ts'
import { packageUrl } from './package.ts'

interface Runner {
  /** The operation's answer, or a failure if the harness gave none. */
  ended: Promise<unknown>
  /** The first call lets the runner close its run. A second one kills it. */
  stop(): void
}

type OnProgress = Cli['onProgress']

const BOOT_LIMIT_MS = 120_000
const KEPT_OUTPUT = 256 * 1024

/** Runs one operation in a short-lived harness, which has the user's key. The request goes over a pipe. */
async function startRunner(cli: Cli, request: RunnerRequest, onProgress: OnProgress): Promise<Runner> {
  const commands = await harness.loadCommand()
  const { harness: command } = await cli.ask('harness', {})
  const hosted = commands.host(cli.home, command, packageUrl('dist/runner.js').href)
  const { child } = hosted
  const kill = (signal: NodeJS.Signals): void => {
    child.kill(signal)
    // With `dsh.cmd` this kills only the shell. Closing the pipes stops the harness under it.
    if (process.platform === 'win32') for (const stream of child.stdio) stream?.destroy()
  }
  const booting = setTimeout(() => kill('SIGKILL'), BOOT_LIMIT_MS)
  const cleanUp = (): void => {
    clearTimeout(booting)
    hosted.cleanUp()
  }
  let ready = false
  let output = ''
  let answer: unknown

  child.stdin.on('error', () => {})
  child.stderr
    .setEncoding('utf8')
    .on('data', (text: string) => (output = (output + text).slice(-KEPT_OUTPUT)))
  createInterface({ input: child.stdout }).on('line', (line) => {
    if (!line.startsWith(RUNNER_PREFIX)) return
    const message = orUndefined(() => JSON.parse(line.slice(RUNNER_PREFIX.length)) as RunnerMessage)
    // The harness died in mid-line. Its exit is reported below.
    if (!message) return
    if ('progress' in message) onProgress(message.progress)
    else if ('answer' in message) answer = message.answer
    else {
      ready = true
      cleanUp()
      child.stdin.write(`${JSON.stringify(request)}\n`)
    }
  })

  const ended = new Promise((resolve) => {
    const fail = (detail: string): void => resolve({ ok: false, code: 'harness-failed', detail })
    child.once('error', (error) => fail(error.message))
    child.once('close', (code, signal) =>
      answer ? resolve(answer) : fail(commands.causeIn(output) || `exit ${code ?? signal}`),
    )
  })
  return {
    ended: ended.finally(cleanUp),
    stop() {
      if (child.stdin.writableEnded) kill('SIGKILL')
      else if (!ready) kill('SIGTERM')
      child.stdin.end()
    },
  }
}

/** Runs one operation in this process, with the commands of other agents as the model. */
function startHere(
  { home, row }: Cli,
  model: ModelPort,
  { name, input }: RunnerRequest,
  onProgress: OnProgress,
): Runner {
  const stopping = new AbortController()
  const tacit = createTacit({
    home,
    row: row.config,
    rowGap: row.gap,
    model,
    signal: stopping.signal,
    onProgress,
  })
  const ended = dispatch(tacit, name as Name, input as never).finally(() => tacit.store.close())
  return { ended, stop: () => stopping.abort() }
}

const ECHO_MS = 500

export const describeEstimate = (t: T, { usd, basis, samples }: Estimate): string =>
  t(`estimate.${basis}`, { usd: formatUsd(usd), samples })

/** How far a bootstrap or a batch got, if it stopped early, and the cost. A call that failed may have been billed. */
function noteOutcome(t: T, { bulk, run, totals }: { bulk?: BulkRun; run?: Totals; totals?: Totals }): void {
  if (bulk?.cause && bulk.done < bulk.total) note(t('bulk.stopped', { progress: bulkCounts(t, bulk) }))
  const spent = run ?? totals
  if (!spent || spent.attempts === 0) return
  const tokens = formatCount(tokenCount(spent.tokens))
  note(t('spend.cost', { usd: formatSpend(spent), calls: spent.attempts, tokens }))
}

/** These need no harness. Analyses and Improve do. */
const WITH_ANY_AGENT: Name[] = [
  'learn',
  'default-route',
  'past-files-listen',
  'directive-review',
  'directive-read',
]

/**
 * Runs an operation that calls the model: in the harness if there is one, else with the command of an agent that has
 * Tacit's hooks. Text `from` such an agent goes to its command in any case.
 */
export async function spend<N extends Name>(
  cli: Cli,
  name: N,
  input: Input<N>,
  from?: string,
): Promise<Success<N>> {
  await cli.ask('ready-to-send', {})
  const { agentCommands } = await import('../core/model/agent-commands.ts')
  const model = WITH_ANY_AGENT.includes(name) ? await agentCommands(cli.home, from) : undefined
  if (!model) return run(cli, name, input)
  if (name === 'learn') return (await learnWithBoth(cli, model)) as unknown as Success<N>
  const isOwn = from !== undefined && hookAgentOf((await model.defaultRoute()).provider) === from
  return run(cli, name, input, isOwn || !(await hasHarness(cli)) ? model : undefined)
}

const hasHarness = async (cli: Cli): Promise<boolean> => (await cli.attempt('harness', {})).ok

/** Each piece of queued work has its provider, so the agents' commands and the harness may both have some. */
async function learnWithBoth(cli: Cli, model: ModelPort): Promise<Success<'learn'>> {
  const own = await run(cli, 'learn', {}, model)
  if (own.waiting === 0 || !(await hasHarness(cli))) return own
  const rest = await run(cli, 'learn', {})
  for (const key of ['listened', 'taught', 'proposed'] as const) rest[key] += own[key]
  addTotals(rest.totals, own.totals)
  return rest
}

/** With a progress bar, the cost at the end, and a clean stop. Without `model`, in the harness. */
async function run<N extends Name>(
  cli: Cli,
  name: N,
  input: Input<N>,
  model?: ModelPort,
): Promise<Success<N>> {
  const { t } = cli
  const request = { name, input, row: cli.row.config }
  const onProgress: OnProgress = (progress) => bar.show(t('spend.working'), progress)
  const runner = model
    ? startHere(cli, model, request, onProgress)
    : await startRunner(cli, request, onProgress)
  const bar = progressBar(t(model ? 'spend.working' : 'spend.starting'))
  let stoppedAt: number | undefined
  const stop = (): void => {
    // A wrapper such as npm passes on the signal that the terminal has sent already.
    if (stoppedAt !== undefined && performance.now() - stoppedAt < ECHO_MS) return
    stoppedAt = performance.now()
    bar.show(t('spend.stopping'))
    runner.stop()
  }
  const answer = (await onSignal(stop, () => runner.ended)) as Answer<N>
  bar.end()

  noteOutcome(t, answer as object)
  if (stoppedAt !== undefined)
    throw new CommandError(
      { ...answer, ok: false, code: 'interrupted', detail: '' },
      t('spend.stopped'),
      EXIT.interrupted,
    )
  if (!answer.ok) throw errorOf(t, answer)
  return answer
}
