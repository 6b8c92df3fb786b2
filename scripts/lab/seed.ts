import { rmSync } from 'node:fs'
import { readHeader } from '../../src/core/agents/dsh/events.ts'
import { classifyFailure } from '../../src/core/agents/dsh/failures.ts'
import { conversationsOnDisk } from '../../src/core/agents/dsh/logs.ts'
import { DAY_MS } from '../../src/core/base/calendar.ts'
import type { ModelPort } from '../../src/core/context/model-port.ts'
import type { Tacit } from '../../src/core/context/tacit.ts'
import { newDirective } from '../../src/core/directives/lifecycle.ts'
import { editDirectives } from '../../src/core/directives/settle.ts'
import { steer } from '../../src/core/directives/steering.ts'
import { onPrompt, recordTurnEnd } from '../../src/core/learning/triggers.ts'
import { runDue } from '../../src/core/learning/run-due.ts'
import { createTacit } from '../../src/core/operations/create.ts'
import { dispatch } from '../../src/core/operations/table.ts'
import { readProfile } from '../../src/core/records/profile/profile.ts'
import { excerptLimits } from '../../src/core/timeline/digest.ts'
import { temporaryFolder } from './lab.ts'
import { writeLog } from './logs.ts'
import type { TurnScript } from './logs.ts'
import { inputIn, scriptedReply } from './script.ts'
import { HABITS, REASONS, REQUESTS, WORKSPACES } from './seed-texts.ts'
import type { Habit } from './seed-texts.ts'

const DAYS = 30
const TURNS_A_CONVERSATION = 6

/** Park and Miller's generator, so that every run plays the same month. */
function randomFrom(seed: number): () => number {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647
}

function answerTo(kind: string, content: string): object {
  const messages = [{ role: 'user', content }]
  // The month's directives come on their own days.
  if (kind === 'record_directives') return { directives: [] }
  // The month has no live tool calls, so a test that counted a check would count nothing.
  if (kind === 'record_checks') return { checks: [] }
  const scripted = scriptedReply(kind, messages).tool?.args as { problems?: object[] }
  const { followUp, directives = [] } = inputIn(messages)
  const habit = HABITS.find(({ correction }) => correction === followUp)
  if (kind !== 'record_analysis' || !habit) return scripted
  return {
    ...scripted,
    problems: scripted.problems?.map((problem) => ({ ...problem, kind: habit.kind })),
    fallsUnder: directives.filter(({ text }) => text === habit.text).map(({ id }) => id),
  }
}

/** Now and then a call fails, or gives an answer that needs a repair. */
function modelWith(random: () => number): ModelPort {
  return {
    defaultRoute: () => ({ provider: 'deepseek-official', model: 'deepseek-v4-flash' }),
    listModels: async () => ['deepseek-v4-flash'],
    async complete({ tool: { name }, messages: [content = ''] }) {
      const luck = random()
      if (luck < 0.01)
        return { text: '', usage: null, finish: 'error', failure: classifyFailure('RATE_LIMIT') }
      const toolArguments = luck < 0.05 ? '{' : JSON.stringify(answerTo(name, content))
      const around = (tokens: number): number => Math.round(tokens * (0.5 + random()))
      const usage = { inputTokens: around(2200), outputTokens: around(800), cacheReadTokens: 640 }
      return {
        text: '',
        toolArguments,
        usage: { ...usage, cacheWriteTokens: 0, reasoningTokens: around(200) },
        finish: 'tool-calls',
      }
    },
  }
}

async function learn(tacit: Tacit, { text, workspace = '', typed, correction }: Habit): Promise<void> {
  const history = await dispatch(tacit, 'history', { limit: 200 })
  const evidence: { sessionId: string; turn: number; trigger: string }[] = []
  for (const { sessionId, turn, trigger } of history.ok && !typed ? history.entries : []) {
    const found = await dispatch(tacit, 'report', { sessionId, turn })
    if (found.ok && found.report.followUp === correction) evidence.push({ sessionId, turn, trigger })
  }
  await tacit.store.write((tx) =>
    editDirectives(tacit, tx, ({ profile }) => {
      const directive = newDirective(profile, tacit.now(), text, workspace, typed ? 'user' : 'distilled')
      directive.evidence = evidence.slice(0, 3)
    }),
  )
}

async function rateRewrite(tacit: Tacit, draft: string, reason: string | undefined): Promise<void> {
  const rewrite = await dispatch(tacit, 'improve', { draft })
  if (!rewrite.ok) return
  const { rewriteId } = rewrite
  await dispatch(tacit, 'applied', { sessionId: 'seed', rewriteId })
  await dispatch(tacit, 'feedback', { rewriteId, verdict: reason ? 'down' : 'up', reason })
}

/**
 * Fills a home with a made-up month, played through the real core on a fake clock: trials, a hold-back
 * test, reports and a ledger. Its figures show the screens at a real size, and measure nothing.
 */
export async function seed(home: string): Promise<void> {
  const logs = temporaryFolder()
  const random = randomFrom(2026)
  const end = Date.now()
  let now = end
  const tacit = createTacit({
    home,
    now: () => now,
    model: modelWith(random),
    conversations: conversationsOnDisk(logs),
  })
  const request = (): string => REQUESTS[Math.floor(random() * REQUESTS.length)] ?? ''

  const converse = async (id: string, cwd: string): Promise<void> => {
    const conversation = readHeader({ id, cwd })
    const system = steer(tacit, conversation, random).steering.text
    const [turns, startAt] = [[] as TurnScript[], now]
    const first = REQUESTS.indexOf(request())
    for (let index = 0; index < TURNS_A_CONVERSATION; index++) {
      const slip = HABITS.find(({ text, rates }) => random() < rates[system.includes(text) ? 1 : 0])
      const prompt = (index > 0 && slip?.correction) || (REQUESTS[(first + index) % REQUESTS.length] ?? '')
      turns.push({ prompt, at: (now += 30_000), tools: [{}, { error: random() < 0.12 }] })
      now += 30_000
      writeLog(logs, { id, cwd, startAt, system, turns })
      const [turn, previous] =
        (await tacit.conversations.read(id, excerptLimits(2)))?.turns.toReversed() ?? []
      if (!turn) throw new Error(`The log of ${id} cannot be read back.`)
      await onPrompt(tacit, { conversation, turn, previous })
      await recordTurnEnd(tacit, { conversation, turn, previous })
      await runDue(tacit, { evenIfWaiting: true })
    }
  }

  for (let daysAgo = DAYS - 1; daysAgo >= 0; daysAgo--) {
    now = end - daysAgo * DAY_MS - 3_600_000
    for (const habit of HABITS) if (habit.daysAgo === daysAgo) await learn(tacit, habit)
    const tested = readProfile(tacit).directives.find(({ text }) => text === HABITS[0]?.text)
    if (tested?.status === 'active' && !tested.test)
      await dispatch(tacit, 'directives', { action: 'start-test', id: tested.id })
    if (daysAgo % 3 === 0) await rateRewrite(tacit, request(), daysAgo % 9 ? undefined : REASONS[daysAgo / 9])
    const conversations = daysAgo === 0 ? 2 : 1 + Math.floor(random() * 4)
    for (let index = 0; index < conversations; index++)
      await converse(`seed-${daysAgo}-${index}`, WORKSPACES[index % 2] ?? '')
  }
  await tacit.store.close()
  rmSync(logs, { recursive: true })
}
